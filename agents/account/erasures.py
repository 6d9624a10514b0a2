"""Deleting part of a history in short transactions, with one entry however often it is resumed.

The rows go first, so that nothing new can be written about them. Then an entry names the log's
content that drew on them, and that goes last: at every moment the chain verifies.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet

from agentlog.content import Origin
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from agents.debrief.derived import latest_remark
from athletes.models import Athlete, Job
from athletes.transactions import AthleteTransaction, atomic_for
from config.pacing import Pace

SLICE = 100
# Each has an hour or more of samples, and the database zeroes what it deletes.
RECORDINGS_A_SLICE = 25

Rows = QuerySet[Any]


@dataclass
class Attempt:
    """A job's row keeps what earlier attempts have done."""

    job: Job
    on_slice: Callable[[], None]


@dataclass
class Erasure:
    athlete: Athlete
    origin: Origin
    attempt: Attempt | None
    # Asked before each slice of rows.
    is_wanted: Callable[[], bool] = lambda: True
    pace: Pace = field(default_factory=Pace)

    def __post_init__(self) -> None:
        # Ids and counts only, as in any payload.
        self.notes: dict[str, Any] = {}
        if self.attempt:
            self.notes = self.attempt.job.payload.setdefault("erasure", {})

    @property
    def is_logged(self) -> bool:
        return "entry" in self.notes

    @property
    def deleted(self) -> Counter[str]:
        return Counter(self.notes.get("deleted", {}))

    def delete(
        self,
        rows: Rows,
        how: Callable[[Rows], object] = lambda some: some.only("pk").delete(),
        *,
        count_as: str = "",
        by: str = "pk",
        size: int | None = None,
    ) -> None:
        """`how` gets a slice of the rows. What is counted is the distinct values of `by`."""
        keys, size = list(rows.order_by(by).values_list(by, flat=True).distinct()), size or SLICE
        for start in range(0, len(keys), size):
            with self.tx():
                if not self.is_wanted():
                    return
                some = keys[start : start + size]
                how(rows.filter(**{f"{by}__in": some}))
                if count_as:
                    self.notes["deleted"] = dict(self.deleted + Counter({count_as: len(some)}))

    @contextmanager
    def atomic_after(
        self, pick: Callable[[], list[int]]
    ) -> Iterator[tuple[AthleteTransaction, list[int]]]:
        """With the entries that `pick` chose outside it, since that reads years of them."""
        while True:
            remark, seqs = latest_remark(self.athlete), pick()
            with self.tx() as tx:
                if latest_remark(self.athlete) == remark:
                    yield tx, seqs
                    return

    def log(self, tx: AthleteTransaction, seqs: list[int], reason: str) -> AgentLogEntry:
        entry = tx.chain.name_erased(seqs, reason, about=tx.today)
        self.notes["entry"] = entry.pk
        # At once, because these are the ones that a model may be about to word.
        tx.chain.delete_content(_named_by(entry)[-SLICE:])
        return entry

    def delete_content(self) -> None:
        if not self.is_logged:
            return
        entries = AgentLogEntry.objects.filter(chain_id=self.athlete.chain_id)
        left = set(entries.filter(stored__isnull=False).values_list("seq", flat=True))
        seqs = [seq for seq in _named_by(entries.get(pk=self.notes["entry"])) if seq in left]
        for start in range(0, len(seqs), SLICE):
            with self.tx() as tx:
                tx.chain.delete_content(seqs[start : start + SLICE])

    @contextmanager
    def tx(self) -> Iterator[AthleteTransaction]:
        with self.pace, atomic_for(self.athlete, self.origin) as tx:
            yield tx
            if self.attempt and self.notes:
                job = self.attempt.job
                Job.objects.filter(pk=job.pk).update(payload=job.payload)
                self.attempt.on_slice()


def _named_by(erasure: AgentLogEntry) -> list[int]:
    return list(read(erasure, OWNER).outcome["erased"])
