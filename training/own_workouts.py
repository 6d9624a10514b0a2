"""A person's own workouts: reading what they wrote, and keeping their library's rows."""

import datetime as dt
import hashlib
from typing import Any

from django.db.models import QuerySet
from django.db.models.functions import Lower

from athletes.models import Athlete
from athletes.transactions import Refused
from training import undo
from training.activities import Effect
from training.library import Session, Step, text
from training.library.difficulty import difficulty
from training.library.written import UnreadableWorkout, Written
from training.metrics.thresholds import Thresholds
from training.metrics.workouts import Prescription
from training.models import Import, OwnWorkout
from training.prescribing import as_written, at_thresholds
from training.scoring import Scorer

MOST_WORKOUTS = 2000


def library_of(athlete: Athlete) -> QuerySet[OwnWorkout]:
    return athlete.own_workouts.order_by(Lower("name"), "pk")


def read(words: str, sport: str, scorer: Scorer | None, day: dt.date) -> Written:
    """Raises `UnreadableWorkout`. Thresholds go by the sport, which the text may have to tell."""
    sport = sport or text.read(words).sport
    return text.read(words, sport, scorer.thresholds(day, sport) if scorer else Thresholds())


def prescription_of(written: Written, name: str = "") -> Prescription:
    return as_written(written.session, name or written.name, written.kind)


def from_text(athlete: Athlete, words: str, sport: str, name: str, day: dt.date) -> Prescription:
    try:
        return prescription_of(read(words, sport, Scorer(athlete), day), name)
    except UnreadableWorkout as problem:
        raise Refused(str(problem)) from None


def as_text(session: Session) -> str:
    """With its purpose above it, unless that would be read as anything else."""
    steps = text.write(session)
    try:
        whole = text.read(f"{session.purpose}\n\n{steps}", session.sport).session
    except UnreadableWorkout:
        return steps
    is_kept = session.purpose and whole.purpose == session.purpose
    return f"{session.purpose}\n\n{steps}" if is_kept else steps


def text_of(row: OwnWorkout) -> str:
    return row.text or as_text(row.session)


def scaled(workout: Prescription, scorer: Scorer, day: dt.date) -> Prescription:
    """At the athlete's thresholds on that day."""
    return at_thresholds(workout, scorer.thresholds(day, workout.sport))


def fill(row: OwnWorkout, workout: Prescription) -> None:
    assert workout.session
    row.name, row.sport = workout.name or f"{workout.label} {workout.minutes} min", workout.sport
    row.steps, row.kind, row.minutes = workout.written, workout.kind, workout.minutes
    row.load, row.difficulty = workout.load, difficulty(workout)
    said = (row.name, row.sport, [*map(_as_said, workout.session.steps)])
    row.digest = hashlib.sha256(repr(said).encode()).hexdigest()


def rescale(row: OwnWorkout, scorer: Scorer, day: dt.date) -> None:
    if (workout := scaled(row.prescription, scorer, day)).written != row.steps:
        fill(row, workout)
        row.save()


def same_as(row: OwnWorkout) -> OwnWorkout | None:
    return row.athlete.own_workouts.filter(digest=row.digest).exclude(pk=row.pk).first()


def check_room(athlete: Athlete) -> None:
    if athlete.own_workouts.count() >= MOST_WORKOUTS:
        raise Refused(f"A library holds {MOST_WORKOUTS:,} workouts at most.")


def store(batch: Import, workout: Prescription, words: str = "") -> Effect:
    """For an import, inside its transaction."""
    fill(row := OwnWorkout(athlete=batch.athlete, text=words), workout)
    if known := same_as(row):
        undo.note_repeat(batch, known, {"digest": known.digest, "text": known.text})
        return "skipped"
    check_room(batch.athlete)
    row.save()
    undo.note(batch, row, {}, {"digest": row.digest, "text": row.text})
    return "added"


def take_back(batch: Import) -> None:
    """One slice. What has been edited since stays."""
    for step in undo.steps(batch, OwnWorkout):
        row = batch.athlete.own_workouts.filter(pk=step.row)
        restore = undo.take_back(step, row.values(*step.values).first() or {})
        if restore == dict.fromkeys(step.values):
            row.delete()


def _as_said(step: Step) -> tuple[Any, ...]:
    given = step.given
    ends = (given.low, given.high) if given else (step.low, step.high)
    target = None if step.by_feel else (given and (given.unit, given.per), *map(float, ends))
    return step.metres or step.seconds, bool(step.metres), target, step.falls, step.cadence
