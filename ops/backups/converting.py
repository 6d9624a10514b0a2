"""Putting a backup of SQLite into PostgreSQL. Every row keeps its id, and its ciphertext."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psycopg
from django.apps import apps
from django.core.management import call_command
from django.db import DatabaseError, connection, models, transaction

import config
from athletes.transactions import Refused
from config import keyring
from ops.backups import postgresql, sqlite

DATABASE = "soigneur.sqlite3"


def check_can_load(source: Path, keys: keyring.Keys) -> None:
    """It also migrates the copy, so that its tables are this release's."""
    sqlite.check_can_load(source)
    postgresql.check_alone()
    source.rename(source.with_name(DATABASE))
    # A process of its own, because migrations read and write only the site's own database.
    env = os.environ | {
        "SOIGNEUR_HOME": str(source.parent),
        "SOIGNEUR_ENCRYPTION_KEYS": " ".join(keys),
        "DATABASE_URL": "",
        "REDIS_URL": "",
    }
    command = [sys.executable, "-m", "django", "migrate", "--skip-checks"]
    root = Path(config.__file__).parents[1]
    done = subprocess.run(command, env=env, cwd=root, capture_output=True, text=True, check=False)
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise Refused(f"The database in the backup cannot be migrated: {cause}")


def load(source: Path) -> None:
    """In one transaction, which a failure undoes."""
    tables = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    try:
        with closing(sqlite3.connect(source.with_name(DATABASE))) as old, transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute("; ".join(postgresql.statements_to_empty()))
            call_command("migrate", verbosity=0)
            with connection.cursor() as cursor:
                # Adding a foreign key made it immediate for the rest of the transaction.
                cursor.execute("SET CONSTRAINTS ALL DEFERRED")
            for model in tables:
                _copy(old, model)
    except (DatabaseError, psycopg.Error) as problem:
        cause = " ".join(str(problem).splitlines()[:1])
        raise Refused(f"PostgreSQL refused the data, and nothing was changed: {cause}") from None


def _copy(old: sqlite3.Connection, model: type[models.Model]) -> None:
    """PostgreSQL reads SQLite's way of writing each type. Foreign keys are checked at the end."""
    name, quote = model._meta.db_table, connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in model._meta.local_concrete_fields)
    with connection.cursor() as cursor:
        # Migrating makes content types and permissions, whose ids may be others.
        cursor.execute(f"DELETE FROM {quote(name)}")
        with cursor.copy(f"COPY {quote(name)} ({columns}) FROM STDIN") as copy:
            for row in old.execute(f"SELECT {columns} FROM {quote(name)}"):
                copy.write_row(row)
        # Not the highest id: the log names rows that are gone, whose ids must not be used again.
        for (last,) in old.execute("SELECT seq FROM sqlite_sequence WHERE name = ?", [name]):
            if last:
                sequence = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
                cursor.execute(sequence, [name, model._meta.pk.column, last])
