"""Remembering what an import brought, and taking that back, inside the caller's transaction.

A step is noted even for a value that was there already. That is how undoing an earlier import
knows to leave it. The functions that take back do one slice each time.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.db import models

from training.metrics.symptoms import CHECK_IN
from training.models import Import, ImportStep, Recording, WellnessDay
from training.scoring import Scorer

SLICE = 25

Values = dict[str, Any]


def note(
    batch: Import, row: models.Model, before: Mapping[str, Any], written: Mapping[str, Any]
) -> None:
    values = {name: [before.get(name), new] for name, new in written.items()}
    batch.steps.create(table=str(row._meta.model_name), row=row.pk, values=values)


def note_repeat(batch: Import, row: models.Model, values: Mapping[str, Any]) -> None:
    note(batch, row, values, values)


def keep_days(days: Iterable[WellnessDay]) -> None:
    """Their service has sent them, so they stay when an import that restored them is undone."""
    ImportStep.objects.filter(table="wellnessday", row__in=[day.pk for day in days]).delete()


def keep_recording(activity_id: int, fingerprint: str) -> None:
    """Like `keep_days`."""
    Recording.objects.filter(activity=activity_id, fingerprint=fingerprint).update(batch=None)


def steps(batch: Import, model: type[models.Model]) -> Iterator[ImportStep]:
    """A slice of them, newest first, since one import can write the same row twice."""
    ids = batch.steps.filter(table=model._meta.model_name).order_by("-pk").values_list("pk")
    # One at a time, because taking back a step can rewrite another.
    return (ImportStep.objects.get(pk=pk) for (pk,) in list(ids[:SLICE]))


def take_back(step: ImportStep, current: Mapping[str, Any]) -> Values:
    """The values to restore: those that nothing has overwritten or brought again since."""
    same_row = ImportStep.objects.filter(table=step.table, row=step.row, pk__gt=step.pk)
    later = list(same_row.order_by("pk"))
    restore = {}
    for name, (before, written) in step.values.items():
        if heir := next((other for other in later if name in other.values), None):
            # Undoing that import too must not bring this one's value back.
            if heir.values[name][0] == written:
                heir.values[name][0] = before
                heir.save()
        elif name in current and current[name] == written:
            restore[name] = before
    step.delete()
    return restore


def take_back_wellness(batch: Import) -> None:
    for step in steps(batch, WellnessDay):
        day = batch.athlete.wellness.filter(pk=step.row).first()
        restore = take_back(step, day.values if day else {})
        # A check-in is one answer, so once any of it was given again, all of it was.
        if not day or (day.source == CHECK_IN and len(restore) < len(step.values)):
            continue
        day.values = {name: v for name, v in (day.values | restore).items() if v is not None}
        if day.values:
            day.save()
        else:
            day.delete()


def take_back_corrections(batch: Import) -> None:
    """Of the recordings that were there before it."""
    changed = []
    for step in steps(batch, Recording):
        recording = Recording.objects.filter(pk=step.row, activity__athlete=batch.athlete)
        current = recording.values("activity", *step.values).first() or {}
        if old := {n: v for n, v in take_back(step, current).items() if v != current[n]}:
            recording.update(**old)
            changed.append(current["activity"])
    _refresh(batch, changed)


def take_back_recordings(batch: Import) -> None:
    """One that a later import also brought passes to that import."""
    own = dict(batch.recordings.order_by("pk").values_list("pk", "activity")[:SLICE])
    for step in ImportStep.objects.filter(table="recording", row__in=list(own)).order_by("pk"):
        if own.pop(step.row, None):
            batch.recordings.filter(pk=step.row).update(batch=step.batch_id)
            step.delete()
    batch.recordings.filter(pk__in=own).only("pk").delete()
    batch.athlete.activities.filter(pk__in=own.values(), recordings=None).only("pk").delete()
    _refresh(batch, list(own.values()))


def _refresh(batch: Import, activity_ids: list[int]) -> None:
    scorer = Scorer(batch.athlete)
    for activity in batch.athlete.activities.filter(pk__in=activity_ids):
        scorer.refresh(activity)
