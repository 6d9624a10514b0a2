"""The days after a race, on which Soigneur plans nothing hard or long. All of it is convention."""

import datetime as dt
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from training.dates import DAY
from training.events import Event
from training.metrics.workouts import Prescription
from training.sports import HIGH_IMPACT

# Running costs far more than its load shows: 2 days after a quick 5k, and 14 after a marathon.
MINUTES_PER_DAY_ON_FOOT, MINUTES_PER_DAY_OTHERWISE = 12, 90
LONGEST_RECOVERY, LONGEST_OTHERWISE = 14, 5
USUAL_RUN, USUAL_OTHERWISE = 60, 120
A_LONG_RUN = re.compile(r"marathon|ultra", re.IGNORECASE)
# The most minutes in the first half of the recovery, and in the second.
EARLY_MINUTES, LATE_MINUTES = 45, 60


@dataclass(frozen=True)
class Race:
    date: dt.date
    sport: str
    minutes: float | None
    name: str = ""
    # What its event asks for, however quickly it is done.
    least_days: int = 0

    @property
    def days_to_recover(self) -> int:
        return max(self._days_for_its_length, self.least_days)

    @property
    def _days_for_its_length(self) -> int:
        if self.sport not in HIGH_IMPACT:
            days = math.ceil((self.minutes or USUAL_OTHERWISE) / MINUTES_PER_DAY_OTHERWISE)
            return min(days, LONGEST_OTHERWISE)
        if not self.minutes and A_LONG_RUN.search(self.name):
            return LONGEST_RECOVERY
        days = math.ceil((self.minutes or USUAL_RUN) / MINUTES_PER_DAY_ON_FOOT)
        return min(max(days, 2), LONGEST_RECOVERY)


def race_for(
    day: dt.date, sport: str, minutes: float | None, name: str, event: Event | None
) -> Race:
    if event is None:
        return Race(day, sport, minutes, name)
    usual = sum(leg.minutes for leg in event.legs)
    return Race(day, sport, minutes or usual, name, event.recovery_days)


def recovery_days(races: Iterable[Race], sports: Sequence[str]) -> dict[dt.date, int]:
    """The most minutes for each. Someone who never runs can train through a minor race."""
    found: dict[dt.date, int] = {}
    for race in races:
        days = race.days_to_recover if {race.sport, *sports}.intersection(HIGH_IMPACT) else 0
        for n in range(1, days + 1):
            # A fifth of the days are days off.
            most = 0 if n <= days / 5 else EARLY_MINUTES if n <= days / 2 else LATE_MINUTES
            day = race.date + n * DAY
            found[day] = min(most, found.get(day, most))
    return found


def is_too_much(workout: Prescription, most_minutes: int | None) -> bool:
    """`most_minutes` is None on a day outside any recovery."""
    if most_minutes is None or workout.kind == "race":
        return False
    is_long = workout.minutes > max(most_minutes, EARLY_MINUTES)
    return workout.is_key or (is_long and workout.sport in HIGH_IMPACT)
