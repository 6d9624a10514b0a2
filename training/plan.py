"""Reading the plan. Changes to it go through `agents.planning`."""

import datetime as dt
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import F, QuerySet

from athletes.models import Athlete
from training.dates import monday_of
from training.metrics.workouts import GYM_KINDS
from training.models import Activity, Goal, PlanSettings, Season, Workout
from training.preferences import Preferences, Restriction
from training.sports import PLANNED, get_sport

# Where either has no time, they are taken to start this far apart.
UNKNOWN_GAP_S = 2 * 3600


@dataclass(frozen=True)
class Span:
    """What was planned and what was done over some days."""

    workouts: list[Workout]
    activities: list[Activity]
    # As `pairs` gives it.
    done: dict[int, Activity]

    @property
    def finished(self) -> set[int]:
        return {*self.done, *(workout.pk for workout in self.workouts if workout.skipped)}

    def planned_on(self, day: dt.date) -> list[Workout]:
        return [workout for workout in self.workouts if workout.date == day]

    def planned_load_on(self, day: dt.date) -> float:
        return sum(workout.current.load for workout in self.planned_on(day))

    def load_on(self, day: dt.date) -> float:
        return sum(activity.load or 0 for activity in self.activities if activity.date == day)


def workouts(athlete: Athlete) -> QuerySet[Workout]:
    in_order = ("date", F("time").asc(nulls_last=True), "pk")
    return athlete.workouts.filter(cancelled=False).order_by(*in_order)


def span(athlete: Athlete, first: dt.date, last: dt.date) -> Span:
    planned = list(workouts(athlete).filter(date__range=(first, last)))
    recorded = list(athlete.activities.filter(date__range=(first, last)).defer("best_efforts"))
    return Span(planned, recorded, _pair(athlete, planned, recorded))


def pairs(athlete: Athlete, planned: Sequence[Workout]) -> dict[int, Activity]:
    """The activity that answers each workout, by its id. Each answers the one it is most like."""
    days = {workout.date for workout in planned}
    return _pair(athlete, planned, athlete.activities.filter(date__in=days).defer("best_efforts"))


def stand_ins(
    athlete: Athlete, planned: Sequence[Workout], paired: dict[int, Activity]
) -> dict[int, Activity]:
    """By workout, an activity of another sport that only the athlete can say was in its place."""
    waiting = [workout for workout in planned if workout.pk not in paired and workout.minutes]
    spare = athlete.activities.filter(date__in={workout.date for workout in waiting})
    spare = spare.exclude(pk__in=[activity.pk for activity in paired.values()])
    activities = list(spare.defer("best_efforts").order_by("pk"))
    found = {}
    for workout in waiting:
        if possible := [each for each in activities if _could_answer(each, workout)]:
            found[workout.pk] = min(possible, key=lambda each: _unlikeness(each, workout, athlete))
    return found


def finished(athlete: Athlete, planned: Sequence[Workout]) -> set[int]:
    """The ids of the workouts that are behind the athlete: done, or skipped."""
    return {*pairs(athlete, planned), *(workout.pk for workout in planned if workout.skipped)}


def finished_on(athlete: Athlete, day: dt.date) -> set[int]:
    return span(athlete, day, day).finished


def settings_of(athlete: Athlete) -> PlanSettings:
    """Unsaved, if the athlete has set nothing yet."""
    return PlanSettings.objects.filter(athlete=athlete).first() or PlanSettings(athlete=athlete)


def main_sport(athlete: Athlete) -> str:
    """The first that they chose, or else what they have mostly done."""
    if chosen := settings_of(athlete).sports:
        return str(chosen[0])
    lately = list(athlete.activities.order_by("-date").values_list("sport", flat=True)[:40])
    return max(PLANNED, key=lately.count)


def season_of(athlete: Athlete) -> Season | None:
    return Season.objects.filter(athlete=athlete).first()


def is_priority_week(athlete: Athlete, day: dt.date) -> bool:
    return athlete.priority_weeks.filter(monday=monday_of(day)).exists()


def next_goal(athlete: Athlete, day: dt.date) -> Goal | None:
    """The nearest of the most important."""
    return athlete.goals.filter(date__gte=day).order_by("priority", "date").first()


def _pair(
    athlete: Athlete, planned: Sequence[Workout], recorded: Iterable[Activity]
) -> dict[int, Activity]:
    activities = {activity.pk: activity for activity in recorded}
    said = [(-1.0, w.pk, w.done_by_id) for w in planned if w.done_by_id in activities]
    likely = [
        (_unlikeness(activity, workout, athlete), workout.pk, activity.pk)
        for activity in activities.values()
        for workout in planned
        if _answers(activity, workout)
    ]
    paired: dict[int, Activity] = {}
    for _, workout_id, activity_id in sorted([*said, *likely]):
        if workout_id not in paired and activity_id in activities:
            paired[workout_id] = activities.pop(activity_id)
    return paired


def _answers(activity: Activity, workout: Workout) -> bool:
    return _could_answer(activity, workout) and is_its_sport(activity.sport, workout)


def _could_answer(activity: Activity, workout: Workout) -> bool:
    """If its sport will do."""
    if activity.date != workout.date or workout.original.kind == "rest" or workout.skipped:
        return False
    sport = get_sport(activity.sport)
    if sport.motorised or activity.pk in workout.not_done_by:
        return False
    if sport.stroll and sport.key != workout.sport and workout.kind != "recovery":
        return False
    # A ride to the shops does not finish a two-hour session, even one that has been eased.
    enough = min(workout.original.minutes / 2, workout.minutes * 0.75 or math.inf)
    return activity.moving_s is None or activity.moving_s >= enough * 60


def is_its_sport(sport: str, workout: Workout) -> bool:
    """As it was planned, or as it has been eased."""
    versions = [each for each in (workout.original, workout.current) if each.minutes]
    done = get_sport(sport)
    for each in versions:
        if sport in ("other", each.sport):
            return True
        if each.kind in GYM_KINDS:
            fits = done.in_gym and done.kind in ("", each.kind)
        elif each.sport:
            fits = done.vague
        else:
            fits = not (done.in_gym or done.assisted_by)
        if fits:
            return True
    return False


def _unlikeness(activity: Activity, workout: Workout, athlete: Athlete) -> float:
    """In hours: how far apart they start, plus how much their lengths differ."""
    seconds = abs(activity.moving_s - workout.minutes * 60) if activity.moving_s else 0.0
    if activity.start and workout.time is not None:
        seconds += abs(activity.start - athlete.instant(workout.date, workout.time)).total_seconds()
    else:
        seconds += UNKNOWN_GAP_S
    return seconds / 3600


def preferences_of(athlete: Athlete) -> Preferences:
    settings = settings_of(athlete)
    rows = athlete.restrictions.order_by("pk")
    return Preferences(
        tuple(settings.sports) or (main_sport(athlete),),
        tuple(settings.equipment),
        tuple(settings.recovery),
        tuple(settings.disliked),
        tuple(Restriction(row.sport, row.first, row.last) for row in rows),
    )
