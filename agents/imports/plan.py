"""Matching the rows of a plan file with the workouts that are already there."""

import datetime as dt
import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from agents.imports import corrections
from agents.imports.sizing import sized
from agents.planning import workouts
from agents.planning.workouts import Details
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction
from training import plan, undo
from training.activities import Effect
from training.library import text
from training.metrics.workouts import GYM_KINDS, Prescription
from training.models import Import, Workout
from training.readers.records import WorkoutRecord
from training.scoring import Scorer

# A spreadsheet has two decimals of a kilometre.
ROUNDING_M = 5


class Row(NamedTuple):
    record: WorkoutRecord
    prescription: Prescription


class Match(NamedTuple):
    """What importing a row does, and to which workout."""

    row: Row
    effect: Effect
    workout: Workout | None = None
    # The row differs, but its workout is behind the athlete and stays as it is.
    is_done: bool = False

    @property
    def details(self) -> Details:
        record, prescription = self.row
        protected = record.protected or bool(self.workout and self.workout.protected)
        return Details(record.date, prescription, record.time, protected)

    @property
    def note(self) -> str | None:
        if self.workout and self.is_done:
            return f"{Details.of(self.workout)} is already behind you, so it stays as it is."
        if self.workout and self.effect == "updated":
            return f"{Details.of(self.workout)} became {self.details}."
        return None


class Sheet:
    """One plan's rows, as they come out for this athlete. `key` tells apart those of one import."""

    def __init__(self, key: str, records: Sequence[WorkoutRecord], scorer: Scorer) -> None:
        self.key = key
        self.days: defaultdict[dt.date, list[Row]] = defaultdict(list)
        self.assumed: list[str] = []
        self.digests = {digest for record in records for digest in _digests(record)}
        for record in records:
            prescription, assumed = sized(record, scorer.thresholds(record.date, record.sport))
            self.days[record.date].append(Row(record, prescription))
            self.assumed += [each for each in assumed if each not in self.assumed]


def match_day(athlete: Athlete, sheet: Sheet, day: dt.date) -> Iterator[Match]:
    rows = sheet.days[day]
    digests = [digest for row in rows for digest in _digests(row.record)]
    known = list(athlete.workouts.filter(imported_row__in=digests))
    # One that the athlete moved here still stands for its own row.
    on_the_day = plan.workouts(athlete).filter(date=day)
    existing = [each for each in on_the_day if each.imported_row not in sheet.digests]
    new = []
    for row in rows:
        if same := next((w for w in known if _came_from(row.record, w)), None):
            known.remove(same)
            if _lacks_only_the_sport(row, same):
                existing.append(same)
                new.append(row)
                continue
        elif same := next((w for w in existing if _is_same(row, w)), None):
            existing.remove(same)
        else:
            new.append(row)
            continue
        yield Match(row, "skipped", same)

    finished = plan.finished(athlete, existing) if new and existing else set()
    for row in new:
        if not (workout := _replaced(row, existing)):
            yield Match(row, "added")
            continue
        existing.remove(workout)
        is_done = workout.pk in finished
        yield Match(row, "skipped" if is_done else "updated", workout, is_done)


def store_day(
    tx: AthleteTransaction, batch: Import, sheet: Sheet, day: dt.date
) -> Iterator[tuple[Effect, str | None]]:
    """Yields each row's effect and, where it met another workout, a line that says which."""
    for match in list(match_day(tx.athlete, sheet, day)):
        workout, note = match.workout or Workout(athlete=tx.athlete), match.note
        was = {"plan": _as_planned(workout)} if match.workout else {}
        if match.effect != "skipped":
            workout.imported_row = _digest(match.row.record)
            workouts.write(tx, workout, match.details)
        undo.note(batch, workout, was, {"plan": _as_planned(workout), "sheet": sheet.key})
        yield match.effect, note


def drop_left_over(tx: AthleteTransaction, batch: Import, sheet: Sheet) -> list[Workout]:
    """Once the sheet's own rows are stored."""
    new = corrections.sheets_of(batch)[sheet.key]
    for workout in corrections.dropped_already(new, batch):
        undo.note_repeat(batch, workout, {"plan": _as_planned(workout), "dropped": True})
    dropped = corrections.left_over(tx.athlete, new, batch)
    for workout in dropped:
        drop(tx, batch, workout)
    return dropped


def drop(tx: AthleteTransaction, batch: Import, workout: Workout) -> None:
    was = {"plan": _as_planned(workout)}
    # Unlike one that the athlete cancelled, it comes back if a later sheet has it again.
    workout.imported_row, workout.by_planner = "", False
    workouts.cancel(tx, workout)
    undo.note(batch, workout, was, {"plan": _as_planned(workout), "dropped": True})


def take_back(tx: AthleteTransaction, batch: Import) -> None:
    """One slice."""
    for step in undo.steps(batch, Workout):
        workout = tx.athlete.workouts.filter(pk=step.row).first()
        current = {"plan": _as_planned(workout)} if workout else {}
        restore = undo.take_back(step, current)
        if workout and restore and restore != current:
            workout.cancelled = workout.cancelled and "dropped" not in step.values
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


def _digest(record: WorkoutRecord) -> str:
    values = (record.date, record.time, record.kind, record.minutes, record.name)
    said = "|".join(map(str, values)) + (record.sport and f"|{record.sport}")
    if record.metres or record.notes or record.steps:
        said += f"|{record.metres}|{record.notes}|{record.steps}"
    return hashlib.sha256(said.encode()).hexdigest()


def _digests(record: WorkoutRecord) -> tuple[str, str]:
    return _digest(record), _digest(replace(record, sport=""))


def _came_from(record: WorkoutRecord, workout: Workout) -> bool:
    """From this row, or from the same one when it named no sport."""
    agrees = workout.original.sport in ("", record.sport)
    return workout.imported_row == _digest(record) or (
        agrees and workout.imported_row == _digest(replace(record, sport=""))
    )


def _lacks_only_the_sport(row: Row, workout: Workout) -> bool:
    has_moved = (workout.date, workout.time) != (row.record.date, row.record.time)
    is_in_place = not (workout.cancelled or has_moved)
    is_new = workout.imported_row != _digest(row.record)
    return is_new and is_in_place and workout.current == replace(row.prescription, sport="")


def _is_same(row: Row, workout: Workout) -> bool:
    """As it was planned, or as Soigneur has eased it, which is how it is exported."""

    def agrees(version: Prescription) -> bool:
        if row.record.steps and version.written and (session := version.session):
            is_alike = (version.name, version.notes) == (row.record.name, row.record.notes)
            if is_alike and row.record.steps == text.write(session).strip():
                return True
        is_as_far = abs(version.metres - row.prescription.metres) <= ROUNDING_M
        return is_as_far and version == replace(
            row.prescription, metres_a_minute=version.metres_a_minute
        )

    return row.record.time == workout.time and any(map(agrees, (workout.original, workout.current)))


def _replaced(row: Row, existing: list[Workout]) -> Workout | None:
    """Of a day's several, an imported ride replaces the ride, whatever time the swim is at."""
    record, new = row
    return min(
        (each for each in existing if _replaces(new, record.time, each)),
        key=lambda each: (record.sport not in ("", each.sport), each.time != record.time),
        default=None,
    )


def _replaces(new: Prescription, time: dt.time | None, workout: Workout) -> bool:
    """A new ride replaces an imported ride, or Soigneur's own, but nothing entered by hand."""
    kinds = (new.kind, workout.original.kind)
    alike = "rest" in kinds or (kinds[0] in GYM_KINDS) == (kinds[1] in GYM_KINDS)
    if workout.by_planner:
        return alike and (kinds[0] == kinds[1] or not workout.advice_only)
    if len({new.sport, workout.original.sport} - {""}) > 1:
        return False
    same_slot = time == workout.time or None in (time, workout.time)
    return bool(workout.imported_row) and alike and (same_slot or kinds[0] == kinds[1])
