"""Locking a chain and adding to it."""

import datetime as dt
import secrets
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import transaction
from django.db.models import F
from pydantic import TypeAdapter

from agentlog import hashing
from agentlog.content import Content, Document, Origin, statement
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry, Chain, EntryContent
from config.encryption import encrypt

CONTENT_VERSION = 1
DOCUMENT = TypeAdapter(Document)


class ChainClosed(Exception):
    """The account is closed, so nothing of it can change."""


class LockedChain:
    """A chain that this transaction holds. Only `locked` makes one."""

    def __init__(self, chain_id: uuid.UUID, origin: Origin) -> None:
        self.chain_id = chain_id
        self.origin = origin

    def find(self, key: str) -> AgentLogEntry | None:
        with suppress(AgentLogEntry.DoesNotExist):
            return AgentLogEntry.objects.get(chain_id=self.chain_id, key=key)
        return None

    def append(
        self, kind: Kind, content: Content, *, about: dt.date, key: str | None = None
    ) -> AgentLogEntry:
        """Add an entry, or return the one that was already written under this key."""
        if key and (existing := self.find(key)):
            return existing

        origin = self.origin
        plaintext = DOCUMENT.dump_json(
            Document(CONTENT_VERSION, origin.actor, origin.surface, content)
        )
        salt = secrets.token_hex(16)
        chain = Chain.objects.get(pk=self.chain_id)
        entry = AgentLogEntry(
            chain=chain,
            seq=chain.length + 1,
            version=hashing.FORMAT_VERSION,
            kind=kind.value,
            at=origin.now,
            about=about,
            key=key,
            digest=hashing.content_digest(salt, plaintext),
            previous=chain.head,
        )
        entry.hash = hashing.entry_hash(entry)
        entry.save(force_insert=True)
        ciphertext = encrypt(zlib.compress(plaintext))
        EntryContent.objects.create(entry=entry, salt=salt, ciphertext=ciphertext)
        Chain.objects.filter(pk=chain.pk).update(length=entry.seq, head=entry.hash)
        return entry

    def erase(self, seqs: list[int], reason: str, *, about: dt.date) -> AgentLogEntry:
        """Delete what some entries say, and name them in a new one so that the chain verifies."""
        doomed = EntryContent.objects.filter(entry__chain_id=self.chain_id, entry__seq__in=seqs)
        # An erasure's own content is the proof that the earlier one was allowed.
        doomed = doomed.exclude(entry__kind=Kind.ERASURE)
        erased = sorted(doomed.values_list("entry__seq", flat=True))
        summary = f"Erased the content of {len(erased)} of the earlier entries."
        summary = summary if erased else "Deleted stored data. No entry had to be erased."
        content = statement(summary, reason, outcome={"erased": erased})
        entry = self.append(Kind.ERASURE, content, about=about)
        doomed.delete()
        return entry


@contextmanager
def locked(chain_id: uuid.UUID, origin: Origin) -> Iterator[LockedChain]:
    """One transaction in which nobody else changes this athlete's data."""
    with transaction.atomic():
        # An UPDATE, because SQLite ignores SELECT FOR UPDATE.
        if not Chain.objects.filter(pk=chain_id, closed=False).update(length=F("length")):
            raise ChainClosed
        yield LockedChain(chain_id, origin)
