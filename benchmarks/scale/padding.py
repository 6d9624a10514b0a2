"""Making a log long in seconds, where writing it entry by entry would take minutes."""

import datetime as dt
from itertools import cycle

from django.utils import timezone

from agentlog import hashing, triggers
from agentlog.models import AgentLogEntry, Chain, EntryContent
from agentlog.reading import Reading
from athletes.models import Athlete

ENTRIES_A_DAY = 6
BATCH = 2000


def pad_log(athlete: Athlete, like: list[Reading], count: int) -> None:
    """Old entries, up to a month ago. They say what `like` say, and the chain still verifies."""
    originals = AgentLogEntry.objects.filter(pk__in=[each.id for each in like]).order_by("seq")
    chain, now = Chain.objects.get(pk=athlete.chain_id), timezone.now()
    entries, contents = [], []
    for back, original in zip(range(count, 0, -1), cycle(originals.select_related("stored"))):
        at = now - dt.timedelta(30 + back / ENTRIES_A_DAY)
        entry = AgentLogEntry(
            chain_id=chain.pk,
            seq=chain.length + 1,
            version=original.version,
            kind=original.kind,
            at=at,
            about=at.date(),
            digest=original.digest,
            previous=chain.head,
        )
        entry.hash = hashing.entry_hash(entry)
        chain.length, chain.head = entry.seq, entry.hash
        entries.append(entry)
        contents.append(original.stored)
    # The first release's guards would scan the table for each new row.
    triggers.drop()
    AgentLogEntry.objects.bulk_create(entries, BATCH)
    copies = (
        EntryContent(entry_id=entry.pk, salt=content.salt, ciphertext=content.ciphertext)
        for entry, content in zip(entries, contents, strict=True)
    )
    EntryContent.objects.bulk_create(copies, BATCH)
    chain.save()
    triggers.install()
