"""The jobs that keep Soigneur and an athlete's outside services in step."""

from collections.abc import Callable

from django.conf import settings

from agentlog.content import Origin
from agents.routines import searching
from agents.services.intervals import history, receiving, sending
from agents.services.oura import sync as oura
from agents.services.whoop import sync as whoop
from athletes import connections, jobs
from athletes.clients.errors import ServiceError, Unavailable
from athletes.jobs import JobKind
from athletes.models import Connection, Job, Service

FETCH: dict[str, Callable[[Connection, Origin], None]] = {
    Service.OURA: oura.sync,
    Service.WHOOP: whoop.sync,
    Service.INTERVALS: receiving.sync,
}


def plan_changed(job: Job, origin: Origin) -> None:
    """A job for each service, so that one's outage holds up none of the others."""
    athlete = job.athlete
    if calendar := connections.working(athlete, Service.GOOGLE):
        connections.sync_soon(calendar, job.kind, origin.now)
    if connections.working(athlete, Service.INTERVALS):
        jobs.enqueue_afresh(athlete, JobKind.SEND_WORKOUTS, cause=job.kind, due_at=origin.now)
    if settings.SERVICE_KEYS["TAVILY_API_KEY"]:
        jobs.enqueue_afresh(athlete, JobKind.FIND_ROUTINES, cause=job.kind, due_at=origin.now)


def sync(job: Job, origin: Origin) -> None:
    if connection := connections.working(job.athlete, job.payload["service"]):
        if connection.service == Service.GOOGLE:
            _sync_calendar(job, connection, origin)
        else:
            with connections.using(connection, origin):
                FETCH[connection.service](connection, origin)


def backfill(job: Job, origin: Origin) -> None:
    if connection := connections.working(job.athlete, Service.INTERVALS):
        with connections.using(connection, origin, is_sync=False):
            history.fetch_slice(connection, origin)


def send_workouts(job: Job, origin: Origin) -> None:
    if connection := connections.working(job.athlete, Service.INTERVALS):
        with connections.using(connection, origin, is_sync=False):
            sending.send_workouts(connection, origin)


def find_routines(job: Job, origin: Origin) -> None:
    searching.find_routines(job.athlete, origin)


def _sync_calendar(job: Job, connection: Connection, origin: Origin) -> None:
    # LangGraph and Google's client are slow to import, which pages and commands need not pay.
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
