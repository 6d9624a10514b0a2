"""Keeping the second part of a brick where the first ends, whatever changes the first."""

import datetime as dt
from collections.abc import Iterable, Sequence
from itertools import takewhile

from django.db.models import F

from athletes.transactions import AthleteTransaction
from training import bricks, plan
from training.metrics.workouts import Prescription
from training.models import Workout


def followers(workout: Workout) -> list[Workout]:
    """Those that go where it goes: not what is protected, nor what is behind the athlete."""
    if workout.time is None:
        return []
    found = bricks.after(workout, list(plan.workouts(workout.athlete).filter(date=workout.date)))
    over = plan.finished(workout.athlete, found)
    return list(takewhile(lambda each: not (each.advice_only or each.pk in over), found))


def line_up(tx: AthleteTransaction, first: Workout, after: Sequence[Workout]) -> None:
    """`after` is what `followers` gave before the first was changed."""
    for workout in after:
        workout.refresh_from_db()
        time = first.time and bricks.later(first.time, first.as_done.minutes)
        # One that is rested keeps its planned time, so a rebuild finds nothing to change.
        if first.as_done.minutes and workout.minutes and time != workout.time:
            workout.time, workout.revision = time, workout.revision + 1
            workout.save(update_fields=["time", "revision"])
            # Keeping step is no change of its own, so its changes can still be answered.
            workout.change_items.update(revision=F("revision") + 1)
            tx.reset_next_tick()
        first = workout


def bricks_among(workouts: Iterable[Workout]) -> list[tuple[Workout, list[Workout]]]:
    """Each that has followers, with them."""
    listed = list(workouts)
    return [(each, followers(each)) for each in listed if bricks.after(each, listed)]


def consequences(
    edits: Sequence[tuple[Workout, Prescription]], move_to: dt.time | None = None
) -> list[str]:
    """What these edits mean for the workouts that follow them, in words."""
    becomes, said = {workout.pk: new for workout, new in edits}, []
    for workout, new in edits:
        second = next(iter(followers(workout)), None)
        start = move_to or workout.time
        if not (second and start and becomes.get(second.pk, second.current).minutes):
            continue
        if not new.minutes or new.sport != workout.sport:
            said.append(f"The {second.noun} no longer follows a {workout.noun}.")
        elif (time := bricks.later(start, new.minutes)) and time != second.time:
            said.append(f"The {second.noun} still follows the {workout.noun}, at {time:%H:%M}.")
    return said
