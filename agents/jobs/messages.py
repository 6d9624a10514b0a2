"""The jobs that tell an athlete or a coach something."""

import datetime as dt
import time

from agentlog.content import Origin
from agents.jobs import leases
from agents.notify import coaches, digests, outbox, reminders
from athletes.models import Job, Lane

PAUSE_SECONDS, MOST_PAUSES = 0.1, 200


def notify(job: Job, origin: Origin) -> None:
    _let_the_run_finish(job, origin.now)
    outbox.dispatch(job.athlete, origin)


def deliver(job: Job, origin: Origin) -> None:
    outbox.deliver(job, origin)


def remind(job: Job, origin: Origin) -> None:
    reminders.remind(job.athlete, dt.date.fromisoformat(job.payload["day"]), origin)


def notify_coach(job: Job, origin: Origin) -> None:
    coaches.deliver(job.athlete, job.payload["coach"], job.payload["seq"], origin)


def digest(job: Job, origin: Origin) -> None:
    digests.send(job.athlete, dt.date.fromisoformat(job.key), origin.now)


def _let_the_run_finish(job: Job, now: dt.datetime) -> None:
    """Its first entry wakes this lane, and its later ones belong in the same message."""
    for _ in range(MOST_PAUSES):
        if not leases.is_held(job.athlete_id, Lane.DECIDING, now):
            return
        time.sleep(PAUSE_SECONDS)
