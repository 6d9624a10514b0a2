"""The activities from before an athlete connected.

Each slice is a job that stores its place, so other work goes in between, and a worker that dies
loses one slice's downloads at most.
"""

import datetime as dt
from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.utils import timezone

from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from agents.phrases import counted
from agents.services.slices import Slice, caveats
from athletes import connections, jobs
from athletes.jobs import JobKind
from athletes.models import Connection
from athletes.transactions import AthleteTransaction, atomic_for
from training.dates import DAY, with_year

# Training before this has all but left today's fitness.
BEARS_ON_TODAY = dt.timedelta(120)


@dataclass(frozen=True)
class History:
    slices: type[Slice[Any]]
    # How far back it goes, and that in words, as they read after "Fetched 9 activities".
    reach: dt.timedelta
    in_words: str
    # The most days that one list is asked for.
    window: dt.timedelta
    # Between slices, for a service that would otherwise have no requests left for the polls.
    pause: dt.timedelta = dt.timedelta()

    def keep_going(self, connection: Connection, origin: Origin) -> dt.date:
        """Begin it, or take it up after an outage. Returns the first day left to the polls."""
        with atomic_for(connection.athlete, origin) as tx:
            if "history" not in connection.cursor:
                begun = {"before": str(tx.today), "at": str(tx.today - DAY), "tally": {}}
                connections.remember(connection, history=begun, activities_until=str(tx.today))
            if not (progress := connection.cursor["history"]):
                return tx.today - self.reach
            take_up(tx, connection)
            return dt.date.fromisoformat(progress["before"])

    def fetch_slice(self, connection: Connection, origin: Origin) -> None:
        """Newest first, since the last weeks matter most to today's call."""
        if not (progress := connection.cursor.get("history")):
            return
        before, last = (dt.date.fromisoformat(progress[name]) for name in ("before", "at"))
        first, found = max(last - self.window, before - self.reach), self.slices(connection, origin)
        found.fetch(first, last)
        with atomic_for(connection.athlete, origin) as tx:
            if not connections.working(tx.athlete, connection.service):
                return
            found.store(tx)
            reached = min([last, *(listed.day for listed, _ in found.fetched)])
            at = reached if found.has_more else first - DAY
            tally = Counter(progress["tally"]) + found.tally
            connections.remember(connection, history=progress | {"at": str(at), "tally": tally})
            if at < before - self.reach:
                self.close(connection, origin, is_complete=True)
            elif not found.problem:
                self.queue_next(connection, origin)
            # The rest may take hours, and today's call need not wait for it.
            if self.pause and found.has_more and at < before - BEARS_ON_TODAY <= last:
                changed = JobKind.INPUTS_CHANGED
                jobs.enqueue_afresh(tx.athlete, changed, cause=Kind.IMPORT, due_at=tx.now)
        if found.problem:
            raise found.problem

    def queue_next(self, connection: Connection, origin: Origin) -> None:
        queue(connection, self.after_pause(origin))

    def after_pause(self, origin: Origin) -> dt.datetime:
        # From the slice's end, so that its worker is free for others however long that took.
        return timezone.now() + self.pause if self.pause else origin.now

    def close(self, connection: Connection, origin: Origin, *, is_complete: bool = False) -> None:
        """Write the one entry for all that it stored."""
        if not (progress := connection.cursor.get("history")):
            return
        with atomic_for(connection.athlete, origin) as tx:
            connections.remember(connection, history=None)
            tally = Counter(progress["tally"])
            count = counted(tally["activities"], "activity", "activities")
            span = self.in_words if is_complete else "before you disconnected"
            outcome = {"service": connection.service, "activities": tally["activities"]}
            summary = f"Fetched {count} {span} from {connection.label}."
            entry = tx.log(Kind.IMPORT, statement(summary, *caveats(tally), outcome=outcome))
            if tally:
                tx.queue(JobKind.INPUTS_CHANGED, entry)


def so_far(connection: Connection) -> str:
    if not (progress := connection.cursor.get("history")):
        return ""
    if not (count := progress["tally"].get("activities")):
        return "Fetching your past activities, newest first."
    fetched, at = counted(count, "activity", "activities"), dt.date.fromisoformat(progress["at"])
    return f"Fetching your history: {fetched} so far, back to {with_year(at)}."


def take_up(tx: AthleteTransaction, connection: Connection) -> None:
    if not connections.open_jobs(tx.athlete, JobKind.BACKFILL, connection.service).exists():
        queue(connection, tx.now)


def queue(connection: Connection, due_at: dt.datetime) -> None:
    athlete, service = connection.athlete, connection.service
    jobs.enqueue_afresh(
        athlete, JobKind.BACKFILL, cause="connected", due_at=due_at, service=service
    )
