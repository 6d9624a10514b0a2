"""The export's data folder, which loses nothing. `training.readers.own_export` reads it."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import fields
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel
from pydantic_core import to_json

from athletes.models import Athlete
from athletes.ownership import File, in_batches, values_of
from training import history, own_workouts, plan
from training.exporting.spreadsheets import steps_as_text
from training.models import Activity, OwnWorkout, Recording, WellnessDay, Workout
from training.readers.own_export import layout, shapes
from training.wellness import BOOKKEEPING


def files(athlete: Athlete) -> Iterator[File]:
    yield layout.ACCOUNT_FILE, _part(account=_account(athlete))
    for activity in in_batches(athlete.activities.order_by("date", "pk")):
        # Padded, so that a folder sorts as the archive does.
        name = f"{layout.DATA}/activities/{activity.date}-{activity.pk:09}.json"
        yield name, _part(activities=[_activity(activity)])
    if library := [*map(_own_workout, own_workouts.library_of(athlete))]:
        yield f"{layout.DATA}/library.json", _part(library=library)
    if templates := [_shaped(row, shapes.PlanTemplate) for row in athlete.plan_templates.all()]:
        yield f"{layout.DATA}/templates.json", _part(templates=templates)
    for year in list(plan.workouts(athlete).dates("date", "year")):
        workouts = plan.workouts(athlete).filter(date__year=year.year)
        rows = [_workout(workout) for workout in workouts]
        yield f"{layout.DATA}/plan/{year.year}.json", _part(workouts=rows)
    for year in list(athlete.wellness.dates("date", "year")):
        days = athlete.wellness.filter(date__year=year.year).order_by("date", "source")
        yield f"{layout.DATA}/wellness/{year.year}.json", _part(wellness=[*map(_day, days)])


def _part(**contents: Any) -> list[bytes]:
    return [to_json({layout.KEY: layout.VERSION, **contents}, inf_nan_mode="null")]


def _shaped(row: Any, shape: type[BaseModel], **given: Any) -> dict[str, Any]:
    return values_of(row, [name for name in shape.model_fields if name not in given]) | given


def _account(athlete: Athlete) -> dict[str, Any]:
    start = history.curve_start(athlete, dt.date.max)
    # It belongs to the season, which is not imported.
    assumed = {"starting_fitness": start.fitness} if start and start.basis == "assumed" else {}
    return {
        "first_activity": athlete.activities.dates("date", "day").first(),
        "start": _shaped(athlete, shapes.Start, **assumed),
        "sex": athlete.sex,
        "thresholds": [_shaped(row, shapes.Threshold) for row in athlete.thresholds.all()],
        "goals": [_shaped(goal, shapes.Goal) for goal in athlete.goals.all()],
    }


def _workout(workout: Workout) -> dict[str, Any]:
    now = workout.current
    return _shaped(workout, shapes.Workout, metres=now.metres, steps=steps_as_text(now))


def _activity(activity: Activity) -> dict[str, Any]:
    recordings = [
        _shaped(recording, shapes.Recording, streams=_streams(recording))
        for recording in activity.recordings.all()
    ]
    return _shaped(activity, shapes.Activity, recordings=recordings)


def _own_workout(row: OwnWorkout) -> dict[str, Any]:
    return _shaped(row, shapes.OwnWorkout, text=own_workouts.text_of(row))


def _streams(recording: Recording) -> dict[str, list[Any]] | None:
    if not (streams := recording.samples()):
        return None
    columns = {field.name: getattr(streams, field.name) for field in fields(streams)}
    return {name: _numbers(column) for name, column in columns.items() if column is not None}


def _numbers(column: NDArray[Any]) -> list[Any]:
    """8.3 rather than 8.300000190734863, wherever that reads back as the same sample."""
    if column.dtype.kind == "f":
        exact = column.astype(np.float64)
        short = exact.round(3)
        column = np.where(short.astype(column.dtype) == column, short, exact)
    return list(column.tolist())


def _day(day: WellnessDay) -> dict[str, Any]:
    values = {name: value for name, value in day.values.items() if name not in BOOKKEEPING}
    return {"date": day.date, "source": day.source, "values": values}
