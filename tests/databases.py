"""Migrated databases. Migrating takes seconds, so it is done once and the result is copied."""

import hashlib
import os
import secrets
import shutil
import subprocess
from pathlib import Path

import psycopg
import pytest
from django.conf import settings
from filelock import FileLock

from tests.e2e.site import Site
from tests.paths import ROOT
from tests.programs import where_is_initdb

# All that decides what `migrate` leaves.
SOURCES = ("*/migrations/*.py", "agentlog/triggers.py", "config/settings.py", "requirements.txt")


def cached(config, name, make):
    """A file in pytest's cache, which one worker makes for all, and for later runs too."""
    paths = sorted(path for pattern in SOURCES for path in ROOT.glob(pattern))
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, paths))).hexdigest()[:12]
    path = config.cache.mkdir("migrated") / f"{digest}-{name}"
    with FileLock(f"{path}.lock"):
        if not path.exists():
            make(draft := path.with_suffix(".draft"))
            draft.rename(path)
    return path


def new_database(server, template="template0"):
    name = f"soigneur_{secrets.token_hex(4)}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{server}/{name}"


def copy_of(url):
    return new_database(*url.rsplit("/", 1))


@pytest.fixture(scope="session")
def migrated_sqlite(pytestconfig, tmp_path_factory):
    def make(path):
        site = Site(tmp_path_factory.mktemp("migrated"))
        site.manage("migrate")
        shutil.copy(site.home / "soigneur.sqlite3", path)

    return cached(pytestconfig, "soigneur.sqlite3", make)


@pytest.fixture(scope="session")
def migrated_postgresql(pytestconfig, tmp_path_factory, postgresql):
    programs = Path(where_is_initdb()).resolve().parent

    def make(path):
        site = Site(tmp_path_factory.mktemp("migrated"))
        site.env["DATABASE_URL"] = url = new_database(postgresql)
        site.manage("migrate")
        subprocess.run([programs / "pg_dump", "--format=custom", "--file", path, url], check=True)

    dump, url = cached(pytestconfig, "postgresql.dump", make), new_database(postgresql)
    subprocess.run([programs / "pg_restore", "--dbname", url, dump], check=True)
    return url


@pytest.fixture
def database_url(migrated_postgresql):
    return copy_of(migrated_postgresql)


@pytest.fixture
def empty_database_url(postgresql):
    return new_database(postgresql)


@pytest.fixture(scope="session")
def django_db_setup(request):
    """In place of pytest-django's. The settings already name a throwaway database."""
    assert os.environ["DJANGO_SETTINGS_MODULE"] == "tests.settings"
    if not os.environ["DATABASE_URL"]:
        migrated = request.getfixturevalue("migrated_sqlite")
        shutil.copy(migrated, settings.HOME / "soigneur.sqlite3")
