"""Leaving the calendar as it was found, when the athlete disconnects."""

from contextlib import suppress

from agentlog.content import Origin
from agents.services.google import following, log_entries, survey, writing
from agents.services.google.client import Overtaken
from agents.services.google.sync_run import SyncRun
from athletes import connections
from athletes.models import Connection

# To restore a block, to let it go, and once more in case the athlete edits it meanwhile.
ROUNDS = 3


def take_back(connection: Connection, origin: Origin) -> None:
    """Events that are past stay: they are the athlete's diary."""
    # From here on a missing event is no reason to cancel its workout.
    connections.remember(connection, watching_since=survey.NEVER.isoformat())
    sync = SyncRun(connection, origin)
    ahead = sync.athlete.calendar_events.filter(workout__date__gte=sync.today)
    for workout_id in list(ahead.exclude(event_id="").values_list("workout_id", flat=True)):
        following.read_event(sync, workout_id, afresh=True)
        for _ in range(ROUNDS):
            if (link := sync.link(workout_id)).event_id:
                with suppress(Overtaken):
                    writing.release(sync, link)
                following.read_event(sync, workout_id, afresh=True)
    log_entries.record_writes(connection.athlete, origin)
