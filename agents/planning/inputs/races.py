"""The races in an athlete's plan and goals, and the days that they take to get over."""

import datetime as dt

from agents.readiness.rules.race_recovery import LONGEST_RECOVERY, Race, race_for, recovery_days
from athletes.models import Athlete
from training import plan
from training.events import EVENTS
from training.models import Goal


def recovery_between(
    athlete: Athlete, first: dt.date, last: dt.date = dt.date.max
) -> dict[dt.date, int]:
    """As `recovery_days` gives them. Days outside the span may be among them."""
    if not (races := races_between(athlete, first - dt.timedelta(LONGEST_RECOVERY), last)):
        return {}
    return recovery_days(races, plan.settings_of(athlete).sports or [plan.main_sport(athlete)])


def races_between(athlete: Athlete, first: dt.date, last: dt.date) -> list[Race]:
    """Those that were not skipped. One that has been run counts for as long as it took."""
    goals = list(athlete.goals.filter(date__range=(first, last)).exclude(kind=Goal.Kind.FTP))
    workouts = list(plan.workouts(athlete).filter(date__range=(first, last), kind="race"))
    raced = athlete.activities.filter(date__range=(first, last), is_race=True)
    unplanned = [
        Race(day, sport, seconds and seconds / 60)
        for day, sport, seconds in raced.values_list("date", "sport", "moving_s")
    ]
    if not (goals or workouts):
        return unplanned
    usual, done = plan.main_sport(athlete), plan.pairs(athlete, workouts)
    skipped = {workout.date for workout in workouts if workout.skipped}
    races = [
        race_for(g.date, g.sport or usual, g.minutes, g.name, EVENTS.get(g.event)) for g in goals
    ]
    races = [race for race in races if race.date not in skipped]
    for workout in workouts:
        if activity := done.get(workout.pk):
            minutes = max(workout.minutes, (activity.moving_s or 0) / 60)
            races.append(Race(workout.date, workout.sport or activity.sport, minutes))
        # Soigneur's own race belongs to its goal, and goes wherever that does.
        elif not (workout.skipped or workout.by_planner):
            races.append(Race(workout.date, workout.sport or usual, workout.minutes))
    return races + unplanned
