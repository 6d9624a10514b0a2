"""Load by week and sport."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from athletes.models import Athlete
from training.dates import monday_of
from training.metrics.fitness import Day


@dataclass
class Week:
    monday: dt.date
    # The curve's own total, which includes what it assumes for activities of unknown load.
    load: float = 0
    by_sport: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))


def weekly_loads(athlete: Athlete, days: Sequence[Day], since: dt.date) -> list[Week]:
    """Every week of the curve from the one that holds `since`, empty ones included."""
    first = monday_of(since)
    weeks: dict[dt.date, Week] = {}
    for day in days:
        if day.date >= first:
            monday = monday_of(day.date)
            weeks.setdefault(monday, Week(monday)).load += day.load
    activities = athlete.activities.filter(date__range=(first, days[-1].date))
    for date, sport, load in activities.values_list("date", "sport", "load"):
        if load and (week := weeks.get(monday_of(date))):
            week.by_sport[sport] += load
    return list(weeks.values())
