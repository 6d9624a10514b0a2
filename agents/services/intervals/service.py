import datetime as dt
from collections.abc import Callable

from django.utils import timezone

from agentlog.content import OPERATOR, Origin
from agents.phrases import counted
from agents.services import history, recent
from agents.services.base import LEFT_BEHIND, Integration
from agents.services.intervals import (
    client,
    forms,
    log_entries,
    planned,
    sending,
    thresholds,
    wellness,
)
from agents.services.intervals.activities import HISTORY
from athletes import connections, jobs, switches
from athletes.models import Athlete, Connection
from training.dates import WEEK


class Intervals(Integration):
    key = "intervals"
    label = "intervals.icu"
    source_name = "intervals.icu account"
    purpose = "Activities in and workouts out, for Garmin, Wahoo and Zwift."
    policy = "activities and wellness are read, and workouts are sent if you choose."
    disconnect_warning = (
        "The workouts that were sent are taken back, and the key is forgotten. "
        "It works until you make a new one in intervals.icu."
    )
    delete_warning = (
        "Its activities and wellness data are deleted, with your notes on those activities, and "
        "the log’s entries that quote them are erased. Thresholds and planned workouts stay."
    )
    key_form = forms.KeyForm
    identify = staticmethod(client.identify)
    options_form = forms.OptionsForm
    poll_every = dt.timedelta(minutes=15)
    gives_wellness = gives_activities = takes_workouts = True

    def check(self, connection: Connection) -> str:
        origin = Origin(OPERATOR, "command", timezone.now())
        today = connection.athlete.day_at(origin.now)
        listed = client.Client(connection, origin).activities(today - WEEK, today)
        return f"It lists {counted(len(listed), 'activity', 'activities')} in the last week."

    def fetch(self, connection: Connection, origin: Origin) -> None:
        # What the morning call waits for comes first.
        wellness.fetch(connection, origin)
        if connection.options.get("read_thresholds"):
            thresholds.fetch(connection, origin)
        recent.fetch(HISTORY, connection, origin)
        if connection.options.get("read_plan"):
            planned.fetch(connection, origin)
        # Days come into range, and devices report failures, with no change to the plan.
        sending.send_workouts(connection, origin)

    def backfill(self, connection: Connection, origin: Origin) -> None:
        HISTORY.fetch_slice(connection, origin)

    def progress(self, connection: Connection) -> str:
        return history.so_far(connection)

    def plan_changed(self, athlete: Athlete, cause: str, now: dt.datetime) -> None:
        if connections.working(athlete, self.key):
            jobs.enqueue_afresh(athlete, jobs.JobKind.SEND_WORKOUTS, cause=cause, due_at=now)

    def problem(self, connection: Connection) -> str:
        return connection.problem or log_entries.what_is_unsent(connection)

    def take_back(self, connection: Connection, origin: Origin) -> str:
        HISTORY.close(connection, origin)
        if not switches.SENDING_WORKOUTS.is_on:
            return f"{LEFT_BEHIND} {switches.SENDING_WORKOUTS.why_not}"
        sending.take_back(connection, origin)
        return ""

    def erase(self, athlete: Athlete, delete: Callable[..., None]) -> None:
        # While the connection is closing, its events are still to be taken back.
        delete(
            athlete.remote_workouts.all(),
            lambda some: connections.find(athlete, self.key) or some.delete(),
        )
