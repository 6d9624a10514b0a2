"""What the database itself refuses, after every migration has run."""

import pytest
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction

from agentlog import triggers
from agentlog.models import AgentLogEntry, Chain, EntryContent
from agentlog.triggers import CHAINS, CONTENT, ENTRIES
from athletes import startup

pytestmark = pytest.mark.both_databases

COLUMNS = "chain_id, seq, version, kind, at, about, key, digest, previous, hash"
ON_BOTH = [
    f"UPDATE {ENTRIES} SET kind = 'readiness'",
    f"UPDATE {ENTRIES} SET hash = hash WHERE seq = 1",
    f"DELETE FROM {ENTRIES} WHERE seq = 2",
    f"DELETE FROM {ENTRIES}",
    f"UPDATE {CONTENT} SET salt = 'x'",
    f"DELETE FROM {CONTENT}",
    f"DELETE FROM {CHAINS}",
    f"""INSERT INTO {ENTRIES} ({COLUMNS}) SELECT {COLUMNS} FROM {ENTRIES} WHERE seq = 1
        ON CONFLICT (chain_id, seq) DO UPDATE SET kind = 'readiness'""",
]
BY_VENDOR = {
    "sqlite": [
        f"REPLACE INTO {ENTRIES} (id, {COLUMNS}) SELECT id, {COLUMNS.replace('seq', '99')} "
        f"FROM {ENTRIES} WHERE seq = 1",
        f"REPLACE INTO {ENTRIES} ({COLUMNS}) SELECT {COLUMNS} FROM {ENTRIES} WHERE seq = 1",
        f"REPLACE INTO {ENTRIES} ({COLUMNS}) SELECT {COLUMNS.replace('seq', 'seq + 99')} "
        f"FROM {ENTRIES} WHERE key IS NOT NULL",
        f"REPLACE INTO {CONTENT} SELECT * FROM {CONTENT}",
        f"REPLACE INTO {CHAINS} SELECT * FROM {CHAINS}",
    ],
    "postgresql": [f"TRUNCATE {table} CASCADE" for table in (ENTRIES, CONTENT, CHAINS)],
}


def execute(sql):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(sql)


def rows():
    return list(AgentLogEntry.objects.order_by("pk").values()), EntryContent.objects.count()


def test_raw_sql_cannot_update_delete_or_replace_an_entry(committed, rider):
    rider.run()
    before = rows()
    for sql in ON_BOTH + BY_VENDOR[connection.vendor]:
        with pytest.raises(DatabaseError, match="append-only"):
            execute(sql)
    assert rows() == before


def test_only_a_closed_chain_can_be_deleted_and_it_cannot_reopen(committed, rider):
    Chain.objects.update(closed=True)
    with pytest.raises(DatabaseError, match="append-only"):
        execute(f"UPDATE {CHAINS} SET closed = FALSE")
    execute(f"DELETE FROM {CONTENT}")
    execute(f"DELETE FROM {ENTRIES}")
    assert rows() == ([], 0)


@pytest.mark.parametrize("repair", [startup.check, lambda: call_command("migrate", verbosity=0)])
def test_lost_triggers_come_back_on_migrating_and_at_start_up(committed, repair):
    triggers.drop()
    assert triggers.missing()
    repair()
    assert triggers.missing() == []


@pytest.mark.skipif(connection.vendor != "postgresql", reason="about PostgreSQL’s planner")
def test_a_long_log_arrives_on_a_new_site_without_a_scan_for_each_entry(committed, rider):
    copies = COLUMNS.replace("seq", "seq + 1000 * n").replace("key", "key || n")
    with transaction.atomic(), connection.cursor() as cursor:
        # The planner now takes the table to be tiny, and a trigger would keep that plan.
        cursor.execute(f"ANALYZE {ENTRIES}")
        cursor.execute(
            f"INSERT INTO {ENTRIES} ({COLUMNS}) "
            f"SELECT {copies} FROM {ENTRIES}, generate_series(1, 200) n"
        )
        cursor.execute("SELECT pg_stat_get_xact_numscans(%s::regclass)", [ENTRIES])
        assert cursor.fetchone()[0] < 200
