"""Using the athlete's own workouts in a season, where one does what the planner wanted."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import replace

from agents.planning.rules.season.result import PlannedDay, Scheduled
from training.dates import WEEK
from training.library.difficulty import difficulty
from training.metrics.workouts import GYM_KINDS, Prescription

# Made shorter or longer than this, it is no longer the workout that was written.
LEAST_SHARE = 0.75
# Of the planned load. It never brings more, so the season's limits hold as they were worked out.
LEAST_LOAD = 0.9
# In points of difficulty.
MOST_EASIER, MOST_HARDER = 1.5, 0.5


def with_own(days: Sequence[PlannedDay], own: Sequence[Prescription]) -> list[PlannedDay]:
    """Each is used once a week at most, and the one that has waited longest goes first."""
    used: dict[str, dt.date] = {}

    def swapped(day: PlannedDay, session: Scheduled) -> Scheduled:
        rested = [each for each in own if used.get(each.template, dt.date.min) <= day.date - WEEK]
        rested.sort(key=lambda each: used.get(each.template, dt.date.min))
        # Whatever follows it on the day was timed by its length.
        found = _in_place_of(session.workout, rested, may_be_shorter=len(day.sessions) == 1)
        if session.protected or not (workout := next(found, None)):
            return session
        used[workout.template] = day.date
        return replace(session, workout=workout)

    return [replace(day, sessions=tuple(swapped(day, s) for s in day.sessions)) for day in days]


def at_length(workout: Prescription, minutes: int) -> Prescription | None:
    is_near = LEAST_SHARE * workout.minutes <= minutes <= workout.minutes / LEAST_SHARE
    return replace(workout, minutes=minutes) if is_near else None


def _in_place_of(
    planned: Prescription, own: Sequence[Prescription], *, may_be_shorter: bool
) -> Iterator[Prescription]:
    # Work for an event, a test and a walk-run are just what they are.
    if planned.series or planned.kind in GYM_KINDS or (wanted := difficulty(planned)) is None:
        return
    for each in (w for w in own if (w.sport, w.kind) == (planned.sport, planned.kind)):
        for less in (0, 5, 10, 15) if may_be_shorter else (0,):
            option = at_length(each, planned.minutes - less)
            if not option or not LEAST_LOAD * planned.load <= option.load <= planned.load:
                continue
            is_as_hard = -MOST_EASIER <= (difficulty(option) or 0) - wanted <= MOST_HARDER
            if is_as_hard and option.has_efforts <= planned.has_efforts:
                yield option
