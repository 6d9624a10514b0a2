"""Running an athlete's due jobs. Celery workers, threads and commands all come through here."""

import datetime as dt
import logging
import random
from collections.abc import Callable
from contextlib import nullcontext

from django.db.models import Q, QuerySet
from django.utils import timezone

from agentlog.content import AGENT, Origin, statement
from agentlog.kinds import Kind
from agents.jobs import leases
from agents.jobs.handlers import HANDLERS, describe
from athletes import dispatch, incidents
from athletes.clients.errors import ServiceError, Unavailable
from athletes.models import Job, Lane
from athletes.transactions import atomic_for
from config import logs, tracing
from config.queries import compiled

logger = logging.getLogger(__name__)

# The only retries there are: Celery and the graphs make none of their own.
RETRY_DELAYS = tuple(dt.timedelta(minutes=minutes) for minutes in (0.5, 2, 8, 30))
MAX_ATTEMPTS = len(RETRY_DELAYS) + 1
LONG_OUTAGE_DELAY = dt.timedelta(minutes=15)
# A job outlasts more of what is not its own fault: a dead worker, which leaves no error, or a
# database that is down or full.
MAX_UNLUCKY_ATTEMPTS = 20
MISHAPS = ("", "OperationalError", "InterfaceError", "AdminShutdown", "DiskFull", "PoolTimeout")
LONG_OUTAGE = "The service could not be reached for as long as this was of use."
SEE_THE_LOG = "Whoever hosts this site can find the cause in the server’s log."


def work(
    athlete_id: int,
    lane: str,
    clock: Callable[[], dt.datetime] = timezone.now,
    only: Q | None = None,
) -> None:
    """Returns at once if another worker has this athlete's lane."""

    def first_due() -> Job | None:
        return next(iter(_first_due(athlete_id, lane, clock(), only=only)), None)

    holder = leases.new_holder()
    # Looking again after each release catches a job whose wake-up found the lease taken.
    while (job := first_due()) and leases.hold(athlete_id, lane, holder, clock()):
        # A run's entries belong in one message, so its sender need not be woken before the end.
        with dispatch.afterwards() if lane == Lane.DECIDING else nullcontext():
            try:
                # Another worker may have been in the middle of it when it was read.
                if job := first_due() if job.attempts else job:
                    with logs.within(job_id=job.pk):
                        _attempt(job, clock())
            finally:
                leases.release(athlete_id, lane, holder)


@compiled
def _first_due(athlete_id: int, lane: str, now: dt.datetime, *, only: Q | None) -> QuerySet[Job]:
    jobs = Job.objects.filter(only or Q(), athlete=athlete_id, lane=lane, state=Job.State.OPEN)
    return jobs.filter(due_at__lte=now).select_related("athlete__chain", "run").order_by("pk")[:1]


def _attempt(job: Job, now: dt.datetime) -> None:
    origin = Origin(AGENT, "command" if job.cause == "command" else "scheduler", now)
    if not _may_go_on(job, now):
        _give_up(job, origin)
        return
    # Counted first, so that a job which kills its worker cannot do so for ever.
    as_read = Job.objects.filter(pk=job.pk, state=Job.State.OPEN, attempts=job.attempts)
    job.attempts += 1
    if not as_read.update(attempts=job.attempts):
        # Another worker got to it before the lease was taken.
        return
    try:
        with tracing.span(f"job {job.kind}", job_id=job.pk, attempt=job.attempts):
            _run(job, origin)
        _drop_unfinished_run(job)
    except ServiceError as problem:
        logger.warning("Job %s (%s), attempt %s: %s", job.pk, job.kind, job.attempts, problem)
        _update(job, error=type(problem).__name__, outage_since=job.outage_since or now)
        if isinstance(problem, Unavailable) and _may_go_on(job, now):
            _update(job, due_at=now + _backoff(job.attempts, problem.retry_after))
        else:
            _give_up(job, origin, str(problem))
    except Exception as problem:
        logger.exception("Job %s (%s) failed on attempt %s", job.pk, job.kind, job.attempts)
        _update(job, error=type(problem).__name__[:100])
        if _may_go_on(job, now):
            _update(job, due_at=now + RETRY_DELAYS[min(job.attempts, len(RETRY_DELAYS)) - 1])
    else:
        _update(job, state=Job.State.DONE, error="")


def _run(job: Job, origin: Origin) -> None:
    if (handler := HANDLERS[job.kind]).coalesces:
        waiting = job.athlete.jobs.filter(kind=job.kind, state=Job.State.OPEN, attempts=0)
        waiting.filter(payload=job.payload).update(state=Job.State.DONE)
    handler.run(job, origin)


def _may_go_on(job: Job, now: dt.datetime) -> bool:
    of_use_for = HANDLERS[job.kind].of_use_for
    if of_use_for and job.outage_since and _is_waiting_out_an_outage(job):
        return now - job.outage_since < of_use_for
    return job.attempts < (MAX_UNLUCKY_ATTEMPTS if job.error in MISHAPS else MAX_ATTEMPTS)


def _is_waiting_out_an_outage(job: Job) -> bool:
    return bool(job.outage_since) and job.error in (Unavailable.__name__, *MISHAPS)


def _backoff(attempts: int, asked_for: dt.timedelta | None) -> dt.timedelta:
    """With jitter, or every job that one outage stopped would come back in the same second."""
    delay = RETRY_DELAYS[attempts - 1] if attempts < MAX_ATTEMPTS else LONG_OUTAGE_DELAY
    return max(delay / 2, asked_for or dt.timedelta()) + delay / 2 * random.random()


def _give_up(job: Job, origin: Origin, cause: str = "") -> None:
    handler = HANDLERS[job.kind]
    # First, because nothing comes back to a job once it is marked as failed.
    _drop_checkpoints(job)
    with atomic_for(job.athlete, origin) as tx:
        _update(job, state=Job.State.FAILED)
        attempts = f" after {job.attempts} attempts" if job.attempts > 1 else ""
        content = statement(
            f"Gave up on {describe(job)}{attempts}.",
            cause or (LONG_OUTAGE if _is_waiting_out_an_outage(job) else SEE_THE_LOG),
            outcome={"job": job.kind},
        )
        sort = f"{job.kind}:{job.payload.get('service', '')}"
        # A job that an operator has retried has a new due time, and can give up again.
        this_time = f"{job.pk}:{job.due_at.timestamp()}"
        subject = f"{sort}:{tx.today}" if handler.is_poll else this_time
        tx.log(Kind.JOB, content, key=f"gave-up:{subject}")
        summary = f"A job gave up: {job.title} ({job.error or 'its worker died'})."
        incidents.report(incidents.Kind.JOBS, sort, summary, tx.now)
    _drop_unfinished_run(job)
    if handler.abandon:
        handler.abandon(job, origin)


def _drop_unfinished_run(job: Job) -> None:
    if (run := getattr(job, "run", None)) and not run.finished:
        from agents.graphs.runner import finish

        finish(run)


def _drop_checkpoints(job: Job) -> None:
    if run := getattr(job, "run", None):
        from agents.graphs.runner import forget_place

        forget_place(run)


def _update(job: Job, **values: object) -> None:
    Job.objects.filter(pk=job.pk).update(**values)
    for name, value in values.items():
        setattr(job, name, value)
