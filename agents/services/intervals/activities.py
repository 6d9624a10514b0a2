"""The activities that a poll finds."""

import datetime as dt

from agentlog.content import Fact, Origin, statement
from agentlog.kinds import Kind
from agents.phrases import day_name
from agents.services.intervals.arrivals import Slice, caveats
from athletes import connections
from athletes.jobs import JobKind
from athletes.models import Connection
from athletes.transactions import AthleteTransaction, atomic_for

# A head unit may not be synced until the holiday is over.
LOOK_BACK = dt.timedelta(30)


def fetch_recent(connection: Connection, origin: Origin, not_before: dt.date) -> None:
    today = connection.athlete.day_at(origin.now)
    reached = dt.date.fromisoformat(connection.cursor.get("activities_until", str(today)))
    found = Slice(connection, origin)
    # Tomorrow too: the athlete may be travelling east of their time zone.
    found.fetch(max(reached - LOOK_BACK, not_before), today + dt.timedelta(1))
    with atomic_for(connection.athlete, origin) as tx:
        if not connections.working(tx.athlete, connection.service):
            return
        found.store(tx)
        if found.stored:
            _log(tx, found)
        if not found.has_more:
            connections.remember(connection, activities_until=str(today))
        elif not found.problem:
            connections.sync_soon(connection, "more", tx.now)
    if found.problem:
        raise found.problem


def _log(tx: AthleteTransaction, found: Slice) -> None:
    activities = list({each.activity.pk: each.activity for each in found.stored}.values())
    newest = activities[0]
    summary = f"Fetched {len(activities)} activities from intervals.icu."
    if len(activities) == 1:
        verb = "Fetched" if found.stored[0].effect == "added" else "Updated"
        summary = f"{verb} “{newest.title}” of {day_name(newest.date)} from intervals.icu."
    seen = tuple(
        Fact(
            f"Load of “{each.title}”, {day_name(each.date)}",
            None if each.load is None else f"{each.load:.0f}",
            # How a load was worked out may quote heart rates.
            note=each.load_method,
            biometric=True,
            sources=(found.connection.source,),
        )
        for each in activities
    )
    outcome = {"service": found.connection.service, "activities": len(activities)}
    content = statement(summary, *caveats(found.tally), seen=seen, outcome=outcome)
    tx.queue(JobKind.INPUTS_CHANGED, tx.log(Kind.ACTIVITY, content))
