import uuid
from collections.abc import Iterator

from django.db import models

from agentlog.hashing import GENESIS

BATCH = 500


class Chain(models.Model):
    """One athlete's log. Its row is also the lock that orders every change to their data."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    length = models.PositiveBigIntegerField(default=0)
    head = models.CharField(max_length=64, default=GENESIS)
    closed = models.BooleanField(default=False)

    def walk(self, after: int = 0) -> Iterator["AgentLogEntry"]:
        """Every entry, even those written meanwhile. Afterwards `length` and `head` match them.

        In batches, because on SQLite an open cursor would keep every writer waiting.
        """
        entries = self.entries.select_related("stored").order_by("seq")
        remaining = entries.filter(seq__gt=after) if after else entries
        while True:
            self.refresh_from_db()
            if not (batch := list(remaining[:BATCH])):
                return
            yield from batch
            # Compared in SQL, since a damaged row's position need not be a number.
            remaining = entries.filter(seq__gt=entries.filter(pk=batch[-1].pk).values("seq"))


class AgentLogEntry(models.Model):
    """The protected part of an entry. What it says is in `EntryContent`."""

    chain = models.ForeignKey(Chain, models.PROTECT, related_name="entries", db_index=False)
    seq = models.PositiveBigIntegerField()
    version = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=40)
    at = models.DateTimeField()
    about = models.DateField()
    # Names the effect that wrote the entry, so that repeating the effect finds it again.
    key = models.CharField(max_length=120, null=True)
    digest = models.CharField(max_length=64)
    previous = models.CharField(max_length=64)
    hash = models.CharField(max_length=64)
    # Only for an entry that was written on another site: see `agentlog.renumbering`.
    written_key = models.CharField(max_length=120, null=True)
    new_ids = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["chain", "seq"], name="one_entry_per_position"),
            models.UniqueConstraint(fields=["chain", "key"], name="one_entry_per_effect"),
        ]
        indexes = [
            models.Index(fields=["chain", "about"]),
            models.Index(fields=["chain", "kind", "seq"]),
        ]

    @property
    def hashed_key(self) -> str | None:
        return self.key if self.written_key is None else self.written_key


class EntryContent(models.Model):
    entry = models.OneToOneField(
        AgentLogEntry, models.PROTECT, primary_key=True, related_name="stored"
    )
    salt = models.CharField(max_length=32)
    # Decrypted on request, not by the field, so that one altered row cannot fail a whole query.
    ciphertext = models.BinaryField()


class ChainCheck(models.Model):
    """The latest check of a chain. Unlike the chain's own tables, it is overwritten."""

    chain = models.OneToOneField(Chain, models.CASCADE, primary_key=True, related_name="+")
    at = models.DateTimeField()
    entries = models.PositiveBigIntegerField()
    head = models.CharField(max_length=64, blank=True)
    # When every entry was last read, and not only those since the check before.
    in_full_at = models.DateTimeField(null=True)
    # Blank if the chain held.
    problem = models.TextField(blank=True)
