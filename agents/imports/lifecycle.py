"""An import from start to end: begun by an upload or a command, closed with one entry, undone."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import replace

from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.utils import timezone

from agentlog.content import Origin
from agentlog.kinds import Kind
from agents.imports import report, undoing
from agents.imports.importer import Importer
from agents.planning import time_off
from athletes import jobs
from athletes.jobs import JobKind
from athletes.models import ApiToken, Athlete, Job
from athletes.transactions import Refused, atomic_for
from training.files import sources
from training.files.sources import Source
from training.models import Import
from training.readers.plans.options import NO_OPTIONS, PlanOptions

# A command that has shown no progress for this long has died.
GIVE_UP_AFTER = dt.timedelta(minutes=10)
NAMES_KEPT = 500


def queue_uploads(
    athlete: Athlete,
    uploads: "Sequence[UploadedFile[bytes]]",
    origin: Origin,
    token: ApiToken | None = None,
    options: PlanOptions = NO_OPTIONS,
) -> Import:
    batch = _begin(athlete, [str(upload.name) for upload in uploads], origin, options, token)
    try:
        sources.keep_uploads(batch.pk, uploads)
    except OSError as problem:
        close_import(athlete, batch.pk, origin, interrupted=True)
        raise Refused(f"The server could not store the upload: {problem.strerror}.") from None
    with atomic_for(athlete, origin):
        jobs.enqueue(athlete, JobKind.IMPORT, key=str(batch.pk), cause="upload", due_at=origin.now)
        _safety_net(batch).delete()
    return batch


def import_uploads(batch: Import, origin: Origin, on_progress: Callable[[float], None]) -> None:
    """The job's work. Run again after a crash, it goes on from the last slice."""
    if not batch.finished_at:
        Importer(batch, origin, on_progress).run(sources.kept_uploads(batch.pk, batch.names))
    close_import(batch.athlete, batch.pk, replace(origin, now=timezone.now()), interrupted=False)


def import_now(
    athlete: Athlete,
    files: Sequence[Source],
    origin: Origin,
    on_progress: Callable[[float], None] = lambda _: None,
    clock: Callable[[], dt.datetime] = timezone.now,
    options: PlanOptions = NO_OPTIONS,
) -> Import:
    batch = _begin(athlete, [file.name for file in files[:NAMES_KEPT]], origin, options)

    def still_going(fraction: float) -> None:
        _safety_net(batch).update(due_at=clock() + GIVE_UP_AFTER)
        on_progress(fraction)

    finished = False
    try:
        Importer(batch, origin, still_going).run(files)
        finished = True
    finally:
        close_import(athlete, batch.pk, replace(origin, now=clock()), interrupted=not finished)
    _safety_net(batch).delete()
    return batch


def close_import(athlete: Athlete, import_id: int, origin: Origin, *, interrupted: bool) -> None:
    # Outside the transaction, because an archive has thousands.
    reports = report.reports_of(athlete.imports.get(pk=import_id))
    with atomic_for(athlete, origin) as tx:
        batch = athlete.imports.get(pk=import_id)
        # One that was given up for dead and then finished after all gets a second entry.
        if not batch.finished_at or (batch.interrupted and not interrupted):
            batch.finished_at, batch.interrupted = tx.now, interrupted
            batch.save()
            entry = tx.log(Kind.IMPORT, report.content(batch, reports))
            if any("workouts" in each.stored for each in reports):
                time_off.follow_all(tx, entry)
            tx.reset_next_tick()
            tx.queue(JobKind.INPUTS_CHANGED, entry)
    sources.delete_uploads(import_id)


def undo_import(athlete: Athlete, import_id: int, origin: Origin) -> None:
    """Take out what the import added and put back what it replaced, however long that takes."""
    undoing.go_on(undoing.begin(athlete, import_id, origin), origin)


def _begin(
    athlete: Athlete,
    names: list[str],
    origin: Origin,
    options: PlanOptions,
    token: ApiToken | None = None,
) -> Import:
    with atomic_for(athlete, origin):
        batch = athlete.imports.create(
            names=[*map(report.readable, names)],
            started_at=origin.now,
            token=token,
            plan_options=options.as_json(),
        )
        # If this process dies, the job writes the entry for whatever had landed.
        jobs.enqueue(
            athlete,
            JobKind.CLOSE_IMPORT,
            key=str(batch.pk),
            cause=Kind.IMPORT.value,
            due_at=origin.now + GIVE_UP_AFTER,
        )
        return batch


def _safety_net(batch: Import) -> QuerySet[Job]:
    return batch.athlete.jobs.filter(kind=JobKind.CLOSE_IMPORT.value, key=str(batch.pk))
