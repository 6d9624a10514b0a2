import json
import resource
import sqlite3
import stat
import subprocess
import sys
from zipfile import ZipFile

import psycopg
import pytest

from athletes.transactions import Refused
from ops.backups import programs, restoring
from tests.ops.backups.sites import Installation
from tests.paths import ROOT

on_both = pytest.mark.parametrize("engine", ["sqlite", "postgresql"])


@pytest.fixture(scope="module")
def backup(sqlite_seed, tmp_path_factory):
    path = tmp_path_factory.mktemp("backup") / "seed.zip"
    said = sqlite_seed.manage("backup", path).stdout
    assert "cannot be restored without the encryption key" in said
    return path


def altered(backup, target, database=None, **changes):
    with ZipFile(backup) as source, ZipFile(target, "w") as copy:
        manifest = json.loads(source.read("manifest.json")) | changes
        copy.writestr("manifest.json", json.dumps(manifest))
        copy.writestr("database", source.read("database") if database is None else database)
    return target


@on_both
def test_a_backup_taken_under_write_load_restores_with_every_chain_verifying(site, empty, file):
    key = site.key_file.read_text().strip()
    entries_before = site.sql("SELECT sum(length) FROM agentlog_chain")[0][0]
    with site.busy() as commits:
        made = site.json("backup", file)
        assert "Soigneur is running" in site.refusal("restore", file, "--overwrite")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert list(file.parent.iterdir()) == [file]
    with ZipFile(file) as archive:
        assert not any(key.encode() in archive.read(name) for name in archive.namelist())

    assert f"needs the encryption key {made['keys'][0]}" in empty.refusal("restore", file)
    restored = empty.json("restore", file, "--key", site.key_file)
    assert (restored["ok"], restored["chains"], restored["migrated"]) == (True, 2, 0)
    entries = sum(chain["entries"] for chain in empty.json("verify_log")["chains"])
    assert 0 < empty.count(key) == entries - entries_before < commits[0]
    assert empty.key_file.read_text().split() == [key]
    assert site.sql("SELECT * FROM athletes_lease")
    assert not empty.sql("SELECT * FROM athletes_lease")
    with pytest.raises((sqlite3.Error, psycopg.Error), match="append-only"):
        empty.sql("UPDATE agentlog_entrycontent SET salt = ''")
    with empty.busy():
        pass


def test_a_site_moves_from_sqlite_to_postgresql_whole_or_not_at_all(site, file, empty_database_url):
    moved = Installation(site.folder.with_name("moved"), empty_database_url).copy_of(site)
    site.sql("UPDATE sqlite_sequence SET seq = 500 WHERE name = 'athletes_athlete'")
    site.manage("backup", file)
    assert moved.json("restore", file)["ok"]
    assert moved.json("verify_log") == site.json("verify_log")
    assert sorted(moved.ciphertexts()) == sorted(site.ciphertexts())
    moved.manage("add_athlete", "cy")
    accounts = "SELECT id, username FROM athletes_athlete ORDER BY id"
    assert moved.sql(accounts) == [(1, "ada"), (2, "bea"), (501, "cy")]

    # SQLite takes text of any length.
    site.sql(f"UPDATE athletes_athlete SET timezone = '{'x' * 65}'")
    site.manage("backup", unfit := file.with_name("unfit.zip"))
    assert "--overwrite" in moved.refusal("restore", unfit)
    assert "value too long" in moved.refusal("restore", unfit, "--overwrite")
    assert len(moved.sql(accounts)) == 3
    with pytest.raises(psycopg.Error, match="append-only"):
        moved.sql("UPDATE agentlog_entrycontent SET salt = ''")


@on_both
def test_an_older_backup_overwrites_only_on_request_and_is_migrated(site, file):
    site.sql("DROP TABLE django_session")
    site.sql("DELETE FROM django_migrations WHERE app = 'sessions'")
    site.manage("backup", file, "--with-key")
    site.sql("CREATE TABLE django_session (newer int)")
    site.sql("UPDATE athletes_athlete SET username = 'later' WHERE username = 'bea'")
    key = site.key_file.read_text()
    site.key_file.unlink()

    assert "--overwrite" in site.refusal("restore", file)
    assert ("later",) in site.sql("SELECT username FROM athletes_athlete")
    restored = site.json("restore", file, "--overwrite")
    assert (restored["ok"], restored["migrated"]) == (True, 1)
    assert ("bea",) in site.sql("SELECT username FROM athletes_athlete")
    assert site.sql("SELECT count(session_key) FROM django_session") == [(0,)]
    assert site.key_file.read_text() == key
    assert not list(site.home.glob("checkpoints.sqlite3*"))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"engine": "postgresql"}, "backup of PostgreSQL"),
        ({"format": 2, "chains": "in a new shape"}, "newer release"),
        ({"migrations": [["agents", "9999_future"]]}, "newer release"),
        ({"keys": []}, "damaged"),
    ],
)
def test_a_backup_that_does_not_fit_is_refused(backup, file, changes, cause):
    with pytest.raises(Refused, match=cause):
        restoring.restore(altered(backup, file, **changes), (), overwrite=True)


@pytest.mark.parametrize("damage", ["cut", "overwritten", "not a database"])
def test_a_damaged_backup_changes_nothing(site, backup, file, damage):
    data = bytearray(backup.read_bytes())
    # More than a bit, since some flipped bits inflate to the very same bytes.
    data[len(data) // 2 : len(data) // 2 + 64] = b"x" * 64
    file.write_bytes(data[:-100] if damage == "cut" else data)
    if damage == "not a database":
        altered(backup, file, database=b"words" * 1000)
    before = (site.home / "soigneur.sqlite3").read_bytes()
    assert "damaged" in site.refusal("restore", file, "--overwrite")
    assert (site.home / "soigneur.sqlite3").read_bytes() == before


def test_a_damaged_database_is_replaced_and_a_head_that_differs_is_named(site, backup, file):
    (site.home / "soigneur.sqlite3").write_bytes(b"ruined" * 1000)
    with ZipFile(backup) as archive:
        chains = json.loads(archive.read("manifest.json"))["chains"]
    next(iter(chains.values()))["entries"] += 1
    altered(backup, file, chains=chains)
    assert "does not end where" in site.refusal("restore", file, "--overwrite")


@on_both
def test_a_disk_that_takes_no_more_leaves_no_file(site, file):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    command = [sys.executable, "-B", "manage.py", "backup", file]
    done = subprocess.run(command, cwd=ROOT, env=site.env, preexec_fn=limit, capture_output=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    assert not list(file.parent.iterdir())


def test_a_backup_never_replaces_a_file(site, file):
    file.write_text("yesterday")
    assert "already exists" in site.refusal("backup", file)
    assert file.read_text() == "yesterday"


@pytest.mark.parametrize("engine", ["postgresql"])
def test_a_load_that_fails_leaves_postgresql_as_it_was(site, file):
    site.sql("CREATE SCHEMA in_the_way")
    site.manage("backup", file)
    site.sql("UPDATE athletes_athlete SET username = 'later' WHERE username = 'bea'")
    with psycopg.connect(site.url):
        assert "else is connected" in site.refusal("restore", file, "--overwrite")
    assert "already exists" in site.refusal("restore", file, "--overwrite")
    assert ("later",) in site.sql("SELECT username FROM athletes_athlete")


@pytest.fixture
def pg_dump(tmp_path, monkeypatch):
    """The only one to be found, with a server of version 15."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(programs, "USUAL_FOLDERS", ())
    monkeypatch.setattr(programs.connection, "get_database_version", lambda: (15, 4))

    def install(version):
        program = tmp_path / "pg_dump"
        program.write_text(
            f'#!/bin/sh\necho "pg_dump (PostgreSQL) {version}"\n'
            f'echo "$*" > {tmp_path}/arguments; echo "$PGPASSWORD" > {tmp_path}/password\n'
        )
        program.chmod(0o700)

    yield install
    programs.find.cache_clear()


def test_a_missing_or_old_pg_dump_is_named(pg_dump):
    with pytest.raises(Refused, match=r"pg_dump is not installed.*postgresql-client-15"):
        programs.find("pg_dump")
    pg_dump("14.9")
    with pytest.raises(Refused, match="version 14, older than the server"):
        programs.find("pg_dump")


def test_the_password_stays_off_the_command_line(pg_dump, tmp_path, monkeypatch):
    pg_dump("16.1")
    params = {"dbname": "club", "user": "me", "password": "hunter 2"}
    monkeypatch.setattr(programs.connection, "get_connection_params", lambda: params)
    programs.run_on_database("pg_dump")
    assert (tmp_path / "arguments").read_text() == "--no-password --dbname=dbname=club user=me\n"
    assert (tmp_path / "password").read_text() == "hunter 2\n"
