"""HRV and resting heart rate. They are largely one thing, so they are judged together."""

import datetime as dt
from dataclasses import replace
from statistics import fmean, median
from typing import NamedTuple

from agents.readiness.rules import baselines, overnight_trend
from agents.readiness.rules.baselines import (
    SCALES,
    outside_luteal,
)
from agents.readiness.rules.cycle import luteal_nights
from agents.readiness.rules.overnight_trend import WEEK, Decline
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals.base import Level, Observation, Range, grade
from agents.readiness.rules.signals.wellness import Reading, Trend, WellnessSignal, series_of
from agents.readiness.rules.snapshot import Series, Snapshot

GLITCH_NOTE = (
    "Doubtful: a jump this large, with all else calm, is usually the sensor. "
    "It counts if tomorrow repeats it."
)
LIFTING_NOTE = "The last nights are back near normal, so it tips nothing."


class Hrv(WellnessSignal):
    key = "hrv"
    label = "HRV"
    template = "{:.0f} ms"
    worse = "lower"
    evidence = "modest"
    measures = ("hrv", "hrv_sdnn")
    scale = SCALES[key]
    range = Range(10, 300, "ms")
    is_overnight = moves_with_the_cycle = True


class RestingHr(WellnessSignal):
    key = "resting_hr"
    label = "Resting heart rate"
    template = "{:.0f} bpm"
    evidence = "modest"
    measures = (key,)
    votes_as = Hrv.key
    scale = SCALES[key]
    range = Range(25, 130, "bpm")
    is_overnight = moves_with_the_cycle = True


class HrvTrend(Trend):
    label = "HRV this week"
    follows = Hrv


class RestingHrTrend(Trend):
    label = "Resting heart rate this week"
    follows = RestingHr


class Heart(NamedTuple):
    signals: list[Observation]
    # None without HRV or resting heart rate for today, and a baseline to judge it by.
    strain: float | None

    @property
    def is_calm(self) -> bool:
        return self.strain is not None and not any(s.level for s in self.signals if not s.since)


def observe(snapshot: Snapshot, policy: Policy, *, is_all_else_well: bool) -> Heart:
    both, luteal = (Hrv(), RestingHr()), luteal_nights(snapshot.cycle_starts, snapshot.day)
    nights = {each.key: series for each in both if (series := series_of(each.key, snapshot))}
    measures = {key: outside_luteal(SCALES[key], series, luteal) for key, series in nights.items()}
    trend = overnight_trend.find(measures, policy)
    usual = trend.decline.normals if trend.decline else {}
    hrv, resting_hr = (s.read(snapshot, policy, usual.get(s.key), trend.left_out) for s in both)

    trends = _declining([hrv, resting_hr], nights, trend.decline, snapshot.day)
    if is_all_else_well and not any(seen.level for seen in trends):
        hrv, resting_hr = _doubted(hrv, resting_hr, policy), _doubted(resting_hr, hrv, policy)
    tonight = _tonight(hrv, resting_hr, policy, 0 if trend.decline else policy.overnight_carry)
    return Heart([*tonight.signals, *trends], tonight.strain)


def _tonight(hrv: Reading, resting_hr: Reading, policy: Policy, carry: float) -> Heart:
    strain = baselines.strain(hrv.compared.distance, resting_hr.compared.distance)
    if strain is None:
        return Heart([hrv.seen, resting_hr.seen], None)
    before = hrv.compared.distance_before, resting_hr.compared.distance_before
    night_before = baselines.strain(*before) or 0
    weeks = [each.compared.week for each in (hrv, resting_hr) if each.compared.distance is not None]
    cuts = (policy.overnight_watch, policy.overnight_mild, policy.overnight_low)
    level = grade(strain - min(carry * fmean(weeks), policy.overnight_most_carried), *cuts)
    if min(strain, night_before) >= policy.overnight_rest:
        level = Level.STOP

    signals = []
    for seen, compared in (hrv, resting_hr):
        distance = compared.distance or 0
        if level and distance >= min(1, policy.overnight_watch):
            seen = replace(seen, level=level)
        elif distance >= policy.overnight_mild:
            note = "Outside your range, but the other heart signal is calm."
            seen = replace(seen, note=f"{note} {seen.note}".strip())
        signals.append(seen)
    return Heart(signals, strain)


def _doubted(reading: Reading, other: Reading, policy: Policy) -> Reading:
    """One night's wild figure, which the other heart signal knows nothing of."""
    compared, beside = reading.compared, other.compared.distance
    is_repeated = (compared.distance_before or 0) >= policy.overnight_low
    is_backed = beside is None or beside >= policy.overnight_mild
    if not compared.is_implausible or is_repeated or is_backed:
        return reading
    seen = replace(reading.seen, note=GLITCH_NOTE, doubt="glitch")
    return Reading(seen, compared._replace(distance=None, distance_before=None))


def _declining(
    readings: list[Reading], nights: dict[str, Series], decline: Decline | None, day: dt.date
) -> list[Observation]:
    """Listed only while there is one, and only for a measure that has moved."""
    if decline is None:
        return []
    moved = {}
    for tonight, _ in readings:
        series, usual = nights.get(tonight.key), decline.normals.get(tonight.key)
        if series and usual and (week := _last_week(series, decline.began)):
            seen = Observation(
                f"{tonight.key}_trend", median(week), tonight.baseline, series.source
            )
            moved[seen] = usual.distance_to(SCALES[tonight.key].of(median(week)))
    level, note = (Level.NONE, LIFTING_NOTE) if decline.is_lifting else (Level.LOW, "")
    since, least = day - dt.timedelta(decline.began), min(1, max(moved.values(), default=1))
    return [
        replace(seen, level=level, note=note, since=since)
        for seen, distance in moved.items()
        if distance >= least
    ]


def _last_week(series: Series, began: int) -> list[float]:
    return [value for value in series.values[-1 - began :] if value is not None][-WEEK:]
