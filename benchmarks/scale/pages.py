"""Today and the Agent Log over HTTP: against the first release, and after months or ten years."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

import requests
from django.db import connection

from benchmarks.scale import stack, targets
from benchmarks.scale.targets import check
from benchmarks.scale.visitor import LONG, PAGES, SHORT, Visitor, logged_in
from tests.programs import free_port

RELEASED = "8a5a6d65377b32523fef6e46bb18084f388aaea4"
MOST_QUERIES = {"Today": 15, "The log": 10, "Far down the log": 10}
HALVED = ("Today", "The log")
LOGIN = "/accounts/login/"
WARM_UP, REQUESTS = 5, 100


def measure() -> None:
    with tempfile.TemporaryDirectory() as folder:
        checkout = Path(folder)
        env = _check_out_release(checkout)
        with ThreadPoolExecutor() as meanwhile:
            coming = meanwhile.submit(_visitor_of, checkout, env)
            short, long = logged_in(*SHORT), logged_in(*LONG)
        early = coming.result()
        with _serving(checkout, env) as then, _serving(stack.ROOT, {}) as now:
            visits = {
                ("Login", "then"): (then + LOGIN, ""),
                ("Login", "long"): (now + LOGIN, ""),
                **{(name, "then"): (then + PAGES[name], early.session) for name in HALVED},
                **{(name, "long"): (now + path, long.session) for name, path in PAGES.items()},
                **{(name, "short"): (now + path, short.session) for name, path in PAGES.items()},
            }
            timings = dict(zip(visits, _milliseconds(list(visits.values())), strict=True))

    ms = {visit: median(taken) for visit, taken in timings.items()}
    print(f"The login page: {ms['Login', 'then']:.1f} ms then, {ms['Login', 'long']:.1f} ms now.")
    for name in PAGES:
        p95 = quantiles(timings[name, "long"], n=20)[-1]
        print(f"{name}: {ms[name, 'short']:.1f} and {ms[name, 'long']:.1f} ms,", end=" ")
        print(f"{long.queries[name]} queries. The long log's p95 is {p95:.1f} ms (aim: 50).")
        check("Queries", long.queries[name], at_most=MOST_QUERIES[name])
        check("The long log, against the short", ms[name, "long"] / ms[name, "short"], at_most=1.3)
        if name in HALVED:
            was, ratio = (ms[name, when] / ms["Login", when] for when in ("then", "long"))
            print(f"       As released: {ms[name, 'then']:.1f} ms, {early.queries[name]} queries.")
            print(f"       In login pages: {was:.2f} then, {ratio:.2f} now.")
            check("That ratio, against the released one", ratio / was, at_most=0.5)
            extra = long.queries[name] - short.queries[name]
            check("Extra queries for the long log", extra, at_most=0)
    check("Minutes that all this took", (time.perf_counter() - targets.BEGAN) / 60, at_most=3)


def _check_out_release(folder: Path) -> dict[str, str]:
    """With a database of its own. Returns the settings for that."""
    archive = subprocess.check_output(["git", "archive", RELEASED], cwd=stack.ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    for name in ("padding.py", "visitor.py"):
        shutil.copy(Path(__file__).with_name(name), folder / "benchmarks" / "scale")
    with connection.cursor() as cursor:
        cursor.execute("CREATE DATABASE released")
    server = os.environ["DATABASE_URL"].rpartition("/")[0]
    return {"DATABASE_URL": f"{server}/released", "SOIGNEUR_HOME": f"{folder}/home"}


def _visitor_of(checkout: Path, env: dict[str, str]) -> Visitor:
    command = [sys.executable, "-m", "benchmarks.scale.visitor"]
    printed = subprocess.check_output(command, cwd=checkout, env=os.environ | env)
    return Visitor(*json.loads(printed))


@contextmanager
def _serving(checkout: Path, env: dict[str, str]) -> Iterator[str]:
    port = str(free_port())
    with stack.program(f"{checkout}/manage.py", "up", "--port", port, ready="is running", env=env):
        yield f"http://127.0.0.1:{port}"


def _milliseconds(visits: list[tuple[str, str]]) -> list[list[float]]:
    """Of each address, with its session. By turns, so that a busy machine slows them all alike."""
    timings: list[list[float]] = [[] for _ in visits]
    with requests.Session() as browser:
        for _ in range(WARM_UP + REQUESTS):
            for (url, session), taken in zip(visits, timings, strict=True):
                cookies = {"sessionid": session} if session else {}
                began = time.perf_counter()
                response = browser.get(url, cookies=cookies, allow_redirects=False)
                taken.append(1000 * (time.perf_counter() - began))
                assert response.status_code == 200
    return [taken[WARM_UP:] for taken in timings]
