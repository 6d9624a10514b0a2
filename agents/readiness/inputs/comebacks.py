"""Whether an athlete is just back from an illness or a break."""

import datetime as dt
from bisect import bisect_left
from functools import cached_property
from itertools import pairwise

from agents.readiness.rules.snapshot import Comeback
from athletes.models import Athlete
from training.metrics.symptoms import LONGEST_RETURN_DAYS, Report, last_illness
from training.models import Season

BREAK_DAYS = 14
SKIPS_THAT_SHOW_A_BREAK = 3


class Comebacks:
    def __init__(self, athlete: Athlete, trained_on: list[dt.date], season: Season | None) -> None:
        """`trained_on` is in order, and may name a day twice."""
        self.athlete, self.trained_on, self.season = athlete, trained_on, season

    def on(self, day: dt.date, reports: list[Report]) -> Comeback | None:
        if ended := last_illness(day, reports):
            illness, last_day, severe = ended
            days = (day - last_day).days - 1
            return Comeback("illness" if severe else "mild_illness", days, illness.source)

        first = bisect_left(self.trained_on, day - dt.timedelta(LONGEST_RETURN_DAYS))
        lately = self.trained_on[max(0, first - 1) : bisect_left(self.trained_on, day)]
        for back, before in pairwise([day, *reversed(lately)]):
            if (back - before).days > BREAK_DAYS and self._was_a_break(before, back):
                return Comeback("break", (day - back).days, "activities")
        return None

    def _was_a_break(self, before: dt.date, back: dt.date) -> bool:
        """Silence may only be unsynced rides, so it takes the athlete's word."""
        # A plan built well into the break already starts from what it has left.
        if self.season and (self.season.built_on - before).days > BREAK_DAYS:
            return False
        lately, week_before = back - dt.timedelta(BREAK_DAYS), back - dt.timedelta(7)
        holiday = any(first <= week_before and last >= lately for first, last in self._holidays)
        skipped = sum(lately <= day < back for day in self._skipped_on)
        return holiday or skipped >= SKIPS_THAT_SHOW_A_BREAK

    @cached_property
    def _holidays(self) -> list[tuple[dt.date, dt.date]]:
        return list(self.athlete.time_off.filter(minutes=0).values_list("first", "last"))

    @cached_property
    def _skipped_on(self) -> list[dt.date]:
        return list(self.athlete.workouts.filter(skipped=True).values_list("date", flat=True))
