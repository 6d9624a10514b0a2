"""An athlete for `pages` to log in as. It also runs in the first release, as a script."""

import json
import sys
from typing import NamedTuple

import django
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

PAGES = {"Today": "/", "The log": "/log/", "Far down the log": "/log/?before=500"}
# Entries in the log, and days of activities and wellness.
SHORT, LONG = (1_000, 180), (100_000, 3650)
# The first days give the padding something to say, and the rest fill the log's first page.
FIRST_DAYS, LAST_DAYS = 2, 7


class Visitor(NamedTuple):
    session: str
    # By page.
    queries: dict[str, int]


def logged_in(entries: int, history_days: int) -> Visitor:
    """On a morning with a proposal waiting, which is when the pages have most to show."""
    from benchmarks.scale import padding, population

    with population.days_ago(FIRST_DAYS + LAST_DAYS + 1) as clock:
        life = population.Life(clock, history_days)
        at_first = len(life.log())
        life.live(FIRST_DAYS)
        padding.pad_log(life.athlete, life.log()[at_first:], entries)
        population.settle()
        for _ in range(LAST_DAYS):
            life.wake_up()
            life.see_out_the_day()
        life.wake_up(badly=True)
        life.tick()
    population.settle()
    client = Client(SERVER_NAME="127.0.0.1")
    client.force_login(life.athlete)
    if "Approve" not in client.get("/").text:
        print("Today's plan gave no cause for a proposal.", file=sys.stderr)
    counts = {name: _queries(client, path) for name, path in PAGES.items()}
    return Visitor(client.cookies["sessionid"].value, counts)


def _queries(client: Client, path: str) -> int:
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    return len(queries)


if __name__ == "__main__":
    django.setup()
    call_command("migrate", verbosity=0)
    print(json.dumps(logged_in(*LONG)))
