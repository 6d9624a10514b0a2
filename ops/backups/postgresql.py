"""Copying a PostgreSQL database out, and putting one back, with PostgreSQL's own programs."""

from pathlib import Path

from django.db import connection, transaction

from agentlog import triggers
from athletes import startup
from athletes.transactions import Refused
from ops.backups import contents, programs
from ops.backups.archive import Contents


def dump(target: Path) -> Contents:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        # Shared with pg_dump, so that the manifest describes the very instant that it copies.
        cursor.execute("SELECT pg_export_snapshot()")
        (snapshot,) = cursor.fetchone()
        programs.run_on_database(
            "pg_dump",
            *("--format=custom", "--compress=0", f"--snapshot={snapshot}", f"--file={target}"),
            *(f"--exclude-table={table}" for table in contents.CHECKPOINT_TABLES),
        )
        return contents.survey(connection.connection.execute)


def is_empty() -> bool:
    startup.check_reachable()
    return contents.is_empty()


def check_alone() -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            """SELECT 1 FROM pg_stat_activity WHERE datname = current_database()
            AND usename = current_user AND backend_type = 'client backend'
            AND pid <> pg_backend_pid()"""
        )
        if cursor.fetchone():
            raise Refused("Something else is connected to the database. Stop it, then restore.")


def check_can_load(source: Path) -> None:
    check_alone()
    programs.find("psql")
    # The account that restores may be another than the one that backed up.
    ownerless = ("--no-owner", "--no-privileges", "--no-comments")
    programs.run("pg_restore", *ownerless, f"--file={source}.sql", str(source))


def load(source: Path) -> None:
    """Through psql, so that emptying and filling are one transaction, which a failure undoes."""
    emptying = statements_to_empty()
    connection.close()
    programs.run_on_database(
        "psql",
        *("--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"),
        f"--command=SET client_min_messages = error; {'; '.join(emptying)}",
        f"--file={source}.sql",
    )


def statements_to_empty() -> list[str]:
    tables = map(connection.ops.quote_name, connection.introspection.table_names())
    return [*(f"DROP TABLE {table} CASCADE" for table in tables), *triggers.statements_to_drop()]
