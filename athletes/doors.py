"""What every change to an athlete's data goes through."""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from agentlog.content import Content, Origin
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.writing import LockedChain, locked
from athletes import jobs
from athletes.models import Athlete


class Refused(Exception):
    """A door would not make the change. The message says why, for the person who asked."""


@dataclass(frozen=True)
class Door:
    """One open transaction: the change, its entry and what follows it commit together."""

    athlete: Athlete
    origin: Origin
    chain: LockedChain

    @property
    def now(self) -> dt.datetime:
        return self.origin.now

    @property
    def today(self) -> dt.date:
        return self.athlete.day_at(self.now)

    def log(
        self, kind: Kind, content: Content, *, about: dt.date | None = None, key: str | None = None
    ) -> AgentLogEntry:
        return self.chain.append(kind, content, about=about or self.today, key=key)

    def queue(self, kind: jobs.JobKind, entry: AgentLogEntry, **payload: Any) -> None:
        """Queue what follows from an entry, once."""
        jobs.enqueue(
            self.athlete, kind, key=str(entry.seq), cause=entry.kind, due_at=self.now, **payload
        )

    def reschedule(self) -> None:
        """Have the next tick work out afresh when this athlete's calls are due."""
        if self.athlete.onboarded_at:
            self.athlete.next_tick_at = self.now
            self.athlete.save(update_fields=["next_tick_at"])


@contextmanager
def open_door(athlete: Athlete, origin: Origin) -> Iterator[Door]:
    with locked(athlete.chain_id, origin) as chain:
        # Whatever the caller loaded may have changed while it waited for the lock.
        athlete.refresh_from_db()
        yield Door(athlete, origin, chain)
