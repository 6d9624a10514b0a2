"""The log's part of an account."""

import datetime as dt
import json
import uuid
from collections.abc import Iterable, Iterator

from django.db import transaction

from agentlog.export import as_csv, as_json_lines
from agentlog.models import BATCH, AgentLogEntry, Chain, ChainCheck, EntryContent
from config.pacing import Pace

# No foreign key leads from these to an athlete.
MODELS = (Chain, AgentLogEntry, EntryContent, ChainCheck)
LOG_FILE = "agent-log.jsonl"


def export(chain: Chain, zone: dt.tzinfo) -> Iterator[tuple[str, Iterable[bytes]]]:
    yield LOG_FILE, map(str.encode, as_json_lines(chain))
    yield "records/agentlogentry.jsonl", _ids(chain)
    yield "spreadsheets/agent-log.csv", map(str.encode, as_csv(chain, zone))


def _ids(chain: Chain) -> Iterator[bytes]:
    """Other records name an entry by its id, which the log itself does not hold."""
    for row in chain.entries.order_by("seq").values("id", "seq", "new_ids"):
        yield json.dumps(row).encode() + b"\n"


def seal(chain_id: uuid.UUID) -> None:
    """For good: nothing more is written, and the database allows the entries to be deleted."""
    Chain.objects.filter(pk=chain_id).update(closed=True)


def erase(chain_id: uuid.UUID) -> None:
    """Of a sealed chain. Its own row goes with the athlete who points at it."""
    entries, pace = AgentLogEntry.objects.filter(chain_id=chain_id), Pace()
    while ids := list(entries.values_list("pk", flat=True)[:BATCH]):
        with pace, transaction.atomic():
            EntryContent.objects.filter(entry__in=ids).delete()
            entries.filter(pk__in=ids).delete()
