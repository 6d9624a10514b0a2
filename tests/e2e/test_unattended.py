"""A site that nobody watches: its database comes late or restarts, and it backs itself up."""

import datetime as dt
import os
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.e2e.site import Site
from tests.programs import PostgreSQL, wait_for

FIRST_RELEASE = Path(__file__).parents[1] / "released" / "0.1.0" / "home"
# Holds a lease as the database goes, and stays alive.
LOSE_THE_DATABASE = """
import time
from django.db import connection
from agents.jobs import handlers, worker
from athletes import jobs
def work(job, origin):
    print("working", flush=True)
    connection.cursor().execute("SELECT pg_sleep(60)")
handlers.HANDLERS["check_log"] = handlers.Handler(work, doing="")
ada = Athlete.objects.get()
jobs.enqueue_afresh(ada, jobs.JobKind.CHECK_LOG, cause="test", due_at=timezone.now())
try:
    worker.work(ada.pk, "slow")
except Exception:
    print("lost it", flush=True)
time.sleep(120)
"""


@pytest.fixture
def server(postgresql):
    """One of its own, since it is stopped."""
    with PostgreSQL() as server:
        yield server


@pytest.fixture
def bare(tmp_path):
    with closing(Site(tmp_path / "bare")) as site:
        site.folder.mkdir()
        yield site


def test_everything_waits_for_a_late_database_and_says_so(bare, server, redis_url):
    bare.env |= {"DATABASE_URL": f"{server.url}/postgres", "REDIS_URL": redis_url}
    server.stop()
    worker = bare.spawn("-m", "celery", "-A", "config", "worker", "-c", 1, "-l", "info")
    beat = bare.spawn("-m", "celery", "-A", "config", "beat", "-l", "info")
    web = bare.spawn("manage.py", "up", "--port", 0)
    for printed in (worker, beat, web):
        wait_for(lambda printed=printed: "Waiting for the database" in printed())
    server.start()
    wait_for(lambda: "Soigneur is running" in web(), 180)
    wait_for(lambda: " ready." in worker() and "Sending due task" in beat())


def test_a_wrong_name_is_not_waited_for(bare, postgresql):
    bare.env["DATABASE_URL"] = f"{postgresql}/nonesuch"
    done = bare.manage("up", "--port", 0, check=False)
    assert done.returncode == 1 and "does not exist" in done.stderr


def test_after_a_restart_nobody_waits_out_a_lease(bare, server):
    bare.env["DATABASE_URL"] = f"{server.url}/postgres"
    bare.manage("migrate")
    bare.manage("add_athlete", "ada")
    script = f"from django.utils import timezone{LOSE_THE_DATABASE}"
    printed = bare.spawn("manage.py", "shell", "-v", 0, "-c", script)
    wait_for(lambda: "working" in printed())
    server.stop()
    wait_for(lambda: "lost it" in printed())
    server.start()
    count = ("shell", "-v", 0, "-c", "print(Lease.objects.count())")
    wait_for(lambda: bare.manage(*count).stdout == "0\n", 30)


def test_the_daily_backup_restores_and_only_a_few_are_kept(site, bare):
    site.manage("add_athlete", "ada")
    (folder := site.home / "backups").mkdir()
    others = [folder / "mine.zip", folder / "before-migrating-2020-01-01-9.zip"]
    for path in (*(folder / f"daily-2020-01-0{n}.zip" for n in range(1, 10)), *others):
        path.touch()
        os.utime(path, (0, 0))
    site.spawn("manage.py", "up", "--port", 0)
    wait_for(lambda: not others[1].exists())
    *older, newest, mine = sorted(folder.iterdir())
    assert (len(older), mine.name) == (6, "mine.zip")
    assert dt.date.fromisoformat(newest.stem.removeprefix("daily-")).year > 2020

    assert bare.json("restore", newest, "--key", site.home / "keys" / "encryption.key")["ok"]
    assert bare.json("show", "ada", "log")


def test_an_upgrade_is_backed_up_first_or_does_not_begin(bare, tmp_path):
    def migrations(database):
        with closing(sqlite3.connect(database)) as opened:
            return opened.execute("SELECT count(*) FROM django_migrations").fetchone()

    shutil.copytree(FIRST_RELEASE, bare.home)
    before = migrations(bare.home / "soigneur.sqlite3")
    (bare.home / "backups").touch()
    assert "SOIGNEUR_BACKUPS=0" in bare.manage("migrate", check=False).stderr
    assert migrations(bare.home / "soigneur.sqlite3") == before

    (bare.home / "backups").unlink()
    for _ in range(2):
        bare.manage("migrate")
    (backup,) = (bare.home / "backups").iterdir()
    with zipfile.ZipFile(backup) as archive:
        assert migrations(archive.extract("database", tmp_path)) == before
