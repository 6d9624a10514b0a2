"""Where the fitness curve goes if the plan is followed."""

import datetime as dt

from athletes.models import Athlete
from training import plan
from training.metrics import fitness
from training.metrics.fitness import Day, Start

HORIZON_DAYS = 366


def through_plan(athlete: Athlete, today: Day) -> list[Day]:
    """From today to the last workout that is still to do. Nothing, if there is none."""
    planned = _planned_loads(athlete, today.date)
    if not planned:
        return []
    # The model is linear, so the plan's own curve, from zero, adds to what is left of today's.
    own_curve = fitness.curve([(today.date, 0), *planned], planned[-1][0], Start(0, "own_figure"))
    days, left = [], today
    for own in own_curve:
        sums = own.load + left.load, own.fitness + left.fitness, own.fatigue + left.fatigue
        days.append(Day(own.date, *sums))
        left = fitness.after(left, 0)
    return days


def _planned_loads(athlete: Athlete, today: dt.date) -> list[tuple[dt.date, float]]:
    horizon = today + dt.timedelta(HORIZON_DAYS)
    ahead = list(plan.workouts(athlete).filter(date__range=(today, horizon)))
    done = plan.finished(athlete, [workout for workout in ahead if workout.date == today])
    return [(workout.date, workout.current.load) for workout in ahead if workout.pk not in done]
