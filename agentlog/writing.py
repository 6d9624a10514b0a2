"""Locking a chain and adding to it."""

import datetime as dt
import secrets
import uuid
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F, QuerySet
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
        # The chain's row, once someone has read it. Each new entry brings it up to date.
        self.row: Chain | None = None

    def find(self, key: str) -> AgentLogEntry | None:
        return AgentLogEntry.objects.filter(chain_id=self.chain_id, key=key).first()

    def append(
        self, kind: Kind, content: Content, *, about: dt.date, key: str | None = None
    ) -> AgentLogEntry:
        """Add an entry, or return the one that was already written under this key."""
        return (key and self.find(key)) or self.add(kind, content, about=about, key=key)

    def add(
        self, kind: Kind, content: Content, *, about: dt.date, key: str | None
    ) -> AgentLogEntry:
        """For a key that is known to be new. The database refuses any other."""
        origin = self.origin
        plaintext = DOCUMENT.dump_json(
            Document(CONTENT_VERSION, origin.actor, origin.surface, content)
        )
        salt = secrets.token_hex(16)
        entry = AgentLogEntry(
            chain_id=self.chain_id,
            version=hashing.FORMAT_VERSION,
            kind=kind.value,
            at=origin.now,
            about=about,
            key=key,
            digest=hashing.content_digest(salt, plaintext),
        )
        # A transaction within this one may have moved the head, or have been rolled back.
        if not (self.row and self._link(entry, self.row)):
            self.row = Chain.objects.get(pk=self.chain_id)
            self._link(entry, self.row)
        entry.save(force_insert=True)
        ciphertext = encrypt(zlib.compress(plaintext))
        EntryContent.objects.create(entry=entry, salt=salt, ciphertext=ciphertext)
        return entry

    def _link(self, entry: AgentLogEntry, row: Chain) -> bool:
        """Make the entry the chain's head, unless `row` is out of date."""
        entry.seq, entry.previous = row.length + 1, row.head
        entry.hash = hashing.entry_hash(entry)
        as_read = Chain.objects.filter(pk=self.chain_id, head=row.head)
        if is_linked := bool(as_read.update(length=entry.seq, head=entry.hash)):
            row.length, row.head = entry.seq, entry.hash
        return is_linked

    def erase(self, seqs: Sequence[int], reason: str, *, about: dt.date) -> AgentLogEntry:
        """Delete what a few entries say, and name them in a new one so that the chain verifies."""
        entry = self.name_erased(seqs, reason, about=about)
        self.delete_content(seqs)
        return entry

    def name_erased(self, seqs: Sequence[int], reason: str, *, about: dt.date) -> AgentLogEntry:
        """From here on their content may be deleted, in as many transactions as it takes."""
        erased = sorted(set(self._erasable().values_list("entry__seq", flat=True)) & set(seqs))
        summary = f"Erased the content of {len(erased)} of the earlier entries."
        summary = summary if erased else "Deleted stored data. No entry had to be erased."
        content = statement(summary, reason, outcome={"erased": erased})
        return self.append(Kind.ERASURE, content, about=about)

    def delete_content(self, seqs: Sequence[int]) -> None:
        self._erasable().filter(entry__seq__in=seqs).delete()

    def _erasable(self) -> QuerySet[EntryContent]:
        # An erasure's own content is the proof that the earlier one was allowed.
        own = EntryContent.objects.filter(entry__chain_id=self.chain_id)
        return own.exclude(entry__kind=Kind.ERASURE)


@contextmanager
def locked(chain_id: uuid.UUID, origin: Origin, seen: Chain | None = None) -> Iterator[LockedChain]:
    """One transaction in which nobody else changes this athlete's data.

    `seen` becomes its `row` if nothing has been logged since that was read.
    """
    chain, rows = LockedChain(chain_id, origin), Chain.objects.filter(pk=chain_id, closed=False)
    with transaction.atomic():
        # The lock is an UPDATE, because SQLite ignores SELECT FOR UPDATE.
        if seen and rows.filter(head=seen.head).update(length=F("length")):
            chain.row = seen
        elif not rows.update(length=F("length")):
            raise ChainClosed
        yield chain
