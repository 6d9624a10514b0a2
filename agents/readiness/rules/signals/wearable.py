"""What only a wearable reports: its score, skin temperature and rest mode."""

from dataclasses import replace

import numpy as np

from agents.phrases import true_minus
from agents.readiness.rules.baselines import Scale
from agents.readiness.rules.days import Days
from agents.readiness.rules.grids import Mask, known
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals.base import (
    Findings,
    Level,
    Observation,
    Range,
    Signal,
    State,
    grade,
)
from agents.readiness.rules.signals.wellness import WellnessSignal
from agents.readiness.rules.snapshot import Snapshot


class Score(WellnessSignal):
    key = "readiness"
    label = "Wearable score"
    template = "{:.0f}"
    worse = "lower"
    evidence = "weak"
    measures = (key,)
    is_overnight = True
    scale = Scale(-1, 5)
    range = Range(0, 100)
    # It is mostly made of HRV and resting heart rate.
    votes_as = "hrv"

    def weigh(self, days: Days, policy: Policy) -> Findings:
        distance = self.compared(days).distance
        found = grade(distance, policy.score_mild, policy.score_mild, policy.score_low)
        is_poor = ~known(distance) & (days.today(self.key) < policy.score_floor)
        return found.where(is_poor, Level.MILD, "Low on any wearable’s scale.")

    def beside_a_calm_heart(self, found: Findings, is_calm: Mask, days: Days) -> Findings:
        return self.set_aside(found, is_calm, days)


class Temperature(WellnessSignal):
    """Already a deviation from the athlete's normal, and often the first sign of an illness."""

    key = "temperature"
    label = "Temperature"
    template = "{:+.1f} °C"
    evidence = "weak"
    measures = (key,)
    range = Range(-4, 4, "°C", digits=1)
    is_overnight = is_for_safety = moves_with_the_cycle = True

    def weigh(self, days: Days, policy: Policy) -> Findings:
        rise = days.today(self.key)
        # Rounded, since 0.9 − 0.2 must not fall a hair short of 0.7.
        rise = np.where(days.luteal[:, 0], (rise - policy.luteal_temperature).round(6), rise)
        return grade(
            rise, policy.temperature_watch, policy.temperature_mild, policy.temperature_low
        )

    def range_in(self, imperial: bool) -> Range | None:
        return Range(-7, 7, "°F", digits=1, factor=1.8) if imperial else self.range

    def shown(self, value: float, imperial: bool) -> str:
        return true_minus(f"{value * 1.8:+.1f} °F" if imperial else self.template.format(value))


class RestMode(Signal):
    """Listed only while it is on, since most athletes have no such switch."""

    key = "rest_mode"
    label = "Rest mode"
    evidence = "expert opinion"
    measures = (key,)
    states = {"off": State("Off", "had rest mode been off")}
    is_for_safety = is_told_in_full = True

    def judge(self, days: Days) -> Findings:
        return Findings.nothing(days).where(days.today(self.key) > 0, Level.LOW)

    def describe(self, day: Days, found: Findings) -> Observation | None:
        if not found.level:
            return None
        series = day.snapshots[0].wellness[self.key]
        return Observation(self.key, "On", None, series.source, found.level, fetch=series.fetch)

    def with_state(self, snapshot: Snapshot, state: str) -> Snapshot:
        others = {key: series for key, series in snapshot.wellness.items() if key != self.key}
        return replace(snapshot, wellness=others)

    def reason(self, seen: Observation, value: str, snapshot: Snapshot, policy: Policy) -> str:
        return "You have switched on rest mode in Oura."

    def in_brief(self, value: str) -> str:
        return "rest mode on"
