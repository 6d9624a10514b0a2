"""Undoing an import a slice at a time. What is left to do is all in the database, so anyone can
go on with it: the request, the command, or the job that both queue in case they are cut short."""

from collections.abc import Callable
from itertools import count

from django.db.models import QuerySet

from agentlog.content import Actor, Origin, statement
from agentlog.kinds import Kind
from agents.imports import plan, report
from athletes import jobs
from athletes.jobs import JobKind
from athletes.models import Athlete, Job
from athletes.transactions import AthleteTransaction, Refused, atomic_for
from config.pacing import Pace
from training import own_workouts, plan_templates, restoring, undo
from training.models import Import

# Enough for a few files, so that their page comes back with the work done.
SLICES_IN_A_REQUEST = 6


def begin(athlete: Athlete, import_id: int, origin: Origin) -> Import:
    """Asking again while it is under way changes nothing."""
    with atomic_for(athlete, origin) as tx:
        batch = athlete.imports.get(pk=import_id)
        if batch.undone_at:
            raise Refused("This import has already been undone.")
        if not batch.finished_at:
            raise Refused("This import is still running. Undo it once it has ended.")
        if batch.rows_to_undo is None:
            batch.rows_to_undo = rows_left(batch)
            batch.save(update_fields=["rows_to_undo"])
        if not is_queued(batch):
            asked_by = {"role": origin.actor.role, "id": origin.actor.id}
            jobs.enqueue_afresh(
                athlete,
                JobKind.UNDO_IMPORT,
                cause=origin.surface,
                due_at=tx.now,
                batch=batch.pk,
                asked_by=asked_by,
                surface=origin.surface,
            )
        return batch


def go_on(
    batch: Import,
    origin: Origin,
    most_slices: int | None = None,
    on_slice: Callable[[], None] = lambda: None,
) -> None:
    pace = Pace()
    for _ in count() if most_slices is None else range(most_slices):
        with pace, atomic_for(batch.athlete, origin) as tx:
            if not _take_back_a_slice(tx, batch):
                break
        on_slice()
    if not rows_left(batch):
        _finish(batch, origin)


def origin_of(job: Job, origin: Origin) -> Origin:
    """The entry is in the name of whoever asked."""
    return Origin(Actor(**job.payload["asked_by"]), job.payload["surface"], origin.now)


def rows_left(batch: Import) -> int:
    return batch.steps.count() + batch.recordings.count()


def is_queued(batch: Import) -> bool:
    return _open_jobs(batch).exists()


def _take_back_a_slice(tx: AthleteTransaction, batch: Import) -> bool:
    """Returns whether there was anything left."""
    match batch.steps.order_by("-pk").values_list("table", flat=True).first():
        case "wellnessday":
            undo.take_back_wellness(batch)
        case "workout":
            plan.take_back(tx, batch)
        case "ownworkout":
            own_workouts.take_back(batch)
        case "plantemplate":
            plan_templates.take_back(batch)
        case "recording":
            undo.take_back_corrections(batch)
        case "athlete" | "threshold" | "goal":
            restoring.take_back_account(batch)
            # Behind this job in its lane, so only what stays is scored again.
            tx.enqueue_once(JobKind.THRESHOLDS_CHANGED)
        case _ if batch.recordings.exists():
            undo.take_back_recordings(batch)
        case _:
            return False
    return True


def _finish(batch: Import, origin: Origin) -> None:
    reports = report.reports_of(batch)
    summary = f"Undid the import of {report.stored(reports)}."
    if not any(each.stored.keys() & report.NOUNS for each in reports):
        is_correction = any(each.removed for each in reports)
        what = "a corrected plan" if is_correction else "what was already there"
        summary = f"Undid an import of {what}."
    content = statement(
        summary,
        "What it replaced is back. What was changed since then stays as it is, and so does "
        "whatever another import or a service also brought.",
        outcome={"import": batch.pk},
    )
    with atomic_for(batch.athlete, origin) as tx:
        if tx.athlete.imports.filter(pk=batch.pk, undone_at=None).update(undone_at=tx.now):
            _open_jobs(batch).update(state=Job.State.DONE)
            tx.reset_next_tick()
            tx.queue(JobKind.INPUTS_CHANGED, tx.log(Kind.IMPORT, content))


def _open_jobs(batch: Import) -> QuerySet[Job]:
    waiting = batch.athlete.jobs.filter(kind=JobKind.UNDO_IMPORT, state=Job.State.OPEN)
    return waiting.filter(payload__batch=batch.pk)
