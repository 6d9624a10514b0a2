"""Workouts that start as another ends: a run off the bike, a lift after a ride, a race's legs."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from training.sports import CYCLING

if TYPE_CHECKING:
    from training.models import Workout

# How the keys begin of the library's runs off the bike.
OFF_THE_BIKE = "run_brick"


def later(time: dt.time, minutes: int) -> dt.time | None:
    """None from midnight on."""
    hour, minute = divmod(60 * time.hour + time.minute + minutes, 60)
    return dt.time(hour, minute) if hour < 24 else None


def follows(second: Workout, first: Workout) -> bool:
    """As the first stands or as it was planned, since a rebuild knows only the plan."""
    if first.time is None or second.time is None or first.date != second.date:
        return False
    lengths = {first.minutes, first.planned["minutes"]} - {0}
    return any(later(first.time, minutes) == second.time for minutes in lengths)


def before(workout: Workout, others: Iterable[Workout]) -> Workout | None:
    return next((each for each in others if follows(workout, each)), None)


def after(workout: Workout, others: Sequence[Workout]) -> list[Workout]:
    """All that follow it without a break, in order."""
    second = next((each for each in others if follows(each, workout)), None)
    return [second, *after(second, others)] if second else []


def note(workout: Workout, others: Iterable[Workout]) -> str:
    """What it follows, or that it has lost its ride. Blank for a workout on its own."""
    if not workout.minutes or workout.kind == "race":
        return ""
    first = before(workout, (each for each in others if each.minutes and not each.skipped))
    if workout.template.startswith(OFF_THE_BIKE) and not (first and first.sport == CYCLING):
        return "No ride comes before it now, so warm up first"
    return f"Straight after the {first.noun}" if first else ""
