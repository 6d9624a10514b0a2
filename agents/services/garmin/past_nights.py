"""The nights before those that a poll reads, four weeks to a job, once the activities are in."""

import datetime as dt

from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from agents.phrases import counted
from agents.services import history, nights
from agents.services.garmin.activities import HISTORY
from agents.services.garmin.client import Client
from agents.services.garmin.wellness import WINDOW, days_of
from athletes import connections
from athletes.consent import has_consent
from athletes.models import Connection, Purpose
from athletes.transactions import atomic_for
from training.dates import DAY, with_year
from training.models import Recording

# Nothing says when an account began. It is taken to, this long before its oldest night or activity.
LONGEST_GAP = dt.timedelta(365)


def keep_going(connection: Connection, origin: Origin) -> None:
    """Begin it, or take it up after an outage or once there is consent."""
    with atomic_for(connection.athlete, origin) as tx:
        if "past_nights" not in connection.cursor and "nights_until" in connection.cursor:
            at = str(tx.today - nights.BACKFILL - DAY)
            connections.remember(connection, past_nights={"at": at, "oldest": at, "days": 0})
        if is_due(connection):
            history.take_up(tx, connection)


def is_due(connection: Connection) -> bool:
    is_begun = bool(connection.cursor.get("past_nights"))
    return is_begun and has_consent(connection.athlete, Purpose.BIOMETRICS)


def fetch_slice(connection: Connection, origin: Origin) -> None:
    progress, client = connection.cursor["past_nights"], Client(connection, origin)
    last, earliest = dt.date.fromisoformat(progress["at"]), _earliest(connection, origin)
    first = max(last - WINDOW + DAY, earliest)
    sleeps, request_id = client.sleeps(first, last) if first <= last else ([], "")
    slept = [sleep.date for sleep in sleeps if sleep.seconds]
    # With no night, the other two lists have nothing that a baseline reads.
    found = list(days_of(client, first, last, sleeps, request_id)) if slept else []
    with atomic_for(connection.athlete, origin) as tx:
        if not (connections.working(tx.athlete, connection.service) and is_due(connection)):
            return
        days = progress["days"] + nights.store_quietly(tx, connection, found)
        oldest = str(min(slept, default=progress["oldest"]))
        reached = {"at": str(first - DAY), "oldest": oldest, "days": days}
        connections.remember(connection, past_nights=reached)
        if first > _earliest(connection, origin):
            HISTORY.queue_next(connection, origin)
        else:
            close(connection, origin)


def close(connection: Connection, origin: Origin) -> None:
    """Write the one entry for all that it stored."""
    if not (progress := connection.cursor.get("past_nights")):
        return
    with atomic_for(connection.athlete, origin) as tx:
        connections.remember(connection, past_nights=None)
        if days := progress["days"]:
            summary = f"Fetched wellness data for {counted(days, 'earlier day')} from Garmin."
            outcome = {"service": connection.service, "days": days}
            tx.log(Kind.SYNC, statement(summary, outcome=outcome))


def so_far(connection: Connection) -> str:
    if not is_due(connection):
        return ""
    at = dt.date.fromisoformat(connection.cursor["past_nights"]["at"])
    return f"Your activities are in. Fetching older nights, back to {with_year(at + DAY)} so far."


def _earliest(connection: Connection, origin: Origin) -> dt.date:
    athlete = connection.athlete
    recorded = Recording.objects.filter(activity__athlete=athlete, source=connection.source)
    night = dt.date.fromisoformat(connection.cursor["past_nights"]["oldest"])
    began = min([night, *recorded.order_by("date").values_list("date", flat=True)[:1]])
    if not athlete.retention_days:
        return began - LONGEST_GAP
    # Older ones would be deleted by morning.
    first_kept = athlete.day_at(origin.now) - dt.timedelta(athlete.retention_days)
    return max(began - LONGEST_GAP, first_kept)
