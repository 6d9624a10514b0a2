"""Where the fitness curve goes if the plan is followed."""

import datetime as dt
from collections import defaultdict

from athletes.models import Athlete
from training import plan
from training.dates import DAY
from training.metrics import fitness
from training.metrics.fitness import Day
from training.pairing.reconcile import NEAR_IF_SAID

HORIZON = dt.timedelta(366)


def through_plan(athlete: Athlete, today: Day, last_day: dt.date | None = None) -> list[Day]:
    """From today to `last_day`, or else to the last workout still to do, if there is one."""
    loads = _planned_loads(athlete, today.date, last_day or today.date + HORIZON)
    if not (last_day := last_day or max(loads, default=None)):
        return []
    days = [fitness.topped_up(today, loads[today.date])]
    while days[-1].date < last_day:
        days.append(fitness.after(days[-1], loads[days[-1].date + DAY]))
    return days


def _planned_loads(athlete: Athlete, today: dt.date, last_day: dt.date) -> dict[dt.date, float]:
    ahead = list(plan.workouts(athlete).filter(date__range=(today, last_day)))
    over = plan.finished(
        athlete, [workout for workout in ahead if workout.date <= today + NEAR_IF_SAID]
    )
    loads: dict[dt.date, float] = defaultdict(float)
    for workout in ahead:
        if workout.pk not in over:
            loads[workout.date] += workout.current.load
    return loads
