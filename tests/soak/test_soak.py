"""Ten kills each. benchmarks/README.md has the commands for more."""

import re
import subprocess
import sys

import pytest

from tests.paths import ROOT
from tests.programs import find_program, where_is_initdb

pytestmark = [
    pytest.mark.full,
    pytest.mark.skipif(sys.platform != "linux", reason="the soak needs Linux"),
]


def soak(site):
    # It has a deadline of its own, at which it stops whatever it started.
    command = [sys.executable, "-m", "tests.soak", site, "--kills", "10"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    print(done.stdout)
    assert done.returncode == 0, done.stderr[-6000:]
    counts = {name: int(n) for name, n in re.findall(r"^ *(\D+?)  (\d+)", done.stdout, re.M)}
    assert (counts["kills"], counts["breaches"]) == (10, 0)
    assert all(counts[name] for name in ("in a job", "answers", "event writes", "emails"))
    assert "503 ×" in re.search(r"requests .*", done.stdout)[0]


def test_celery_comes_through_kills_and_outages(pytestconfig):
    find_program(pytestconfig, "initdb", also=[where_is_initdb()])
    find_program(pytestconfig, "redis-server")
    soak("celery")


def test_the_single_process_comes_through_kills_and_a_full_disk():
    soak("single")
