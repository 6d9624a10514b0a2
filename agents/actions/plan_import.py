"""Matching the rows of a plan file with the workouts that are already there."""

import datetime as dt
from collections.abc import Iterator

from agents.actions import workouts
from agents.actions.workouts import Details
from athletes.doors import Door
from training import plan
from training.activities import Effect
from training.metrics.workouts import Prescription
from training.models import Workout
from training.readers.records import WorkoutRecord


def store_day(
    door: Door, day: dt.date, records: list[WorkoutRecord]
) -> Iterator[tuple[Effect, str | None]]:
    """Yields each row's effect and, where it replaced a workout, a line that says which."""
    existing = list(plan.workouts(door.athlete).filter(date=day))
    new = []
    for record in records:
        # Compared with the original, so that importing again does not undo the coach's changes.
        wanted = (_prescription(record), record.time)
        if same := next((w for w in existing if (w.original, w.time) == wanted), None):
            existing.remove(same)
            yield "skipped", None
        else:
            new.append(record)

    for record in new:
        candidates = [workout for workout in existing if _replaces(record, workout)]
        candidates.sort(key=lambda workout: workout.time != record.time)
        if candidates:
            existing.remove(workout := candidates[0])
            before = Details.of(workout)
            after = Details(day, _prescription(record), record.time, workout.protected)
            workouts.write(door, workout, after)
            yield "updated", f"{before} became {after}."
        else:
            workout = Workout(athlete=door.athlete, imported=True)
            workouts.write(door, workout, Details(day, _prescription(record), record.time))
            yield "added", None


def _prescription(record: WorkoutRecord) -> Prescription:
    return Prescription(record.kind, record.minutes, record.name)


def _replaces(record: WorkoutRecord, workout: Workout) -> bool:
    """A new ride replaces an imported ride, but not a gym session or one entered by hand."""
    kinds = (record.kind, workout.original.kind)
    alike = "rest" in kinds or (kinds[0] in plan.GYM_KINDS) == (kinds[1] in plan.GYM_KINDS)
    same_slot = record.time == workout.time or None in (record.time, workout.time)
    return workout.imported and alike and (same_slot or kinds[0] == kinds[1])
