"""Today and the Agent Log over HTTP, for a short log and a very long one in turn."""

import time
from statistics import median, quantiles

import requests
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from agentlog.models import Chain
from agentlog.reading import Reading
from benchmarks.scale import population, stack
from benchmarks.scale.targets import check
from tests.programs import free_port

# Entries in the log, and days of activities and wellness.
SIZES = {1_000: 180, 100_000: 3650}
PAGES = {"Today": "/", "The log": "/log/", "Far down the log": "/log/?before=500"}
LIVED_DAYS, REQUESTS = 10, 200


def measure() -> None:
    entries = population.typical_entries()
    clients = [_logged_in(entries, *size) for size in SIZES.items()]
    population.settle()
    port = free_port()
    with stack.program("manage.py", "up", "--port", str(port), ready="is running") as server:
        for name, path in PAGES.items():
            short, long = _milliseconds(clients, f"http://127.0.0.1:{port}{path}")
            queries = [_queries(client, path) for client in clients]
            print(f"{name}: {median(short):.1f} and {median(long):.1f} ms, {queries} queries.")
            check("Extra queries for the long log", queries[1] - queries[0], at_most=0)
            check("The long log, against the short", median(long) / median(short), at_most=1.3)
            check("Its 95th percentile in ms", quantiles(long, n=20)[-1], at_most=50)
        print(f"The web process holds {stack.megabytes(server):.0f} MB.")


def _logged_in(entries: list[Reading], length: int, history_days: int) -> Client:
    """On a morning with a proposal waiting, which is when the pages have most to show."""
    with population.days_ago(LIVED_DAYS + 1) as clock:
        life = population.Life(clock, history_days)
        life.pad_log(entries, length - LIVED_DAYS * population.ENTRIES_A_DAY)
        for _ in range(LIVED_DAYS):
            life.wake_up()
            life.see_out_the_day()
        life.wake_up(badly=True)
        life.tick()
    print(f"A log of {Chain.objects.get(pk=life.athlete.chain_id).length:,} entries.", flush=True)
    client = Client(SERVER_NAME="127.0.0.1")
    client.force_login(life.athlete)
    return client


def _milliseconds(clients: list[Client], url: str) -> list[list[float]]:
    timings: list[list[float]] = [[] for _ in clients]
    with requests.Session() as session:
        for _ in range(REQUESTS + 10):
            for client, taken in zip(clients, timings, strict=True):
                cookies = {name: morsel.value for name, morsel in client.cookies.items()}
                began = time.perf_counter()
                response = session.get(url, cookies=cookies, allow_redirects=False)
                taken.append(1000 * (time.perf_counter() - began))
                assert response.status_code == 200
    return [taken[-REQUESTS:] for taken in timings]


def _queries(client: Client, path: str) -> int:
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    return len(queries)
