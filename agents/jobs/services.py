"""The jobs that keep Soigneur and an athlete's outside services in step."""

from agentlog.content import Origin
from agents.jobs import schedule
from agents.routines import searching
from agents.services import history
from agents.services.catalogue import INTEGRATIONS, SERVICES
from agents.services.intervals import sending
from agents.services.intervals.service import Intervals
from athletes import connections
from athletes.models import Job


def plan_changed(job: Job, origin: Origin) -> None:
    for service in SERVICES:
        service.plan_changed(job.athlete, job.kind, origin.now)


def sync(job: Job, origin: Origin) -> None:
    if connection := connections.working(job.athlete, job.payload["service"]):
        INTEGRATIONS[connection.service].sync(job, connection, origin)


def backfill(job: Job, origin: Origin) -> None:
    if not (connection := connections.working(job.athlete, job.payload.get("service", ""))):
        return
    service = INTEGRATIONS[connection.service]
    if service.backfill_gives_way and (until := schedule.quiet_until(job.athlete, origin.now)):
        history.queue(connection, until)
        return
    with connections.using(connection, origin, is_sync=False):
        service.backfill(connection, origin)


def send_workouts(job: Job, origin: Origin) -> None:
    if connection := connections.working(job.athlete, Intervals.key):
        with connections.using(connection, origin, is_sync=False):
            sending.send_workouts(connection, origin)


def find_routines(job: Job, origin: Origin) -> None:
    searching.find_routines(job.athlete, origin)
