"""What the signals that follow a daily wellness value have in common."""

import datetime as dt
from dataclasses import replace
from typing import ClassVar

from agents.phrases import day_name
from agents.readiness.rules.baselines import Comparison
from agents.readiness.rules.days import Days
from agents.readiness.rules.grids import Mask, known
from agents.readiness.rules.history import series_of
from agents.readiness.rules.overnight_trend import WEEK
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals.base import Findings, Level, Observation, Signal
from agents.readiness.rules.snapshot import Series, Snapshot
from training.metrics.symptoms import CHECK_IN

STEP_SHOWS_FOR_READINGS = 14
LUTEAL_NOTE = "Allowing for the late part of your cycle."
STEP_NOTE = "At a better level for {} nights, so your baseline starts there."
WITH_A_CALM_HEART = "Your HRV and resting heart rate say more, so alone it tips nothing."


class WellnessSignal(Signal):
    moves_with_the_cycle: ClassVar[bool] = False

    def judge(self, days: Days) -> Findings:
        return (
            self.weigh(days, days.policy) if self.key in days.recorded else Findings.nothing(days)
        )

    def weigh(self, days: Days, policy: Policy) -> Findings:
        """For an athlete who records it."""
        raise NotImplementedError

    def compared(self, days: Days) -> Comparison:
        assert self.scale
        return days.compared(self.key, self.scale)

    def describe(self, day: Days, found: Findings) -> Observation | None:
        seen = self.read(day)
        return replace(seen, level=found.level, note=found.note or seen.note)

    def read(self, day: Days) -> Observation:
        """The day's value beside its baseline, not yet judged."""
        (snapshot,), policy = day.snapshots, day.policy
        if (series := series_of(self.key, snapshot)) is None:
            return Observation(self.key)
        value = None if series.today is None else float(series.today)
        usual = self.compared(day).baseline if self.scale else day.median_before(self.key)
        baseline = round(usual.item(), 6) if known(usual) else None

        note = doubt = ""
        if value is None:
            if not snapshot.night_is_over:
                note = "Read in the morning."
            elif day.is_habit(self.key):
                note, doubt = "Nothing for today yet.", "missing"
        elif baseline is None and self.scale:
            note = f"No baseline until there are {policy.baseline_readings} earlier readings."
            doubt = "no_baseline"
        else:
            step = self.compared(day).step.item() if self.scale else 0
            if 0 < step <= STEP_SHOWS_FOR_READINGS:
                note = STEP_NOTE.format(step)
            if self.moves_with_the_cycle and day.luteal[0, 0]:
                note = f"{note} {LUTEAL_NOTE}".strip()
        return Observation(
            self.key, value, baseline, series.source, note=note, doubt=doubt, fetch=series.fetch
        )

    def with_number(self, snapshot: Snapshot, seen: Observation, value: float) -> Snapshot:
        return _with_values(snapshot, self.key, seen, value)

    def set_aside(self, found: Findings, is_alone: Mask, days: Days) -> Findings:
        """More data must not mean more easy days. A wearable's figure alone must be far out."""
        # A wearable often catches only part of a night. The athlete knows.
        is_a_wearables = days.recorded[self.key].sources != CHECK_IN
        is_mild = found.levels == Level.MILD
        return found.where(is_alone & is_mild & is_a_wearables, Level.BORDERLINE, WITH_A_CALM_HEART)


class Trend(Signal):
    """Another signal over days or weeks. It is listed only while that is worse than usual."""

    follows: ClassVar[type[WellnessSignal]]
    is_for_safety = is_told_in_full = True

    def __init_subclass__(cls) -> None:
        if signal := getattr(cls, "follows", None):
            cls.key, cls.evidence, cls.worse = f"{signal.key}_trend", signal.evidence, signal.worse
            cls.template, cls.range = signal.template, signal.range

    def with_number(self, snapshot: Snapshot, seen: Observation, value: float) -> Snapshot:
        return _with_values(snapshot, self.follows.key, seen, value)

    def reason(self, seen: Observation, value: str, snapshot: Snapshot, policy: Policy) -> str:
        assert seen.since
        way = "down" if self.worse == "lower" else "up"
        text = f"{self.follows.label} has been {way} since {day_name(seen.since)}: {value} lately"
        if seen.baseline is None:
            return f"{text}."
        return f"{text}, against your usual {self.shown(seen.baseline, imperial=False)}."


def _with_values(snapshot: Snapshot, key: str, seen: Observation, value: float) -> Snapshot:
    measure = "hrv_sdnn" if str(seen.source).endswith(":sdnn") else key
    series = snapshot.wellness[measure]
    values = [*series.values]
    for day in _last_week(series, snapshot.day, seen.since) if seen.since else [-1]:
        values[day] = value
    series = replace(series, values=tuple(values))
    return replace(snapshot, wellness={**snapshot.wellness, measure: series})


def _last_week(series: Series, day: dt.date, since: dt.date) -> list[int]:
    """The places of the readings that a trend's figure is taken from."""
    days = range(max(-(day - since).days - 1, -len(series.values)), 0)
    return [each for each in days if series.values[each] is not None][-WEEK:]
