"""Each measure's recent values, from one source: a ring and a guess do not share a baseline."""

import datetime as dt
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter

from agents.readiness.rules.signals import DAYTIME, MEASURES, TRENDS
from agents.readiness.rules.snapshot import BASELINE_DAYS, HISTORY_DAYS, Series
from training import wellness
from training.metrics.symptoms import CHECK_IN
from training.wellness import Diary


class Measure:
    """Laid out by day once, so that any day's series is a slice."""

    def __init__(self, diary: Diary, name: str) -> None:
        self.name, self.first = name, diary.first
        has_trend = name.removesuffix("_sdnn") in TRENDS.values()
        self.days_back = HISTORY_DAYS if has_trend else BASELINE_DAYS
        length = (diary.last - diary.first).days + 1
        self.values: dict[str, list[float | None]] = {}
        # By day: the source that spoke last.
        self.sources: list[str | None] = [None] * length
        reports = [report for report in diary.saying(name) if report.date >= self.first]
        for report in reports:
            if report.source not in self.values:
                self.values[report.source] = [None] * length
            self.values[report.source][self._place(report.date)] = float(report.values[name])
        for date, same_day in groupby(reports, attrgetter("date")):
            rivals, place = list(same_day), self._place(date)
            best = wellness.preferred(rivals, name) if rivals[1:] else rivals[0]
            lasts = min(BASELINE_DAYS + 1, length - place)
            self.sources[place : place + lasts] = [best.source if best else None] * lasts

    def up_to(self, day: dt.date, new_device: dt.date | None) -> Series | None:
        end = self._place(day)
        if (source := self.sources[end]) is None:
            return None
        start, values = end - self.days_back, self.values[source]
        if new_device and source != CHECK_IN and self.name not in wellness.FELT:
            start = max(start, self._place(new_device))
        while start <= end and values[start] is None:
            start += 1
        return Series(source, tuple(values[start : end + 1])) if start <= end else None

    def _place(self, day: dt.date) -> int:
        return (day - self.first).days


class Measures:
    def __init__(self, diary: Diary, answered: Iterable[tuple[dt.date, dt.date]]) -> None:
        """`answered` gives the day of each answer that restarted the baselines, and from when."""
        reported = {name for report in diary.reports for name in report.values}
        self.measures = [Measure(diary, name) for name in MEASURES if name in reported]
        ticked = [each.date for each in diary.saying("new_device") if each.values["new_device"]]
        self.restarts = [*zip(ticked, ticked, strict=True), *answered]

    def up_to(self, day: dt.date, *, daytime: bool = False) -> dict[str, Series]:
        """Another device reads on another scale, so its baseline starts afresh."""
        since = max((first for known_on, first in self.restarts if known_on <= day), default=None)
        wanted = (each for each in self.measures if (each.name in DAYTIME) == daytime)
        return {each.name: series for each in wanted if (series := each.up_to(day, since))}
