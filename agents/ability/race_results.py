"""What a goal's race took, leg by leg, beside what was predicted before it."""

import datetime as dt
from dataclasses import dataclass

from agents.ability import predictions_log
from agents.planning.inputs import events, runs
from training.marked_done import placeholders
from training.models import Activity, Goal
from training.pairing.sessions import in_order
from training.sports import CYCLING, RUNNING, SWIMMING

# Courses are seldom their nominal length, and a watch in open water is a poor judge.
NEAR = {CYCLING: 0.15, RUNNING: 0.15, SWIMMING: 0.35}


@dataclass(frozen=True)
class Outcome:
    """In seconds. Either may be unknown."""

    predicted: int | None
    seconds: int | None

    @property
    def difference(self) -> int | None:
        """Above 0 if the race was slower."""
        return self.seconds - self.predicted if self.seconds and self.predicted else None


@dataclass(frozen=True)
class LegOutcome(Outcome):
    sport: str
    activity_id: int | None


@dataclass(frozen=True)
class RaceResult:
    whole: Outcome
    legs: list[LegOutcome]
    # Of the prediction.
    entry_id: int | None


def result_of(goal: Goal, today: dt.date) -> RaceResult | None:
    """None until the race is over. The prediction is the log's: a new one would know the result."""
    if goal.date > today or (not all(raced := _raced(goal)) and goal.date == today):
        return None
    logged = predictions_log.logged_for(goal)
    sports = [leg.sport for leg in events.course_of(goal).usual]
    predicted: list[int | None] = [*logged.legs] if logged else [None] * len(sports)
    legs = [
        LegOutcome(said, runs.time_of(each, True), sport, each.pk)
        if each
        else LegOutcome(said, None, sport, None)
        for sport, said, each in zip(sports, predicted, raced, strict=True)
    ]
    whole = Outcome(logged.seconds if logged else None, _finishing_time(raced))
    return RaceResult(whole, legs, logged.entry_id if logged else None)


def _raced(goal: Goal) -> list[Activity | None]:
    """For each leg. Tapping Done repeats the planned minutes, which are no result."""
    athlete, course = goal.athlete, events.course_of(goal)
    recorded = athlete.activities.filter(date=goal.date).exclude(pk__in=placeholders(athlete))
    left = [each for each in in_order(recorded) if runs.time_of(each, True)]
    paired = runs.paired_with_races(athlete, goal.date, goal.date)
    is_one_run = [leg.sport for leg in course.usual] == [RUNNING]

    def fits(activity: Activity, sport: str, km: float) -> bool:
        if activity.distance_m and goal.distance_km:
            near = predictions_log.SAME_DISTANCE if is_one_run else NEAR[sport]
            return abs(activity.distance_m / 1000 / km - 1) <= near
        return activity.is_race or activity.pk in paired

    found = []
    for leg, (km, _) in zip(course.usual, course.parts, strict=True):
        fitting = [each for each in left if each.sport == leg.sport and fits(each, leg.sport, km)]
        # What is marked as a race comes before a warm-up of the same length.
        best = min(fitting, key=lambda a: (not a.is_race, a.pk not in paired), default=None)
        found.append(best)
        left = [each for each in left if each != best]
    return found


def _finishing_time(raced: list[Activity | None]) -> int | None:
    """With transitions, which only the legs' start times show."""
    first, last = raced[0], raced[-1]
    if not (first and last and all(raced)):
        return None
    if first == last:
        return runs.time_of(last, True)
    if not (first.start and last.start and first.start < last.start):
        return None
    return round((last.start - first.start).total_seconds()) + (runs.time_of(last, True) or 0)
