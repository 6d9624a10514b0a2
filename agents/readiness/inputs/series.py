"""Each measure's recent values, from one source: a ring and a guess do not share a baseline."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from agents.readiness.rules import grids
from agents.readiness.rules.grids import Counts, Floats
from agents.readiness.rules.history import Recorded
from agents.readiness.rules.signals import DAYTIME, MEASURES, TRENDS
from agents.readiness.rules.snapshot import BASELINE_DAYS, HISTORY_DAYS, Series
from training import wellness
from training.metrics.symptoms import CHECK_IN, Report
from training.wellness import Diary


class Measure:
    """Laid out once, with a row for each source and a column for each day of the diary."""

    def __init__(self, name: str, by_source: dict[str, Floats]) -> None:
        best_first = sorted(by_source, key=lambda source: (-wellness.rank(source, name), source))
        self.sources = np.array(best_first)
        self.values = np.array([by_source[source] for source in best_first])
        self.can_restart = (self.sources != CHECK_IN) & (name not in wellness.FELT)
        has_trend = name.removesuffix("_sdnn") in TRENDS.values()
        self.days_back = HISTORY_DAYS if has_trend else BASELINE_DAYS

        spoke = grids.known(self.values)
        self.last_heard = np.maximum.accumulate(spoke.any(axis=0) * grids.columns(spoke))
        # By day: the source that spoke last, or the best of those that did.
        self.speaker = spoke.argmax(axis=0)[self.last_heard]

    def on(self, days: Counts, restarted: Counts) -> Recorded:
        speaker, width = self.speaker[days], self.days_back + 1
        windows = sliding_window_view(self.values, width, axis=1)[..., ::-1]
        kept = np.where(self.can_restart[speaker], days - restarted + 1, width)
        kept[days - self.last_heard[days] > BASELINE_DAYS] = 0
        values = grids.first(windows[speaker, days - self.days_back], kept)
        return Recorded(np.where(grids.counts(values) > 0, self.sources[speaker], ""), values)


class Measures:
    def __init__(self, diary: Diary, answered: Iterable[tuple[dt.date, dt.date]]) -> None:
        """`answered` gives the day of each answer that restarted the baselines, and from when."""
        self.first, length = diary.first, (diary.last - diary.first).days + 1
        found = self._laid_out(diary.reports, length)
        self.measures = {name: Measure(name, found[name]) for name in MEASURES if name in found}

        # Another device reads on another scale, so its baseline starts afresh.
        ticked = [each.date for each in diary.saying("new_device") if each.values["new_device"]]
        self.restarted = np.zeros(length, np.intp)
        for known_on, since in (*zip(ticked, ticked, strict=True), *answered):
            later = self.restarted[max(self._place(known_on), 0) :]
            np.maximum(later, self._place(since), out=later)

    def between(
        self, first: dt.date, last: dt.date, *, daytime: bool = False
    ) -> dict[str, Recorded]:
        days = np.arange(self._place(first), self._place(last) + 1)
        return {
            name: measure.on(days, self.restarted[days])
            for name, measure in self.measures.items()
            if (name in DAYTIME) == daytime
        }

    def up_to(self, day: dt.date, *, daytime: bool = False) -> dict[str, Series]:
        recorded = self.between(day, day, daytime=daytime)
        return {name: series for name, each in recorded.items() if (series := each.series(0))}

    def _laid_out(self, reports: list[Report], length: int) -> dict[str, dict[str, Floats]]:
        """By measure, then by source."""
        by_source = defaultdict(list)
        for report in reports:
            if report.date >= self.first:
                by_source[report.source].append(report)
        found: defaultdict[str, dict[str, Floats]] = defaultdict(dict)
        for source, own in by_source.items():
            days = np.array([self._place(report.date) for report in own])
            documents = [report.values for report in own]
            for name in set().union(*documents).intersection(MEASURES):
                found[name][source] = np.full(length, np.nan)
                found[name][source][days] = [values.get(name, np.nan) for values in documents]
        return found

    def _place(self, day: dt.date) -> int:
        return (day - self.first).days
