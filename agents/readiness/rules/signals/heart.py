"""HRV and resting heart rate. They are largely one thing, so they are judged together."""

import datetime as dt
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from agents.readiness.rules import baselines
from agents.readiness.rules.baselines import SCALES, Comparison
from agents.readiness.rules.days import Days
from agents.readiness.rules.grids import Floats, Mask, first, known, medians, only, or_zero, packed
from agents.readiness.rules.overnight_trend import WEEK
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals.base import Findings, Level, Observation, Range, grade
from agents.readiness.rules.signals.wellness import Trend, WellnessSignal

GLITCH_NOTE = (
    "Doubtful: a jump this large, with all else calm, is usually the sensor. "
    "It counts if tomorrow repeats it."
)
LIFTING_NOTE = "The last nights are back near normal, so it tips nothing."
OUTSIDE_NOTE = "Outside your range, but the other heart signal is calm."


class HeartSignal(WellnessSignal):
    evidence = "modest"
    is_overnight = moves_with_the_cycle = True

    def describe(self, day: Days, found: Findings) -> Observation:
        seen = replace(self.read(day), level=found.level)
        if found.note == GLITCH_NOTE:
            return replace(seen, note=GLITCH_NOTE, doubt="glitch")
        return replace(seen, note=f"{found.note} {seen.note}".strip())


class Hrv(HeartSignal):
    key = "hrv"
    label = "HRV"
    template = "{:.0f} ms"
    worse = "lower"
    measures = ("hrv", "hrv_sdnn")
    scale = SCALES[key]
    range = Range(10, 300, "ms")


class RestingHr(HeartSignal):
    key = "resting_hr"
    label = "Resting heart rate"
    template = "{:.0f} bpm"
    measures = (key,)
    votes_as = Hrv.key
    scale = SCALES[key]
    range = Range(25, 130, "bpm")


class HeartTrend(Trend):
    def describe(self, day: Days, found: Findings) -> Observation | None:
        if not found.level and not found.note:
            return None
        tonight, week = self.follows().read(day), _last_week(self.follows.key, day).item()
        since = day.snapshots[0].day - dt.timedelta(day.declines.began.item())
        return Observation(
            self.key, week, tonight.baseline, tonight.source, found.level, found.note, since=since
        )


class HrvTrend(HeartTrend):
    label = "HRV this week"
    follows = Hrv


class RestingHrTrend(HeartTrend):
    label = "Resting heart rate this week"
    follows = RestingHr


NIGHTS, TRENDS = (Hrv.key, RestingHr.key), (HrvTrend.key, RestingHrTrend.key)


class Heart(NamedTuple):
    findings: dict[str, Findings]
    # Missing without HRV or resting heart rate for the day, and a baseline to judge it by.
    strain: Floats

    @property
    def is_calm(self) -> Mask:
        hrv, resting_hr = (self.findings[key].levels for key in NIGHTS)
        return known(self.strain) & ~np.logical_or(hrv, resting_hr)


def judge(days: Days, is_all_else_well: Mask) -> Heart:
    if days.recorded.keys().isdisjoint(NIGHTS):
        nothing = dict.fromkeys(NIGHTS + TRENDS, Findings.nothing(days))
        return Heart(nothing, np.full(len(days), np.nan))

    policy, trends = days.policy, _declining(days)
    may_doubt = is_all_else_well & ~np.any([trend.levels for trend in trends], axis=0)
    hrv, resting_hr = (days.compared(key, SCALES[key]) for key in NIGHTS)
    hrv, hrv_glitch = _doubted(hrv, resting_hr, may_doubt, policy)
    resting_hr, resting_hr_glitch = _doubted(resting_hr, hrv, may_doubt, policy)
    strain = baselines.strain(hrv.distance, resting_hr.distance)
    levels = _tonight(hrv, resting_hr, strain, days).levels

    nights = []
    for compared, is_glitch in ((hrv, hrv_glitch), (resting_hr, resting_hr_glitch)):
        distance = only(or_zero(compared.distance), known(strain))
        found = Findings(levels * (distance >= min(1, policy.overnight_watch)))
        is_outside = (found.levels == Level.NONE) & (distance >= policy.overnight_mild)
        nights.append(found._replace(notes=((is_outside, OUTSIDE_NOTE), (is_glitch, GLITCH_NOTE))))
    return Heart(dict(zip(NIGHTS + TRENDS, nights + trends, strict=True)), strain)


def _tonight(hrv: Comparison, resting_hr: Comparison, strain: Floats, days: Days) -> Findings:
    policy = days.policy
    weeks = [only(each.week, known(each.distance)) for each in (hrv, resting_hr)]
    # Their mean, or whichever there is.
    week = (np.fmin(*weeks) + np.fmax(*weeks)) / 2
    carry = np.where(days.declines.holds, 0, policy.overnight_carry)
    cuts = (policy.overnight_watch, policy.overnight_mild, policy.overnight_low)
    found = grade(strain - np.minimum(carry * week, policy.overnight_most_carried), *cuts)
    night_before = or_zero(baselines.strain(hrv.distance_before, resting_hr.distance_before))
    return found.where(np.minimum(strain, night_before) >= policy.overnight_rest, Level.STOP)


def _doubted(
    night: Comparison, other: Comparison, may_doubt: Mask, policy: Policy
) -> tuple[Comparison, Mask]:
    """Less a wild figure which the other heart signal knows nothing of, and the days with one."""
    is_repeated = or_zero(night.distance_before) >= policy.overnight_low
    is_unbacked = other.distance < policy.overnight_mild
    is_glitch = may_doubt & night.is_implausible & is_unbacked & ~is_repeated
    tonight, before = only(night.distance, ~is_glitch), only(night.distance_before, ~is_glitch)
    return night._replace(distance=tonight, distance_before=before), is_glitch


def _declining(days: Days) -> list[Findings]:
    """Listed only while there is one, and only for a measure that has moved."""
    declines, nothing = days.declines, Findings.nothing(days)
    if not declines.holds.any():
        return [nothing, nothing]
    distances = [
        (SCALES[key].of(_last_week(key, days)) - usual.centre) / usual.spread
        for key, usual in declines.normals.items()
    ]
    least = np.minimum(1, np.fmax(*distances))
    return [
        nothing.where(moved, Level.LOW).where(moved & declines.is_lifting, Level.NONE, LIFTING_NOTE)
        for moved in (distance >= least for distance in distances)
    ]


def _last_week(key: str, days: Days) -> Floats:
    """The median of a decline's last seven readings."""
    found, holds = np.full(len(days), np.nan), days.declines.holds
    within = first(days.values(key)[holds], days.declines.began[holds] + 1)
    found[holds] = medians(packed(within)[:, :WEEK])
    return found
