"""An athlete's fitness curve, and where it leaves them on a given morning."""

import datetime as dt
from itertools import pairwise

from athletes.models import Athlete
from training.metrics import fitness
from training.metrics.fitness import Day, Standing, Start
from training.models import Season

# A silence this long may be missing data rather than rest.
GAP_DAYS = 42
# The load of an average training hour: experienced athletes ride a little harder.
LOAD_PER_HOUR = {"new": 42, "regular": 49, "seasoned": 53}

Loads = list[tuple[dt.date, float | None]]


def curve(athlete: Athlete, today: dt.date) -> list[Day]:
    """Every day from the first activity to today."""
    loads = _loads(athlete, today)
    start = _start(athlete, loads)
    if loads and loads[-1][0] == today:
        return fitness.curve(loads, today, start)
    # Today is not a rest day yet, so it must not lower an estimated start.
    days = fitness.curve(loads, today - dt.timedelta(1), start)
    return [*days, fitness.after(days[-1], 0.0)] if days else []


def standing(athlete: Athlete, day: dt.date) -> tuple[Standing | None, dt.date | None]:
    """The standing at the day's start, and the day before the last long silence, if any."""
    yesterday = day - dt.timedelta(1)
    loads = _loads(athlete, yesterday)
    gap = _last_gap(athlete, [date for date, _ in loads], day)
    if gap:
        loads = [(date, load) for date, load in loads if date > gap]
        stated_on = athlete.weekly_hours_stated_on
        start = _from_hours(athlete) if stated_on and (stated_on - gap).days > GAP_DAYS else None
    else:
        start = _start(athlete, loads)

    days = fitness.curve(loads, yesterday, start)
    return fitness.standing(days, start.basis if start else "estimated") if days else None, gap


def stated_start(athlete: Athlete) -> Start | None:
    return _own_figure(athlete) or _from_hours(athlete)


def _start(athlete: Athlete, loads: Loads) -> Start | None:
    if (stated := stated_start(athlete)) or not loads:
        return stated
    # An estimate from the plan's own first workouts would be far above what it assumed.
    seasons = Season.objects.filter(athlete=athlete, assumed_on__lte=loads[0][0])
    assumed = seasons.values_list("assumed_fitness", flat=True).first()
    return None if assumed is None else Start(assumed, "assumed")


def _loads(athlete: Athlete, last_day: dt.date) -> Loads:
    activities = athlete.activities.filter(date__lte=last_day)
    return list(activities.order_by("date", "pk").values_list("date", "load"))


def _own_figure(athlete: Athlete) -> Start | None:
    if athlete.starting_fitness is None:
        return None
    return Start(athlete.starting_fitness, "own_figure")


def _from_hours(athlete: Athlete) -> Start | None:
    if athlete.weekly_hours is None:
        return None
    return Start(athlete.weekly_hours * LOAD_PER_HOUR[athlete.experience] / 7, "weekly_hours")


def _last_gap(athlete: Athlete, dates: list[dt.date], day: dt.date) -> dt.date | None:
    """Wellness data shows that the athlete was there, so a break that has it is a real rest."""
    for before, after in reversed(list(pairwise([*dates, day]))):
        if (after - before).days > GAP_DAYS:
            between = athlete.wellness.filter(date__gt=before, date__lt=after).order_by("date")
            heard = [before, *between.values_list("date", flat=True), after]
            if any((later - earlier).days > GAP_DAYS for earlier, later in pairwise(heard)):
                return before
    return None
