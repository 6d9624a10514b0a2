"""What the signals that follow a daily wellness value have in common."""

import datetime as dt
from collections.abc import Collection
from dataclasses import replace
from typing import ClassVar, NamedTuple

from agents.phrases import day_name
from agents.readiness.rules.baselines import (
    Comparison,
    Normal,
    compare,
)
from agents.readiness.rules.cycle import luteal_nights
from agents.readiness.rules.overnight_trend import WEEK
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals.base import Level, Observation, Signal
from agents.readiness.rules.snapshot import Series, Snapshot
from training.metrics.symptoms import CHECK_IN

STEP_SHOWS_FOR_READINGS = 14
LUTEAL_NOTE = "Allowing for the late part of your cycle."
STEP_NOTE = "At a better level for {} nights, so your baseline starts there."
WITH_A_CALM_HEART = "Your HRV and resting heart rate say more, so alone it tips nothing."


class Reading(NamedTuple):
    seen: Observation
    compared: Comparison


class WellnessSignal(Signal):
    moves_with_the_cycle: ClassVar[bool] = False

    def read(
        self,
        snapshot: Snapshot,
        policy: Policy,
        usual: Normal | None = None,
        left_out: Collection[int] = (),
    ) -> Reading:
        """Today's value beside its baseline, not yet judged."""
        series = series_of(self.key, snapshot)
        if series is None:
            return Reading(Observation(self.key), Comparison())
        starts = snapshot.cycle_starts if self.moves_with_the_cycle else ()
        luteal = luteal_nights(starts, snapshot.day)
        compared = compare(self.scale, series, policy, luteal, usual, left_out)
        value = None if series.today is None else float(series.today)

        note = doubt = ""
        if value is None:
            if not snapshot.night_is_over:
                note = "Read in the morning."
            elif series.is_habit:
                note, doubt = "Nothing for today yet.", "missing"
        elif compared.baseline is None and self.scale:
            note = f"No baseline until there are {policy.baseline_readings} earlier readings."
            doubt = "no_baseline"
        else:
            if compared.step and compared.step <= STEP_SHOWS_FOR_READINGS:
                note = STEP_NOTE.format(compared.step)
            if 0 in luteal:
                note = f"{note} {LUTEAL_NOTE}".strip()
        seen = Observation(
            self.key,
            value,
            compared.baseline,
            series.source,
            note=note,
            doubt=doubt,
            fetch=series.fetch,
        )
        return Reading(seen, compared)

    def with_number(self, snapshot: Snapshot, seen: Observation, value: float) -> Snapshot:
        return _with_values(snapshot, self.key, seen, value)

    def set_aside(self, seen: Observation) -> Observation:
        """More data must not mean more easy days. A wearable's figure alone must be far out."""
        # A wearable often catches only part of a night. The athlete knows.
        if seen.level != Level.MILD or seen.source == CHECK_IN:
            return seen
        return replace(seen, level=Level.BORDERLINE, note=WITH_A_CALM_HEART)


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


def series_of(key: str, snapshot: Snapshot) -> Series | None:
    series = snapshot.wellness.get(key)
    sdnn = snapshot.wellness.get("hrv_sdnn")
    # SDNN stands in when it is all there is today. It keeps its own baseline.
    if key == "hrv" and sdnn and (not series or (series.today is None and sdnn.today)):
        return replace(sdnn, source=f"{sdnn.source}:sdnn")
    return series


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
