import datetime as dt
import time
from argparse import ArgumentParser, Namespace

from django.core.management.base import CommandError
from django.db.models import Q
from django.utils import timezone

from agentlog.models import AgentLogEntry, Chain
from agents.jobs import worker
from athletes import jobs
from athletes.jobs import JobKind
from athletes.models import Athlete, Job, Lane
from ops.management import base, documents
from ops.management.tables import table

PATIENCE_SECONDS = 180


class Command(base.Command):
    help = "Run a graph now: the audit, the morning call, a re-check or the weekly plan."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("graph", choices=["audit", "morning", "recheck", "weekly"])

    def run(self, options: Namespace) -> None:
        athlete = base.find_athlete(options.name)
        if not athlete.onboarded_at:
            raise CommandError(f"{athlete.username} has not finished setting up their account.")
        base.run_waiting(athlete, JobKind.THRESHOLDS_CHANGED)
        length = Chain.objects.get(pk=athlete.chain_id).length
        _see_through(_queue(athlete, options.graph))

        since = documents.entries(athlete, AgentLogEntry.objects.filter(seq__gt=length))
        written = [entry for entry in since if entry["detail"]["surface"] == "command"]
        written = [entry for entry in written if entry["detail"]["actor"]["role"] == "agent"]
        base.run_waiting(athlete, JobKind.NOTIFY)
        base.run_waiting(athlete, JobKind.DELIVER)
        nothing = ["Nothing has changed since the last run, so nothing was written."]
        self.emit(written, table(written) if written else nothing)


def _queue(athlete: Athlete, graph: str) -> Job:
    now, is_audit = timezone.now(), graph == "audit"
    return jobs.enqueue_afresh(
        athlete,
        JobKind.MORNING if graph == "recheck" else JobKind(graph),
        cause="command",
        due_at=now,
        day=(athlete.day_at(now) + dt.timedelta(1 if is_audit else 0)).isoformat(),
        graph=graph,
    )


def _see_through(job: Job) -> None:
    """A running scheduler may hold the athlete's lease, or take the job itself."""
    ours_or_interrupted = Q(pk=job.pk) | Q(run__finished=False)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        worker.work(job.athlete_id, Lane.DECIDING, only=ours_or_interrupted)
        job.refresh_from_db()
        if job.state == Job.State.DONE:
            return
        if job.error:
            raise CommandError(f"The run failed ({job.error}). The scheduler will try again.")
        time.sleep(0.2)
    raise CommandError("Another worker is busy with this athlete. The run is queued behind it.")
