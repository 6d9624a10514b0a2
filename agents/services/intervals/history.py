"""The year before an athlete connected. Each slice is a job, so other work goes in between."""

import datetime as dt
from collections import Counter

from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from agents.phrases import counted
from agents.services.intervals.arrivals import Slice, caveats
from athletes import connections, jobs
from athletes.jobs import JobKind
from athletes.models import Connection, Job
from athletes.transactions import AthleteTransaction, atomic_for
from training.dates import DAY

YEAR = dt.timedelta(365)
# The list has no pages, so it is asked for in windows.
WINDOW = dt.timedelta(122)


def keep_going(connection: Connection, origin: Origin) -> dt.date:
    """Begin it, or take it up after an outage. Returns the first day that is left to the polls."""
    with atomic_for(connection.athlete, origin) as tx:
        if "history" not in connection.cursor:
            begun = {"before": str(tx.today), "at": str(tx.today - DAY), "tally": {}}
            connections.remember(connection, history=begun, activities_until=str(tx.today))
        if not (progress := connection.cursor["history"]):
            return tx.today - YEAR
        if not tx.athlete.jobs.filter(kind=JobKind.BACKFILL, state=Job.State.OPEN).exists():
            _queue(tx)
        return dt.date.fromisoformat(progress["before"])


def fetch_slice(connection: Connection, origin: Origin) -> None:
    """Newest first, since the last weeks matter most to today's call."""
    if not (progress := connection.cursor.get("history")):
        return
    oldest = dt.date.fromisoformat(progress["before"]) - YEAR
    last = dt.date.fromisoformat(progress["at"])
    first, found = max(last - WINDOW, oldest), Slice(connection, origin)
    found.fetch(first, last)
    with atomic_for(connection.athlete, origin) as tx:
        if not connections.working(tx.athlete, connection.service):
            return
        found.store(tx)
        at = last if found.has_more else first - DAY
        tally = Counter(progress["tally"]) + found.tally
        connections.remember(connection, history=progress | {"at": str(at), "tally": dict(tally)})
        if at < oldest:
            close(connection, origin, is_complete=True)
        elif not found.problem:
            _queue(tx)
    if found.problem:
        raise found.problem


def close(connection: Connection, origin: Origin, *, is_complete: bool = False) -> None:
    """Write the one entry for all that it stored."""
    if not (progress := connection.cursor.get("history")):
        return
    with atomic_for(connection.athlete, origin) as tx:
        connections.remember(connection, history=None)
        tally = Counter(progress["tally"])
        count = counted(tally["activities"], "activity", "activities")
        span = "of the past year" if is_complete else "before you disconnected"
        outcome = {"service": connection.service, "activities": tally["activities"]}
        summary = f"Fetched {count} {span} from intervals.icu."
        entry = tx.log(Kind.IMPORT, statement(summary, *caveats(tally), outcome=outcome))
        if tally:
            tx.queue(JobKind.INPUTS_CHANGED, entry)


def _queue(tx: AthleteTransaction) -> None:
    jobs.enqueue_afresh(tx.athlete, JobKind.BACKFILL, cause="connected", due_at=tx.now)
