"""The jobs that import, score, check or delete an athlete's data."""

from django.utils import timezone

from agentlog import verify
from agentlog.content import Actor, Origin
from agents.ability import levels
from agents.account import retention, service_data
from agents.account.erasures import Attempt
from agents.imports import lifecycle, undoing
from agents.jobs import leases
from agents.planning import own_workouts
from agents.services.catalogue import INTEGRATIONS
from athletes import incidents
from athletes.models import Job
from training import rescoring


def import_uploads(job: Job, origin: Origin) -> None:
    batch = job.athlete.imports.get(pk=job.key)
    by_athlete = Origin(
        Actor("athlete", job.athlete_id), "api" if batch.token else "web", origin.now
    )
    lifecycle.import_uploads(batch, by_athlete, lambda _: leases.extend(job, timezone.now()))


def close_import(job: Job, origin: Origin) -> None:
    lifecycle.close_import(job.athlete, int(job.key), origin, interrupted=True)


def undo_import(job: Job, origin: Origin) -> None:
    batch, asked = job.athlete.imports.get(pk=job.payload["batch"]), undoing.origin_of(job, origin)
    undoing.go_on(batch, asked, on_slice=_attempt(job).on_slice)


def rescore(job: Job, origin: Origin) -> None:
    rescoring.rescore(job, origin, _attempt(job).on_slice)
    own_workouts.follow_thresholds(job.athlete, origin, _attempt(job).on_slice)
    levels.follow(job.athlete, origin)


def check_log(job: Job, origin: Origin) -> None:
    if verify.check_what_is_new(job.athlete.chain, origin.now).problem:
        summary = "An athlete’s Agent Log is not as it was written. Run verify_log."
        incidents.report(incidents.Kind.CHAIN, "", summary, origin.now)


def delete_what_is_old(job: Job, origin: Origin) -> None:
    retention.delete_what_is_old(job.athlete, origin, _attempt(job))


def delete_wellness(job: Job, origin: Origin) -> None:
    retention.delete_wellness(job.athlete, origin, _attempt(job))


def delete_data(job: Job, origin: Origin) -> None:
    service_data.erase(job.athlete, INTEGRATIONS[job.payload["service"]], origin, _attempt(job))


def _attempt(job: Job) -> Attempt:
    return Attempt(job, lambda: leases.extend(job, timezone.now()))
