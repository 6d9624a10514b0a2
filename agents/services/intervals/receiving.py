"""One poll of intervals.icu."""

from agentlog.content import Origin
from agents.services.intervals import activities, history, planned, sending, thresholds, wellness
from athletes.models import Connection


def sync(connection: Connection, origin: Origin) -> None:
    # What the morning call waits for comes first.
    wellness.fetch(connection, origin)
    if connection.options.get("read_thresholds"):
        thresholds.fetch(connection, origin)
    activities.fetch_recent(connection, origin, history.keep_going(connection, origin))
    if connection.options.get("read_plan"):
        planned.fetch(connection, origin)
    # Days come into range, and devices report failures, with no change to the plan.
    sending.send_workouts(connection, origin)
