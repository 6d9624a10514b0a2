"""Matching the rows of a plan file with the workouts that are already there."""

import datetime as dt
import hashlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from agents.planning import workouts
from agents.planning.workouts import Details
from athletes.transactions import AthleteTransaction
from training import plan, undo
from training.activities import Effect
from training.metrics.workouts import GYM_KINDS, Prescription
from training.models import Import, Workout
from training.readers.records import WorkoutRecord


def store_day(
    tx: AthleteTransaction, batch: Import, records: list[WorkoutRecord]
) -> Iterator[tuple[Effect, str | None]]:
    """Yields each row's effect and, where it replaced a workout, a line that says which."""
    day, rows = records[0].date, [_row(record) for record in records]
    sportless = [_row(replace(record, sport="")) for record in records]
    known = list(tx.athlete.workouts.filter(imported_row__in=rows + sportless))
    existing = [w for w in plan.workouts(tx.athlete).filter(date=day) if w not in known]
    new = []
    for record in records:
        if same := next((w for w in known if _came_from(record, w)), None):
            known.remove(same)
            if _lacks_only_the_sport(record, same):
                existing.append(same)
                new.append(record)
                continue
        elif same := next((w for w in existing if _is_same(record, w)), None):
            existing.remove(same)
        else:
            new.append(record)
            continue
        undo.note_repeat(batch, same, {"plan": _as_planned(same)})
        yield "skipped", None

    for record in new:
        candidates = [workout for workout in existing if _replaces(record, workout)]
        # Of a day's several, an imported ride replaces the ride, whatever time the swim is at.
        candidates.sort(
            key=lambda each: (record.sport not in ("", each.sport), each.time != record.time)
        )
        details = Details(day, _prescription(record), record.time, record.protected)
        if candidates:
            existing.remove(workout := candidates[0])
            before, was = Details.of(workout), {"plan": _as_planned(workout)}
            details = replace(details, protected=workout.protected or record.protected)
        else:
            workout, before, was = Workout(athlete=tx.athlete), None, {}
        workout.imported_row = _row(record)
        workouts.write(tx, workout, details)
        undo.note(batch, workout, was, {"plan": _as_planned(workout)})
        yield ("updated", f"{before} became {details}.") if before else ("added", None)


def take_back(tx: AthleteTransaction, batch: Import) -> None:
    """One slice."""
    for step in undo.steps(batch, Workout):
        workout = tx.athlete.workouts.filter(pk=step.row).first()
        current = {"plan": _as_planned(workout)} if workout else {}
        restore = undo.take_back(step, current)
        if workout and restore and restore != current:
            _restore(tx, workout, restore["plan"])


def _restore(tx: AthleteTransaction, workout: Workout, earlier: list[Any] | None) -> None:
    date, time, prescription, workout.imported_row, by_planner = earlier or ("", "", {}, "", False)
    is_planned_elsewhere = workout.remote_copies.filter(is_ours=False).exists()
    if is_planned_elsewhere and (by_planner or not earlier):
        workout.save(update_fields=["imported_row"])
    elif earlier:
        clock = dt.time.fromisoformat(time) if time else None
        day, original = dt.date.fromisoformat(date), Prescription(**prescription)
        details = Details(day, original, clock, workout.protected)
        workouts.write(tx, workout, details, by_planner=by_planner)
    else:
        workouts.cancel(tx, workout)


def _as_planned(workout: Workout) -> list[Any]:
    time = workout.time and workout.time.isoformat()
    return [
        workout.date.isoformat(),
        time,
        workout.planned,
        workout.imported_row,
        workout.by_planner,
    ]


def _row(record: WorkoutRecord) -> str:
    values = (record.date, record.time, record.kind, record.minutes, record.name)
    text = "|".join(map(str, values)) + (record.sport and f"|{record.sport}")
    return hashlib.sha256(text.encode()).hexdigest()


def _came_from(record: WorkoutRecord, workout: Workout) -> bool:
    """From this row, or from the same one when it named no sport."""
    agrees = workout.original.sport in ("", record.sport)
    return workout.imported_row == _row(record) or (
        agrees and workout.imported_row == _row(replace(record, sport=""))
    )


def _lacks_only_the_sport(record: WorkoutRecord, workout: Workout) -> bool:
    has_moved = (workout.date, workout.time) != (record.date, record.time)
    is_in_place = not (workout.cancelled or has_moved)
    sportless = replace(_prescription(record), sport="")
    return workout.imported_row != _row(record) and is_in_place and workout.current == sportless


def _prescription(record: WorkoutRecord) -> Prescription:
    return Prescription(record.kind, record.minutes, record.name, record.sport, record.template)


def _is_same(record: WorkoutRecord, workout: Workout) -> bool:
    """As it was planned, or as Soigneur has eased it, which is how it is exported."""
    versions = (workout.original, workout.current)
    return record.time == workout.time and _prescription(record) in versions


def _replaces(record: WorkoutRecord, workout: Workout) -> bool:
    """A new ride replaces an imported ride, or Soigneur's own, but nothing entered by hand."""
    kinds = (record.kind, workout.original.kind)
    alike = "rest" in kinds or (kinds[0] in GYM_KINDS) == (kinds[1] in GYM_KINDS)
    if workout.by_planner:
        return alike and (kinds[0] == kinds[1] or not workout.advice_only)
    if len({record.sport, workout.original.sport} - {""}) > 1:
        return False
    same_slot = record.time == workout.time or None in (record.time, workout.time)
    return bool(workout.imported_row) and alike and (same_slot or kinds[0] == kinds[1])
