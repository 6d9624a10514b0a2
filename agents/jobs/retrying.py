"""Giving a job that gave up a fresh set of attempts, at an operator's request."""

from functools import partial

from django.db import transaction
from django.db.models import F

from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from agents.jobs import handlers
from agents.models import Run
from athletes import dispatch
from athletes.models import Job
from athletes.transactions import Refused, atomic_for


def retry(job: Job, origin: Origin) -> None:
    if reason := handlers.HANDLERS[job.kind].why_no_retry:
        raise Refused(reason)
    with atomic_for(job.athlete, origin) as tx:
        failed = Job.objects.filter(pk=job.pk, state=Job.State.FAILED)
        afresh = {"attempts": 0, "error": "", "outage_since": None}
        if not failed.update(state=Job.State.OPEN, due_at=tx.now, **afresh):
            raise Refused("That job has already been retried.")
        # Giving up finished the run. Like one whose inputs have changed, it now decides afresh.
        Run.objects.filter(job=job).update(finished=False, iteration=F("iteration") + 1)
        summary = f"An operator asked for another try at {handlers.describe(job)}."
        tx.log(Kind.JOB, statement(summary, outcome={"job": job.kind}))
        transaction.on_commit(partial(dispatch.wake, job.athlete_id, job.lane))
