"""Soreness and fatigue as the athlete reports them, today and over the last days."""

import datetime as dt
from statistics import median

import numpy as np

from agents.readiness.rules.baselines import before
from agents.readiness.rules.days import Days
from agents.readiness.rules.grids import packed
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals.base import Findings, Level, Observation, Range, grade
from agents.readiness.rules.signals.wellness import Trend, WellnessSignal
from agents.readiness.rules.snapshot import Series, Snapshot

# A run of reports is broken by a longer silence, and tips nothing once its last is older.
LONGEST_SILENCE_DAYS, LAPSES_AFTER_DAYS = 3, 3
LIFTING_NOTE = "Better at your last check-in, so it tips nothing."


class Felt(WellnessSignal):
    template = "{:g} of 5"
    evidence = "supported"
    range = Range(1, 5, "1 to 5")

    def weigh(self, days: Days, policy: Policy) -> Findings:
        felt = days.today(self.key)
        found = grade(felt, policy.felt_mild, policy.felt_mild, policy.felt_low)
        is_usual = (found.levels == Level.MILD) & (felt <= days.median_before(self.key))
        return found.where(is_usual, Level.BORDERLINE, "High, but usual for you.")


class Soreness(Felt):
    key = "soreness"
    label = "Soreness"
    measures = ("soreness",)


class Fatigue(Felt):
    key = "fatigue"
    label = "Felt fatigue"
    measures = ("fatigue",)


class FeltTrend(Trend):
    def judge(self, days: Days) -> Findings:
        found, policy = Findings.nothing(days), days.policy
        if recorded := days.recorded.get(self.follows.key):
            # It tips only while the last report is a bad one, which spares looking at most days.
            last = packed(recorded.values[:, : LAPSES_AFTER_DAYS + 1])[:, 0]
            for row in np.flatnonzero(last >= min(policy.felt_mild, policy.felt_low)).tolist():
                if seen := self._in(recorded.series(row), days.snapshots[row].day, policy):
                    found.levels[row] = seen.level
        return found

    def observe(self, snapshot: Snapshot, policy: Policy) -> Observation | None:
        return self._in(snapshot.wellness.get(self.follows.key), snapshot.day, policy)

    def _in(self, series: Series | None, day: dt.date, policy: Policy) -> Observation | None:
        if not series or not any(series.values[-1 - LAPSES_AFTER_DAYS :]):
            return None
        reports = [(ago, value) for ago, value in enumerate(reversed(series.values)) if value]
        run = _run(reports, policy.felt_mild)
        usual = _usual(series, run, policy)
        if usual is not None and usual >= policy.felt_mild:
            # Someone who always says 4 is in a decline only at 5.
            run = _run(reports, policy.felt_low)
        if len(run) < policy.felt_trend_days:
            return None

        level, note, latest = Level.LOW, "", [value for _, value in run[: policy.felt_trend_days]]
        if run[0] != reports[0]:
            level, note = Level.NONE, LIFTING_NOTE
        elif self.follows is Fatigue and min(latest) >= policy.felt_low and run[0][0] <= 1:
            level = Level.STOP
        since = day - dt.timedelta(run[-1][0])
        value = float(median(latest))
        return Observation(self.key, value, usual, series.source, level, note, since=since)


class SorenessTrend(FeltTrend):
    label = "Soreness lately"
    follows = Soreness


class FatigueTrend(FeltTrend):
    label = "Felt fatigue lately"
    follows = Fatigue


def _run(reports: list[tuple[int, float]], least: float) -> list[tuple[int, float]]:
    """The bad reports, latest first, back to where there were two better ones in a row."""
    run: list[tuple[int, float]] = []
    better, later = 0, reports[0][0]
    for ago, value in reports:
        better = 0 if value >= least else better + 1
        if better == 2 or ago - later > LONGEST_SILENCE_DAYS:
            break
        later = ago
        if not better:
            run.append((ago, value))
    # Hard days and easy ones by turns are training, so it begins with bad ones in a row.
    places = {report: place for place, report in enumerate(reports)}
    while len(run) >= 3 and places[run[-1]] - places[run[-3]] > 2:
        run.pop()
    return run


def _usual(series: Series, run: list[tuple[int, float]], policy: Policy) -> float | None:
    """From before the run. Failing that, it may be how they have always answered."""
    for ago in (run[-1][0] if run else 0, 0):
        earlier = [value for value in before(series.values, ago) if value is not None]
        if len(earlier) >= policy.baseline_readings:
            return median(earlier)
    return None
