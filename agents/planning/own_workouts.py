"""Changing a person's own library, putting its workouts on days, and following thresholds."""

import datetime as dt
from collections.abc import Callable
from dataclasses import replace

from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from agents.phrases import counted
from agents.planning import moves, workouts
from agents.planning.workouts import Details
from athletes.jobs import JobKind
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, Refused, atomic_for
from config.pacing import Pace
from training import own_workouts, plan
from training.metrics.workouts import Prescription
from training.models import OwnWorkout, Workout
from training.scoring import Scorer

SLICE = 50


def save(
    athlete: Athlete, workout: Prescription, text: str, origin: Origin, pk: int | None = None
) -> OwnWorkout:
    """`text` is what `workout` was read from. Saving a new one twice gives the first."""
    with atomic_for(athlete, origin) as tx:
        row = athlete.own_workouts.filter(pk=pk).first() if pk else OwnWorkout(athlete=athlete)
        if row is None:
            raise Refused("That workout has just been removed.")
        before = (row.name, row.steps, row.text)
        own_workouts.fill(row, workout)
        if same := own_workouts.same_as(row):
            if pk or same.session != row.session:
                raise Refused(f"You already have “{same.name}” with these steps. Rename this one.")
            return same
        if not pk:
            own_workouts.check_room(athlete)
        if before != (row.name, row.steps, text):
            row.text, row.copy_of = text, None
            row.save()
            _log(tx, f"{'Changed' if pk else 'Saved'} “{row.name}” in your library.")
        return row


def remove(athlete: Athlete, pk: int, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        if row := athlete.own_workouts.filter(pk=pk).first():
            row.delete()
            _log(tx, f"Removed “{row.name}” from your library.")


def put_on_day(athlete: Athlete, details: Details, origin: Origin, *, replaces: bool) -> Workout:
    """If it `replaces`, it takes the place of what Soigneur planned in that sport."""
    with atomic_for(athlete, origin):
        if not (replaces and (old := _planners(athlete, details.date, details.prescription.sport))):
            return workouts.add_workout(athlete, details, origin)
        details = replace(details, time=old.time if details.time is None else details.time)
        moves.edit(athlete, old.pk, details, origin, revision=old.revision)
        return athlete.workouts.get(pk=old.pk)


def follow_thresholds(athlete: Athlete, origin: Origin, on_slice: Callable[[], None]) -> None:
    """After a new FTP, 250 W brings another load, and may be another kind of workout.

    Like an activity, a day goes by its own thresholds, or the two would no longer be a pair.
    """
    pace, changed = Pace(), 0
    for rows in (athlete.own_workouts.all(), plan.workouts(athlete).exclude(written="")):
        ids = list(rows.values_list("pk", flat=True))
        for first in range(0, len(ids), SLICE):
            with pace, atomic_for(athlete, origin) as tx:
                scorer = Scorer(athlete)
                for row in rows.filter(pk__in=ids[first : first + SLICE]):
                    if isinstance(row, Workout):
                        changed += _rescale_day(tx, row, scorer)
                    else:
                        own_workouts.rescale(row, scorer, tx.today)
            on_slice()
    if changed:
        content = statement(
            f"Measured {counted(changed, 'planned workout')} against your new thresholds.",
            "Watts, paces and distances stay as they were written. Load, kind and length follow.",
        )
        with atomic_for(athlete, origin) as tx:
            tx.queue(JobKind.INPUTS_CHANGED, tx.log(Kind.PLAN_EDIT, content))


def _rescale_day(tx: AthleteTransaction, row: Workout, scorer: Scorer) -> bool:
    current, original = (
        own_workouts.scaled(w, scorer, row.date) for w in (row.current, row.original)
    )
    may_be_undone = row.date >= tx.today and row.current != row.original
    if current == row.current or may_be_undone:
        return False
    details = replace(Details.of(row), prescription=current)
    workouts.write(tx, row, details, original, by_planner=row.by_planner)
    return True


def _planners(athlete: Athlete, day: dt.date, sport: str) -> Workout | None:
    span = plan.span(athlete, day, day)
    ours = (w for w in span.workouts if w.by_planner and not w.advice_only)
    return next((w for w in ours if w.original.sport == sport and w.pk not in span.finished), None)


def _log(tx: AthleteTransaction, summary: str) -> None:
    tx.log(Kind.SETTINGS, statement(summary))
