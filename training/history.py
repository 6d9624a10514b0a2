"""An athlete's fitness curve, and where it leaves them on a given morning."""

import datetime as dt
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from django.db.models import QuerySet

from athletes.models import Athlete
from training import plan
from training.dates import DAY
from training.metrics import fitness
from training.metrics.fitness import Day, FitnessState, Start
from training.models import Activity, Season

# A silence this long may be missing data rather than rest.
GAP_DAYS = 42
# The load of an average training hour: experienced athletes ride a little harder.
LOAD_PER_HOUR = {"new": 42, "regular": 49, "seasoned": 53}
# After this long, a day counts for less than a thirty-millionth of fitness.
FADED = dt.timedelta(730)
LOAD_FIELDS = ("date", "load", "is_race")

Loads = list[tuple[dt.date, float | None]]


def curve(athlete: Athlete, today: dt.date) -> list[Day]:
    """From the first activity to today. Days over a year from any of those are left out."""
    return _curve(athlete, today, _loads(athlete, today), plan.season_of(athlete))


def oldest_that_counts(activities: QuerySet[Activity], day: dt.date) -> QuerySet[Activity, dt.date]:
    """The date before which these have faded from the curve by `day`. No row, if none has."""
    faded = activities.filter(date__lt=day - FADED, load__isnull=False).order_by("-date")
    # Some of them are still needed, to stand in for loads that are unknown.
    return faded.values_list("date", flat=True)[fitness.TYPICAL_OF : fitness.TYPICAL_OF + 1]


def curve_since(
    athlete: Athlete, oldest: dt.date | None, today: dt.date, season: Season | None
) -> list[Day]:
    """The same as `curve` from the day for which this is the `oldest_that_counts`."""
    rows = athlete.activities.filter(date__range=(oldest or dt.date.min, today))
    loads = loads_among(athlete, list(rows.order_by("date", "pk").values_list(*LOAD_FIELDS)))
    return _curve(athlete, today, loads, season)


def _curve(athlete: Athlete, today: dt.date, loads: Loads, season: Season | None) -> list[Day]:
    start = _start(athlete, loads, season)
    if loads and loads[-1][0] == today:
        return fitness.curve(loads, today, start, every_day=False)
    # Today is not a rest day yet, so it must not lower an estimated start.
    days = fitness.curve(loads, today - DAY, start, every_day=False)
    return [*days, fitness.after(days[-1], 0.0)] if days else []


def curves_by_sport(athlete: Athlete, days: Sequence[Day]) -> dict[str, list[Day]]:
    """The parts of a curve. What it began with is shared out as its first weeks' load was."""
    first, last = days[0], days[-1]
    rows = athlete.activities.filter(date__range=(first.date, last.date), load__gt=0)
    loads: defaultdict[str, Loads] = defaultdict(lambda: [(first.date, 0.0)])
    early: defaultdict[str, float] = defaultdict(float)
    for date, sport, load in rows.order_by("date").values_list("date", "sport", "load"):
        loads[sport].append((date, load))
        early[sport] += (load or 0) * ((date - first.date).days < fitness.ESTIMATE_DAYS)
    began = (first.fitness - fitness.FITNESS_GAIN * first.load) / (1 - fitness.FITNESS_GAIN)
    per_load = began / (sum(early.values()) or 1)
    return {
        sport: fitness.curve(
            own, last.date, Start(per_load * early[sport], "estimated"), every_day=False
        )
        for sport, own in loads.items()
    }


def state_on(athlete: Athlete, day: dt.date) -> tuple[FitnessState | None, dt.date | None]:
    return FitnessHistory(athlete, day, _loads(athlete, day - DAY), plan.season_of(athlete)).on(day)


class FitnessHistory:
    """Where training left the athlete on any morning up to the last, from one read."""

    def __init__(
        self, athlete: Athlete, last: dt.date, loads: Loads, season: Season | None
    ) -> None:
        """`loads` are all of those before the last day."""
        self.athlete, self.last, self.loads, self.season = athlete, last, loads, season
        self.dates = [date for date, _ in self.loads]
        self.gaps = _gaps(athlete, [*self.dates, last])
        self.stretches: dict[dt.date | None, tuple[Loads, Start | None, list[Day]]] = {}
        self.mornings: dict[dt.date, tuple[FitnessState | None, dt.date | None]] = {}

    def on(self, day: dt.date) -> tuple[FitnessState | None, dt.date | None]:
        """The state at the day's start, and the day before the last long silence, if any."""
        if day not in self.mornings:
            self.mornings[day] = self._morning(day)
        return self.mornings[day]

    def _morning(self, day: dt.date) -> tuple[FitnessState | None, dt.date | None]:
        gap = next((after for shows_on, after in reversed(self.gaps) if shows_on <= day), None)
        loads, start, days = self._stretch(gap)
        length = (day - days[0].date).days if days else 0
        if length <= 0:
            return None, gap
        # An estimated start is the mean of the first weeks, of which this day has seen only part.
        if start is None and length < min(fitness.ESTIMATE_DAYS, len(days)):
            days = fitness.curve([row for row in loads if row[0] < day], day - DAY, None)
        yesterday, _ = self.mornings.get(day - DAY, (None, None))
        if yesterday and fitness.ESTIMATE_DAYS < length == yesterday.days_of_history + 1:
            return fitness.next_state(yesterday, days), gap
        return fitness.state_after(days, start.basis if start else "estimated", length), gap

    def _stretch(self, gap: dt.date | None) -> tuple[Loads, Start | None, list[Day]]:
        if gap not in self.stretches:
            loads = self.loads[bisect_right(self.dates, gap) :] if gap else self.loads
            start = (
                _start_after(self.athlete, gap) if gap else _start(self.athlete, loads, self.season)
            )
            until = next((on for on, after in self.gaps if not gap or after > gap), self.last)
            self.stretches[gap] = loads, start, fitness.curve(loads, until - DAY, start)
        return self.stretches[gap]


def curve_start(athlete: Athlete, today: dt.date) -> Start | None:
    """Where the curve begins. None if that is estimated from its first weeks."""
    return _start(athlete, _loads(athlete, today), plan.season_of(athlete))


def stated_start(athlete: Athlete) -> Start | None:
    return _own_figure(athlete) or _from_hours(athlete)


def _start(athlete: Athlete, loads: Loads, season: Season | None) -> Start | None:
    if (stated := stated_start(athlete)) or not loads:
        return stated
    # An estimate from the plan's own first workouts would be far above what it assumed.
    if season and season.assumed_on and season.assumed_fitness is not None:
        return (
            Start(season.assumed_fitness, "assumed") if season.assumed_on <= loads[0][0] else None
        )
    return None


def _loads(athlete: Athlete, last_day: dt.date) -> Loads:
    activities = athlete.activities.filter(date__lte=last_day)
    rows = activities.order_by("date", "pk").values_list(*LOAD_FIELDS)
    return loads_among(athlete, list(rows))


def loads_among(athlete: Athlete, rows: list[tuple[dt.date, float | None, bool]]) -> Loads:
    """Of each activity's date, load and whether it was a race, oldest first."""
    # One race result from before they joined is no history: the weeks since were not rest.
    joined = athlete.day_at(athlete.onboarded_at) if athlete.onboarded_at else dt.date.min
    is_alone = not rows[1:] or rows[1][0] >= joined
    if rows and rows[0][2] and is_alone and (joined - rows[0][0]).days > 7:
        rows = rows[1:]
    return [(date, load) for date, load, _ in rows]


def _own_figure(athlete: Athlete) -> Start | None:
    if athlete.starting_fitness is None:
        return None
    return Start(athlete.starting_fitness, "own_figure")


def _from_hours(athlete: Athlete) -> Start | None:
    if athlete.weekly_hours is None:
        return None
    return Start(athlete.weekly_hours * LOAD_PER_HOUR[athlete.experience] / 7, "weekly_hours")


def _start_after(athlete: Athlete, gap: dt.date) -> Start | None:
    stated_on = athlete.weekly_hours_stated_on
    return _from_hours(athlete) if stated_on and (stated_on - gap).days > GAP_DAYS else None


def _gaps(athlete: Athlete, dates: list[dt.date]) -> list[tuple[dt.date, dt.date]]:
    """For each long silence, the first day on which it is one, and the last activity before it.

    Wellness data shows that the athlete was there, so a break that has it is a real rest.
    """
    gaps, longest = [], dt.timedelta(GAP_DAYS)
    for before, after in pairwise(dates):
        if after - before > longest:
            between = athlete.wellness.filter(date__gt=before, date__lt=after).order_by("date")
            heard = [before, *between.values_list("date", flat=True), after]
            silences = [earlier for earlier, later in pairwise(heard) if later - earlier > longest]
            gaps += [(since + longest + DAY, before) for since in silences[:1]]
    return gaps
