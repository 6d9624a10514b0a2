"""What every change to an athlete's data goes through."""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from agentlog.content import Content, Origin
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.writing import LockedChain, locked
from athletes import jobs
from athletes.models import Athlete, SwitchChange

# So that code which is about to use the network can check that it holds no lock.
IS_OPEN = ContextVar("transaction_is_open", default=False)


class Refused(Exception):
    """The change was not made. The message says why, for the person who asked."""


@dataclass(frozen=True)
class AthleteTransaction:
    """The change, its entry and what follows it commit together."""

    athlete: Athlete
    origin: Origin
    chain: LockedChain
    enqueued: set[jobs.JobKind] = field(default_factory=set)

    @property
    def now(self) -> dt.datetime:
        return self.origin.now

    @property
    def today(self) -> dt.date:
        return self.athlete.day_at(self.now)

    @cached_property
    def switched(self) -> dict[str, str]:
        """Read once, so that one change is made under one state of the operator's switches."""
        return SwitchChange.current_states()

    def log(
        self, kind: Kind, content: Content, *, about: dt.date | None = None, key: str | None = None
    ) -> AgentLogEntry:
        return self.chain.append(kind, content, about=about or self.today, key=key)

    def queue(self, kind: jobs.JobKind, entry: AgentLogEntry, **payload: Any) -> None:
        """Queue what follows from an entry, once."""
        jobs.enqueue(
            self.athlete, kind, key=str(entry.seq), cause=entry.kind, due_at=self.now, **payload
        )

    def notify(self, entry: AgentLogEntry) -> None:
        """Have a message about an entry sent to the athlete, once."""
        self.queue(jobs.JobKind.NOTIFY, entry, seq=entry.seq)

    def enqueue_once(self, fact: jobs.JobKind) -> None:
        """Queue a fact that has no entry of its own, however often this repeats it."""
        if fact not in self.enqueued:
            self.enqueued.add(fact)
            jobs.enqueue_afresh(self.athlete, fact, cause=self.origin.surface, due_at=self.now)

    def reset_next_tick(self) -> None:
        """Have the next tick work out afresh when this athlete's calls are due."""
        if self.athlete.onboarded_at:
            self.athlete.next_tick_at = self.now
            self.athlete.save(update_fields=["next_tick_at"])


@contextmanager
def atomic_for(
    athlete: Athlete, origin: Origin, *, only_logs: bool = False
) -> Iterator[AthleteTransaction]:
    """Reads the athlete again, and with them a new `athlete.chain`.

    One that `only_logs` keeps both, unless something has been logged since they were read.
    """
    with locked(athlete.chain_id, origin, athlete.chain if only_logs else None) as chain:
        if not chain.row:
            # Whatever the caller loaded may have changed while it waited for the lock.
            athlete.refresh_from_db(from_queryset=Athlete.objects.select_related("chain"))
            chain.row = athlete.chain
        outer = IS_OPEN.set(True)
        try:
            yield AthleteTransaction(athlete, origin, chain)
        finally:
            IS_OPEN.reset(outer)
