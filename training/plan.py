"""Reading the plan. Changes to it go through `agents.actions`."""

import datetime as dt
from collections.abc import Sequence

from django.db.models import F, QuerySet

from athletes.models import Athlete
from training.models import Activity, Goal, Workout

GYM_KINDS = ("strength", "mobility")
GYM_SPORTS = ("strength", "mobility", "yoga", "pilates", "training")


def workouts(athlete: Athlete) -> QuerySet[Workout]:
    in_order = ("date", F("time").asc(nulls_last=True), "pk")
    return athlete.workouts.filter(cancelled=False).order_by(*in_order)


def finished(athlete: Athlete, planned: Sequence[Workout]) -> set[int]:
    """The ids of the workouts that an activity answers. Each activity answers one."""
    spare = list(athlete.activities.filter(date__in={workout.date for workout in planned}))
    done = set()
    for workout in sorted(planned, key=lambda workout: -workout.minutes):
        if match := next((activity for activity in spare if _answers(activity, workout)), None):
            spare.remove(match)
            done.add(workout.pk)
    return done


def monday_of(day: dt.date) -> dt.date:
    return day - dt.timedelta(day.weekday())


def is_priority_week(athlete: Athlete, day: dt.date) -> bool:
    return athlete.priority_weeks.filter(monday=monday_of(day)).exists()


def next_goal(athlete: Athlete, day: dt.date) -> Goal | None:
    return athlete.goals.filter(date__gte=day).order_by("date").first()


def _answers(activity: Activity, workout: Workout) -> bool:
    if activity.date != workout.date or workout.original.kind == "rest":
        return False
    if activity.sport != "other" and (activity.sport in GYM_SPORTS) != (
        workout.original.kind in GYM_KINDS
    ):
        return False
    # A ride to the shops does not finish a two-hour session.
    minutes = workout.minutes or workout.original.minutes
    return activity.moving_s is None or activity.moving_s >= minutes * 60 / 2
