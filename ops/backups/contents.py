"""Questions put to a database in plain SQL, because it may be an older release's."""

from collections.abc import Callable, Iterable
from typing import Any
from uuid import UUID

from django.db import connection

from agentlog.triggers import CHAINS
from athletes.models import Athlete
from ops.backups.archive import Contents, Head

# LangGraph's, on PostgreSQL. It makes them again when they are missing.
CHECKPOINT_TABLES = (
    "checkpoints",
    "checkpoint_blobs",
    "checkpoint_writes",
    "checkpoint_migrations",
)


def survey(ask: Callable[[str], Iterable[Any]]) -> Contents:
    migrations = list(ask("SELECT app, name FROM django_migrations ORDER BY id"))
    chains = ask(f"SELECT id, length, head FROM {CHAINS} ORDER BY id")
    heads = {UUID(str(chain)): Head(entries=length, hash=head) for chain, length, head in chains}
    return Contents(migrations=migrations, chains=heads)


def is_empty() -> bool:
    """One that has only been migrated counts as empty. One with anyone else's tables does not."""
    tables = set(connection.introspection.table_names())
    own = {*connection.introspection.django_table_names(), *CHECKPOINT_TABLES, "django_migrations"}
    return tables <= own and not (Athlete._meta.db_table in tables and Athlete.objects.exists())
