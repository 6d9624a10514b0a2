"""The database's own refusal to change the log, in SQLite's and PostgreSQL's dialects."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import connection, transaction

CHAINS = "agentlog_chain"
ENTRIES = "agentlog_agentlogentry"
CONTENT = "agentlog_entrycontent"
MESSAGE = "The Agent Log is append-only"


@dataclass(frozen=True)
class Guard:
    name: str
    event: str
    table: str
    refuse_when: str = "TRUE"


CONTENT_UPDATE = Guard("agentlog_content_update", "UPDATE", CONTENT)
GUARDS = (
    Guard("agentlog_entry_update", "UPDATE", ENTRIES),
    Guard(
        "agentlog_entry_delete",
        "DELETE",
        ENTRIES,
        f"NOT EXISTS (SELECT 1 FROM {CHAINS} WHERE id = OLD.chain_id AND closed)",
    ),
    CONTENT_UPDATE,
    Guard(
        "agentlog_content_delete",
        "DELETE",
        CONTENT,
        f"""NOT EXISTS (
            SELECT 1 FROM {ENTRIES} entry
            JOIN {CHAINS} chain ON chain.id = entry.chain_id
            JOIN {ENTRIES} newest ON newest.chain_id = chain.id AND newest.seq = chain.length
            WHERE entry.id = OLD.entry_id AND (chain.closed OR newest.kind = 'erasure'))""",
    ),
    # A chain that could reopen could be closed, pruned and passed off as untouched.
    Guard("agentlog_chain_reopen", "UPDATE", CHAINS, "OLD.closed AND NOT NEW.closed"),
    Guard("agentlog_chain_delete", "DELETE", CHAINS, "NOT OLD.closed"),
)
# SQLite's INSERT OR REPLACE fires no delete trigger, so each unique key is guarded. PostgreSQL has
# no such statement, and there they would scan a new site's table for each entry of a long log.
SQLITE_GUARDS = (
    Guard(
        "agentlog_entry_replace",
        "INSERT",
        ENTRIES,
        f"""EXISTS (SELECT 1 FROM {ENTRIES} WHERE id = NEW.id)
        OR EXISTS (SELECT 1 FROM {ENTRIES} WHERE chain_id = NEW.chain_id AND seq = NEW.seq)
        OR EXISTS (SELECT 1 FROM {ENTRIES} WHERE chain_id = NEW.chain_id AND key = NEW.key)""",
    ),
    Guard(
        "agentlog_content_replace",
        "INSERT",
        CONTENT,
        f"EXISTS (SELECT 1 FROM {CONTENT} WHERE entry_id = NEW.entry_id)",
    ),
    Guard(
        "agentlog_chain_replace",
        "INSERT",
        CHAINS,
        f"EXISTS (SELECT 1 FROM {CHAINS} WHERE id = NEW.id)",
    ),
)
POSTGRESQL_GUARDS = (
    Guard("agentlog_entry_truncate", "TRUNCATE", ENTRIES),
    Guard("agentlog_content_truncate", "TRUNCATE", CONTENT),
)


def install() -> None:
    if ENTRIES in connection.introspection.table_names():
        _execute([*statements_to_drop(), *(sql for guard in _guards() for sql in _create(guard))])


def drop() -> None:
    _execute(statements_to_drop())


def statements_to_drop() -> list[str]:
    return [_drop(guard) for guard in GUARDS + SQLITE_GUARDS + POSTGRESQL_GUARDS]


@contextmanager
def content_rewritable() -> Iterator[None]:
    """For a change of key. The guard is off only inside this transaction: nobody else sees it."""
    guard = CONTENT_UPDATE
    if connection.vendor == "sqlite":
        lift, put_back = [_drop(guard)], list(_create(guard))
    else:
        lift = [f"ALTER TABLE {guard.table} DISABLE TRIGGER {guard.name}"]
        put_back = [f"ALTER TABLE {guard.table} ENABLE TRIGGER {guard.name}"]
    with transaction.atomic():
        _execute(lift)
        yield
        _execute(put_back)


def missing() -> list[str]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        else:
            cursor.execute("SELECT tgname FROM pg_trigger WHERE tgenabled <> 'D'")
        present = {name for (name,) in cursor.fetchall()}
    return [guard.name for guard in _guards() if guard.name not in present]


def _guards() -> tuple[Guard, ...]:
    return GUARDS + (SQLITE_GUARDS if connection.vendor == "sqlite" else POSTGRESQL_GUARDS)


def _create(guard: Guard) -> Iterator[str]:
    trigger = f"CREATE TRIGGER {guard.name} BEFORE {guard.event} ON {guard.table}"
    if connection.vendor == "sqlite":
        yield f"{trigger} WHEN {guard.refuse_when} BEGIN SELECT RAISE(ABORT, '{MESSAGE}'); END"
        return
    yield f"""
        CREATE FUNCTION {guard.name}() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
            IF {guard.refuse_when} THEN
                RAISE integrity_constraint_violation USING MESSAGE = '{MESSAGE}';
            END IF;
            RETURN {"OLD" if guard.event == "DELETE" else "NEW"};
        END $$"""
    each = "STATEMENT" if guard.event == "TRUNCATE" else "ROW"
    yield f"{trigger} FOR EACH {each} EXECUTE FUNCTION {guard.name}()"


def _drop(guard: Guard) -> str:
    if connection.vendor == "sqlite":
        return f"DROP TRIGGER IF EXISTS {guard.name}"
    return f"DROP FUNCTION IF EXISTS {guard.name} CASCADE"


def _execute(statements: list[str]) -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
