"""Whether an athlete is away, or just back from an illness or a break."""

import datetime as dt
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Literal

from agents.readiness.rules.questions import ABSENCE, NOT_SYNCING
from agents.readiness.rules.snapshot import Comeback
from athletes.models import Athlete
from training import plan
from training.dates import DAY
from training.metrics.symptoms import LONGEST_RETURN_DAYS, Report, last_illness, symptoms_on

# Days without training.
SHORT_BREAK, LONG_BREAK = 8, 14
# A silence is this many workouts in a row with nothing done, or one fewer over this many days.
SILENT_WORKOUTS, SILENT_DAYS = 3, 5
# Days of time off that show a gap to be a break. A ride this long after the last does not end it.
HOLIDAY_DAYS, ODD_RIDE = 5, dt.timedelta(4)
LONGEST_RETURN = dt.timedelta(LONGEST_RETURN_DAYS)

Holidays = list[tuple[dt.date, dt.date]]


def holidays_of(athlete: Athlete) -> Holidays:
    return list(athlete.time_off.filter(minutes=0).values_list("first", "last"))


class Comebacks:
    def __init__(
        self,
        athlete: Athlete,
        trained_on: list[dt.date],
        before: dt.date | None,
        holidays: Holidays,
    ) -> None:
        """`trained_on` is in order, and may name a day twice. `before` is the last earlier one."""
        self.athlete, self.trained_on, self.holidays = athlete, trained_on, holidays
        self._earlier = [before] if before else []

    def on(
        self, day: dt.date, reports: list[Report], expected: Sequence[dt.date] = ()
    ) -> Comeback | None:
        """For a day to come, `expected` has the days until then that are to have training."""
        if reports and (ended := last_illness(day, reports)):
            illness, last_day, severe = ended
            days = (day - last_day).days - 1
            return Comeback("illness" if severe else "mild_illness", days, illness.source)

        trained = sorted({*self._kept_up_on, *expected}) if expected else self._kept_up_on
        end = bisect_left(trained, day)
        lately = trained[max(bisect_left(trained, day - LONGEST_RETURN, 0, end) - 1, 0) : end]
        # With training on so many of these days, no break fits between them.
        if not lately or (day - lately[0]).days - len(lately) < SHORT_BREAK:
            return None
        if self.is_time_off(day) or symptoms_on(day, reports).illness:
            return None
        for back, before in pairwise([day, *reversed(lately)]):
            off = (back - before).days - 1
            if off >= SHORT_BREAK and self._was_a_break(before, back):
                cause: Literal["break", "short_break"] = (
                    "break" if off >= LONG_BREAK else "short_break"
                )
                return Comeback(cause, (day - back).days, "activities", off)
        return None

    def silent_since(self, today: dt.date) -> dt.date | None:
        """The first day of a silence that still lasts, whatever the athlete has said of it."""
        trained = [each for each in self.trained_on if each <= today] or self._earlier
        if trained and (today - trained[-1]).days <= SILENT_WORKOUTS:
            return None
        since = trained[-1] + DAY if trained else next(iter(self.planned_on), today)
        return since if self.is_silence(since, today) else None

    def is_silence(self, first: dt.date, end: dt.date) -> bool:
        """Of days without training, up to but not including `end`."""
        unridden = [d for d in self._planned_between(first, end) if not self.is_time_off(d)]
        return len(unridden) >= SILENT_WORKOUTS - ((end - first).days >= SILENT_DAYS)

    def is_unsynced(self, first: dt.date, end: dt.date) -> bool:
        return any(first <= since < end for since in self._said_unsynced)

    def is_time_off(self, day: dt.date) -> bool:
        return any(first <= day <= last for first, last in self.holidays)

    def _was_a_break(self, before: dt.date, back: dt.date) -> bool:
        """With no plan and no time off, a gap in a history may only be missing files."""
        if self.is_unsynced(before, back):
            return False
        within = ((min(b, back - DAY) - max(a, before + DAY)).days + 1 for a, b in self.holidays)
        days_off = sum(max(days, 0) for days in within)
        return days_off >= HOLIDAY_DAYS or self.is_silence(before + DAY, back)

    def _planned_between(self, first: dt.date, end: dt.date) -> list[dt.date]:
        days = self.planned_on
        return days[bisect_left(days, first) : bisect_left(days, end)]

    @cached_property
    def _kept_up_on(self) -> list[dt.date]:
        """The days of training, but for the odd ride on holiday."""
        days = sorted(set(self.trained_on))
        return self._earlier + [
            day
            for before, day in zip([dt.date.min, *days], days, strict=False)
            if day - before < ODD_RIDE or not self.is_time_off(day)
        ]

    @cached_property
    def planned_on(self) -> list[dt.date]:
        planned = plan.workouts(self.athlete).exclude(planned__kind__in=("rest", "mobility"))
        return list(planned.dates("date", "day"))

    @cached_property
    def _said_unsynced(self) -> list[dt.date]:
        asked = self.athlete.questions.filter(decline=None)
        return [q.since for q in asked if (q.topic, q.answer) == (ABSENCE, NOT_SYNCING)]
