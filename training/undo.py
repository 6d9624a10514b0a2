"""Remembering what an import overwrote, and putting it back."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.db import models

from athletes.models import Athlete
from training.models import Import, ImportStep, Recording, WellnessDay
from training.scoring import RESCORE_SLICE, Scorer

Values = dict[str, Any]


def note(
    batch: Import, row: models.Model, before: Mapping[str, Any], written: Mapping[str, Any]
) -> None:
    values = {name: [before.get(name), new] for name, new in written.items()}
    batch.steps.create(table=str(row._meta.model_name), row=row.pk, values=values)


def steps(batch: Import, model: type[models.Model]) -> Iterator[ImportStep]:
    """Newest first, since one import can write the same row twice."""
    ids = batch.steps.filter(table=model._meta.model_name).order_by("-pk").values_list("pk")
    # One at a time, because taking back a step can rewrite another.
    return (ImportStep.objects.get(pk=pk) for (pk,) in list(ids))


def take_back(step: ImportStep, current: Mapping[str, Any]) -> Values:
    """The values to restore: those that nothing has overwritten since."""
    same_row = ImportStep.objects.filter(table=step.table, row=step.row, pk__gt=step.pk)
    later = list(same_row.order_by("pk"))
    restore = {}
    for name, (before, written) in step.values.items():
        if heir := next((other for other in later if name in other.values), None):
            # Undoing that import too must not bring this one's value back.
            if heir.values[name][0] == written:
                heir.values[name][0] = before
                heir.save()
        elif current.get(name) == written:
            restore[name] = before
    step.delete()
    return restore


def take_back_wellness(batch: Import) -> None:
    for step in steps(batch, WellnessDay):
        if day := batch.athlete.wellness.filter(pk=step.row).first():
            merged = day.values | take_back(step, day.values)
            day.values = {name: value for name, value in merged.items() if value is not None}
            if day.values:
                day.save()
            else:
                day.delete()


def take_back_activities(batch: Import) -> bool:
    """Returns whether some activities are left for a job to score again."""
    activities = batch.athlete.activities
    for step in steps(batch, Recording):
        recording = Recording.objects.filter(pk=step.row, activity__athlete=batch.athlete)
        if (current := recording.values(*step.values).first()) and (
            old := take_back(step, current)
        ):
            recording.update(**old)
            activities.filter(recordings=step.row).update(scored_with="")

    _hand_on_recordings(batch)
    activities.filter(recordings__batch=batch).update(scored_with="")
    batch.recordings.all().delete()
    activities.filter(recordings=None).delete()
    return _refresh_a_few(batch.athlete)


def _hand_on_recordings(batch: Import) -> None:
    """A row that a later import corrected is that import's too, and stays with it."""
    own = batch.recordings.values("pk")
    for step in ImportStep.objects.filter(table="recording", row__in=own).order_by("pk"):
        if batch.recordings.filter(pk=step.row).update(batch=step.batch_id):
            step.delete()


def _refresh_a_few(athlete: Athlete) -> bool:
    scorer, stale = Scorer(athlete), athlete.activities.filter(scored_with="")
    for activity in stale.order_by("-date")[:RESCORE_SLICE]:
        scorer.refresh(activity)
    return stale.exists()
