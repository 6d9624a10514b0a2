"""Deleting health data without moving the fitness curve: which rows, and what is done to them."""

import datetime as dt

from django.db.models import QuerySet

from athletes.models import Athlete
from athletes.ownership import in_batches
from training.metrics.symptoms import CHECK_IN
from training.models import Activity, ImportedFile, ImportStep, Recording, WellnessDay


def old_wellness(athlete: Athlete, before: dt.date) -> QuerySet[WellnessDay]:
    old = athlete.wellness.filter(date__lt=before)
    latest = athlete.wellness.filter(source=CHECK_IN).order_by("date").last()
    # An illness lasts until a check-in ends it, however long that takes.
    return old.exclude(pk=latest.pk) if latest and latest.values["sick"] else old


def copies_of_deleted_wellness(athlete: Athlete) -> QuerySet[ImportStep]:
    steps = ImportStep.objects.filter(batch__athlete=athlete, table="wellnessday")
    return steps.exclude(row__in=athlete.wellness.values("pk"))


def quoting_reports(athlete: Athlete, before: dt.datetime | None = None) -> list[int]:
    """The ids of imported files whose warnings or errors may quote a value."""
    files = ImportedFile.objects.filter(batch__athlete=athlete)
    files = files.filter(batch__started_at__lt=before) if before else files
    return [file.pk for file in in_batches(files) if _bare(file) != file.report]


def stop_quoting(files: QuerySet[ImportedFile]) -> None:
    for file in files:
        file.report = _bare(file)
        file.save()


def with_old_streams(athlete: Athlete, before: dt.date) -> QuerySet[Activity]:
    return athlete.activities.filter(date__lt=before, recordings__streams__isnull=False)


def delete_streams(activities: QuerySet[Activity]) -> None:
    """The figures that came from them stay, but for those that are kept encrypted."""
    ids = list(activities.values_list("pk", flat=True))
    Activity.objects.filter(pk__in=ids).update(
        streams_erased=True, effort=None, best_heart_rates=None
    )
    Recording.objects.filter(activity__in=ids).update(streams=None)


def _bare(file: ImportedFile) -> dict[str, object]:
    error = file.report["error"] and "It could not be used."
    return {**file.report, "warnings": [], "error": error}
