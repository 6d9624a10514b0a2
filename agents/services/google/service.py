"""LangGraph and Google's client are slow to import, so only a job imports what uses them."""

import datetime as dt
from collections.abc import Callable

from django.db.models import QuerySet
from django.utils import timezone

from agentlog.content import Origin
from agents.models import CalendarEvent
from agents.phrases import counted
from agents.planning.rules.free_slots import Span
from agents.services.base import LEFT_BEHIND, Integration
from agents.services.google.forms import OptionsForm
from agents.services.google.sign_in import PROVIDER
from athletes import connections, switches
from athletes.clients.errors import ServiceError, Unavailable
from athletes.consent import has_consent
from athletes.models import Athlete, Connection, Job, Purpose
from training.dates import WEEK


class Google(Integration):
    key = "google"
    label = source_name = "Google Calendar"
    purpose = "Workouts in your calendar, fitted round your meetings."
    policy = (
        "events are read to find when you are busy, and which are workouts. "
        "With your consent, workouts are written to it."
    )
    disconnect_warning = (
        "Coming workouts leave your calendar, your blocks go back as they were, "
        "and this site’s access is revoked."
    )
    delete_warning = "What the log says about your events is erased."
    site_keys = ("GOOGLE_CLIENT_ID", "GOOGLE_CLIENT_SECRET")
    provider = PROVIDER
    options_form = OptionsForm
    poll_every = dt.timedelta(minutes=10)
    gives_busy_times = takes_workouts = True
    slow_imports = ("agents.services.google.graph",)

    def check(self, connection: Connection) -> str:
        from agents.services.google.client import Calendar

        now = timezone.now()
        events = Calendar(connection).list(Span(now, now + WEEK)).items
        return f"It lists {counted(len(events), 'event')} in the next 7 days."

    def sync(self, job: Job, connection: Connection, origin: Origin) -> None:
        from agents.services.google import graph, log_entries

        try:
            # The graph notes the sync itself, since it can end with a write refused.
            with connections.using(connection, origin, is_sync=False):
                graph.run(job, connection, origin)
        except ServiceError as problem:
            # One blip is not worth a message, but the last retry would come too late for one.
            if job.attempts > 1 or not isinstance(problem, Unavailable) or problem.retry_after:
                log_entries.report_outage(job.athlete, str(problem), origin)
            raise
        finally:
            log_entries.record_writes(job.athlete, origin)

    def plan_changed(self, athlete: Athlete, cause: str, now: dt.datetime) -> None:
        if connection := connections.working(athlete, self.key):
            connections.sync_soon(connection, cause, now)

    def take_back(self, connection: Connection, origin: Origin) -> str:
        if not connection.athlete.calendar_events.exists():
            return ""
        if not has_consent(connection.athlete, Purpose.CALENDAR_WRITES):
            return f"{LEFT_BEHIND} It has no consent to change your calendar."
        if not switches.CALENDAR_WRITES.is_on:
            return f"{LEFT_BEHIND} {switches.CALENDAR_WRITES.why_not}"
        from agents.services.google import release

        release.take_back(connection, origin)
        return ""

    def erase(self, athlete: Athlete, delete: Callable[..., None]) -> None:
        # While the connection is closing, its events are still to be taken back.
        delete(
            athlete.calendar_events.all(),
            lambda some: connections.find(athlete, self.key) or _forget(some),
        )


def _forget(events: QuerySet[CalendarEvent]) -> int:
    for link in events.exclude(event_id=""):
        # Should the athlete connect again, the same id finds an event that was left behind.
        link.let_go(id_is_spent=False)
        link.save()
    return events.update(news=None)
