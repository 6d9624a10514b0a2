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
    """After a new FTP, 250 W brings another load, and may be another kind of workout."""
    pace, ids = Pace(), list(athlete.own_workouts.values_list("pk", flat=True))
    for first in range(0, len(ids), SLICE):
        with pace, atomic_for(athlete, origin) as tx:
            scorer = Scorer(athlete)
            for row in athlete.own_workouts.filter(pk__in=ids[first : first + SLICE]):
                workout = own_workouts.scaled(row.prescription, scorer, tx.today)
                if workout.written != row.steps:
                    own_workouts.fill(row, workout)
                    row.save()
        on_slice()
    with pace, atomic_for(athlete, origin) as tx:
        _rescale_days(tx)


def _rescale_days(tx: AthleteTransaction) -> None:
    """An eased workout stays as it is, so that its change can still be undone."""
    coming = list(plan.workouts(tx.athlete).filter(date__gte=tx.today).exclude(written=""))
    over, scorer, count = plan.finished(tx.athlete, coming), Scorer(tx.athlete), 0
    for row in (each for each in coming if each.pk not in over and each.current == each.original):
        if (workout := own_workouts.scaled(row.current, scorer, row.date)) != row.current:
            details = replace(Details.of(row), prescription=workout)
            workouts.write(tx, row, details, by_planner=row.by_planner)
            count += 1
    if count:
        content = statement(
            f"Measured {counted(count, 'coming workout')} against your new thresholds.",
            "Watts, paces and distances stay as they were written. Load, kind and length follow.",
        )
        tx.queue(JobKind.INPUTS_CHANGED, tx.log(Kind.PLAN_EDIT, content))


def _planners(athlete: Athlete, day: dt.date, sport: str) -> Workout | None:
    span = plan.span(athlete, day, day)
    ours = (w for w in span.workouts if w.by_planner and not w.advice_only)
    return next((w for w in ours if w.original.sport == sport and w.pk not in span.finished), None)


def _log(tx: AthleteTransaction, summary: str) -> None:
    tx.log(Kind.SETTINGS, statement(summary))
