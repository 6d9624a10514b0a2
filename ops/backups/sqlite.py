"""Copying a SQLite database out, and putting one back."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import DatabaseError, connection

from athletes.transactions import Refused
from ops.backups import contents
from ops.backups.archive import Contents


def dump(target: Path) -> Contents:
    connection.ensure_connection()
    try:
        with closing(sqlite3.connect(target)) as copy:
            # Writers may be waiting, and the archive is synced in any case.
            copy.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
            # In one step: a copy made in several starts again after every write.
            connection.connection.backup(copy)
            return contents.survey(copy.execute)
    except sqlite3.Error as problem:
        raise Refused(f"Cannot copy the database: {problem}.") from None


def is_empty() -> bool:
    try:
        return contents.is_empty()
    except DatabaseError:
        # A damaged one is a reason to restore, but may still be worth keeping.
        return False


def check_can_load(source: Path) -> None:
    try:
        with closing(sqlite3.connect(source)) as copy:
            (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
            contents.survey(copy.execute)
    except sqlite3.Error as problem:
        verdict = str(problem)
    if verdict != "ok":
        raise Refused(f"The database in the backup is damaged: {verdict.splitlines()[-1]}.")


def load(source: Path) -> None:
    connection.close()
    database = Path(connection.settings_dict["NAME"])
    # A journal of the old database would be played into the new one.
    for journal in ("-journal", "-wal", "-shm"):
        Path(f"{database}{journal}").unlink(missing_ok=True)
    source.replace(database)
