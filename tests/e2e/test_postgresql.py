import datetime as dt
import os
import re
import subprocess
import sys
from zoneinfo import ZoneInfo

import psycopg
from celery import Celery

from tests.e2e.site import midday_zone
from tests.paths import ROOT
from tests.programs import wait_for
from tests.rider import csv, steady_nights

MARK = "mark.both_databases"


def test_the_database_specific_tests_pass_on_postgresql(database_url):
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    command = [sys.executable, "-m", "pytest", "-q", "-m", "both_databases"]
    # Collecting the other files would take longer than running these.
    command += [path for path in ROOT.glob("tests/**/test_*.py") if MARK in path.read_text()]
    env["TEST_DATABASE_URL"] = database_url
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout[-6000:]
    assert int(re.search(r"(\d+) passed", done.stdout)[1]) > 20
    with psycopg.connect(database_url) as connection:
        written = "SELECT n_tup_ins FROM pg_stat_user_tables WHERE relname = 'agentlog_chain'"
        assert connection.execute(written).fetchone()[0] > 20


def test_real_beat_and_workers_make_one_call_and_mail_it(site, database_url, redis_url, smtp):
    zone = midday_zone()
    today = dt.datetime.now(ZoneInfo(zone)).date()
    site.env |= {"DATABASE_URL": database_url, "EMAIL_URL": smtp.url}
    site.manage("add_athlete", "ada", "--email", "ada@example.org", "--timezone", zone)
    nights, plan = site.folder / "nights.csv", site.folder / "plan.csv"
    nights.write_bytes(csv([*steady_nights(today), {"date": today, "hrv": 36, "resting_hr": 60}]))
    plan.write_bytes(csv([{"date": today, "workout": "vo2max", "minutes": 75}]))
    # Redis is not named yet, so nothing but beat can set the workers going.
    site.manage("import_files", "ada", nights, plan)

    site.env["REDIS_URL"] = redis_url
    celery = ("-m", "celery", "-A", "config")
    outputs = [
        site.spawn(*celery, "worker", "-Q", lane, "-c", size, "-n", lane, "--without-mingle")
        for lane, size in [("deciding", 2), ("slow", 1)]
    ]
    outputs += [site.spawn(*celery, "beat") for _ in range(2)]

    def states():
        assert all("Traceback" not in printed() for printed in outputs), [p() for p in outputs]
        with psycopg.connect(database_url) as connection:
            return dict(
                connection.execute("SELECT kind, max(state) FROM athletes_job GROUP BY kind")
            )

    done = dict.fromkeys(["morning", "inputs_changed", "notify", "deliver"], "done")
    wait_for(lambda: done.items() <= states().items(), seconds=150)
    (message,) = smtp.inbox
    assert message["Subject"].endswith("VO2max · 75 min → Recovery · 45 min")
    decided = [
        entry["kind"]
        for entry in site.json("show", "ada", "log")
        if entry["detail"]["actor"]["role"] == "agent"
    ]
    assert decided == ["readiness", "load_adjustment", "proposed_adaptation"]
    assert site.json("verify_log")["ok"]


def test_a_worker_keeps_its_connection_and_replaces_a_broken_one(site, database_url, redis_url):
    site.env |= {"DATABASE_URL": database_url, "REDIS_URL": redis_url}
    worker = "-m celery -A config worker -Q slow -c 1 --without-mingle --loglevel info"
    printed = site.spawn(*worker.split())
    others = (
        "SELECT pid FROM pg_stat_activity WHERE datname = current_database() "
        "AND backend_type = 'client backend' AND pid != pg_backend_pid()"
    )
    with (
        psycopg.connect(database_url, autocommit=True) as database,
        Celery(broker=redis_url, set_as_current=False) as app,
    ):

        def connections_after_task(number):
            app.send_task("soigneur.work", (1, "slow"), queue="slow")
            wait_for(lambda: printed().count("succeeded") == number)
            return database.execute(others).fetchall()

        (first,) = connections_after_task(1)
        assert connections_after_task(2) == [first]
        database.execute("SELECT pg_terminate_backend(%s, 5000)", first)
        (second,) = connections_after_task(3)
    assert second != first and "Traceback" not in printed()
