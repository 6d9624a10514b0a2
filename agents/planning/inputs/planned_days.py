"""Gathering what the checks of a plan read."""

import datetime as dt
from collections.abc import Callable
from dataclasses import replace

from agents.planning.inputs import season
from agents.planning.rules.checks import Day, Session
from agents.planning.rules.season.recent import MONTH
from athletes.models import Athlete
from training import plan
from training.dates import span
from training.models import Workout
from training.sports import HIGH_IMPACT


def planned_days(
    athlete: Athlete, first: dt.date, last: dt.date, today: dt.date, *, sees_activities: bool = True
) -> list[Day]:
    """Of days that are over, only what was done."""
    days, liked = plan.span(athlete, first, last), plan.preferences_of(athlete)
    availability, off = season.availability_of(athlete), time_off_of(athlete)

    def session(workout: Workout) -> Session | None:
        sport = workout.as_done.implied_sport or liked.main_sport
        if done := days.done.get(workout.pk):
            recorded = done.minutes if sees_activities else None
            as_done = replace(workout.as_done, minutes=round(recorded or workout.minutes))
            found = Session(
                workout.pk,
                as_done,
                sport,
                is_fixed=True,
                is_done=True,
                is_as_recorded=bool(recorded),
            )
            return found if done.date == workout.date else None
        if workout.pk in days.finished or workout.date < today:
            return None
        return Session(workout.pk, workout.current, sport, workout.advice_only)

    return [
        Day(
            date,
            [*filter(None, map(session, days.planned_on(date)))],
            availability.minutes(date) if availability else off(date),
            {each.sport for each in liked.restrictions if not liked.allows(each.sport, date)},
        )
        for date in span(first, last)
    ]


def time_off_of(athlete: Athlete) -> Callable[[dt.date], int | None]:
    """The minutes that a day is limited to. Where two spells overlap, the newer counts."""
    rows = list(athlete.time_off.order_by("-pk"))
    return lambda day: next((row.minutes for row in rows if row.first <= day <= row.last), None)


def runs_before(athlete: Athlete, day: dt.date) -> dict[dt.date, int]:
    """The minutes of each day's longest run in the month before, races aside."""
    month = (day - MONTH, day)
    raced = plan.workouts(athlete).filter(date__range=month, kind="race").values("date")
    runs = athlete.activities.filter(sport__in=HIGH_IMPACT, date__range=month, is_race=False)
    timed = runs.exclude(date__in=raced).order_by("moving_s").values_list("date", "moving_s")
    return {date: seconds // 60 for date, seconds in timed if seconds}
