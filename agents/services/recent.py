"""The activities that a poll finds."""

import datetime as dt
from dataclasses import replace
from typing import Any

from agentlog.content import Fact, Origin, quoting, statement
from agentlog.kinds import Kind
from agents.phrases import counted, day_name
from agents.services.history import History
from agents.services.slices import Slice, caveats
from athletes import connections
from athletes.jobs import JobKind
from athletes.models import Connection
from athletes.transactions import AthleteTransaction, atomic_for

# A head unit may not be synced until the holiday is over.
LOOK_BACK = dt.timedelta(30)


def fetch(history: History, connection: Connection, origin: Origin) -> None:
    """It leaves the days before the athlete connected to `history`, and sets that going."""
    not_before = history.keep_going(connection, origin)
    today = connection.athlete.day_at(origin.now)
    reached = dt.date.fromisoformat(connection.cursor.get("activities_until", str(today)))
    found = history.slices(connection, origin)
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
            connections.sync_soon(connection, "more", history.after_pause(origin))
    if found.problem:
        raise found.problem


def _log(tx: AthleteTransaction, found: Slice[Any]) -> None:
    activities = list({each.activity.pk: each.activity for each in found.stored}.values())
    newest, connection = activities[0], found.connection
    count = counted(len(activities), "activity", "activities")
    seen = tuple(
        Fact(
            f"Load of “{each.title}”, {day_name(each.date)}",
            None if each.load is None else f"{each.load:.0f}",
            # How a load was worked out may quote heart rates.
            note=each.load_method,
            biometric=True,
            sources=(connection.source,),
        )
        for each in activities
    )
    outcome = {"service": connection.service, "activities": len(activities)}
    summary = f"Fetched {count} from {connection.label}."
    content = statement(summary, *caveats(found.tally), seen=seen, outcome=outcome)
    if len(activities) == 1:
        verb = "Fetched" if found.stored[0].effect == "added" else "Updated"
        named = f"{verb} “{newest.title}” of {day_name(newest.date)} from {connection.label}."
        content = replace(content, summary=quoting(connection.source, named))
    tx.queue(JobKind.INPUTS_CHANGED, tx.log(Kind.ACTIVITY, content))
