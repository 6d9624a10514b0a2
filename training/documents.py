"""The public JSON of activities, wellness and workouts, which commands and the API share."""

import datetime as dt
from itertools import groupby
from typing import Any

from django.db.models import F, QuerySet

from training import wellness
from training.library.documents import of_library_workout, of_steps
from training.metrics.symptoms import Report
from training.models import Activity, OwnWorkout, WellnessDay, Workout

Row = dict[str, Any]
WELLNESS_COLUMNS = ("hrv", "hrv_sdnn", "resting_hr", "sleep_hours", "readiness")
OLDEST_FIRST = ("date", F("start").asc(nulls_last=True), "pk")


def of_activity(activity: Activity, zone: dt.tzinfo) -> Row:
    start = activity.start_on_its_clock(zone)
    return {
        "start": start and start.isoformat(),
        "date": activity.date.isoformat(),
        "sport": activity.sport,
        "name": activity.name or None,
        "moving_s": activity.moving_s,
        "normalized_power": activity.normalized_power,
        "load": activity.load,
        "load_source": activity.load_source,
    }


def of_wellness(days: QuerySet[WellnessDay]) -> list[Row]:
    rows = []
    for date, documents in groupby(days.order_by("date"), key=lambda day: day.date):
        reports = [Report(date, day.source, day.values) for day in documents]
        best = {column: wellness.preferred(reports, column) for column in WELLNESS_COLUMNS}
        values = {column: report and report.values[column] for column, report in best.items()}
        rows.append({"date": date.isoformat(), **values})
    return rows


def of_workout(workout: Workout) -> Row:
    return {
        "date": workout.date.isoformat(),
        "workout": workout.kind,
        "minutes": workout.minutes,
        "load": workout.current.load,
        "sport": workout.sport or None,
        "name": workout.name or None,
        "time": workout.time and f"{workout.time:%H:%M}",
        "steps": of_steps(workout.current.session),
        "distance_km": workout.current.metres / 1000 or None,
        "notes": workout.notes or None,
    }


def of_own_workout(row: OwnWorkout) -> Row:
    return of_library_workout(row.key, row.name, row.kind, row.session)
