"""Each signal, described once, and what a reading of one looks like."""

import datetime as dt
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from agents.readiness.rules.snapshot import Fetch


@dataclass(frozen=True)
class Signal:
    key: str
    label: str
    # How a value is written, unit included.
    template: str
    worse: Literal["lower", "higher"]
    evidence: Literal["supported", "modest", "convention", "weak", "expert opinion"]
    biometric: bool = True


SIGNALS = {
    signal.key: signal
    for signal in (
        Signal("hrv", "HRV", "{:.0f} ms", "lower", "modest"),
        Signal("resting_hr", "Resting heart rate", "{:.0f} bpm", "higher", "modest"),
        Signal("sleep_hours", "Sleep", "{:.1f} h", "lower", "modest"),
        Signal("readiness", "Wearable score", "{:.0f}", "lower", "weak"),
        Signal("temperature", "Temperature", "{:+.1f} °C", "higher", "weak"),
        Signal("rest_mode", "Rest mode", "{}", "higher", "expert opinion"),
        Signal("soreness", "Soreness", "{:g} of 5", "higher", "supported"),
        Signal("fatigue", "Felt fatigue", "{:g} of 5", "higher", "supported"),
        Signal("hrv_trend", "HRV this week", "{:.0f} ms", "lower", "modest"),
        Signal(
            "resting_hr_trend", "Resting heart rate this week", "{:.0f} bpm", "higher", "modest"
        ),
        Signal("soreness_trend", "Soreness lately", "{:g} of 5", "higher", "supported"),
        Signal("fatigue_trend", "Felt fatigue lately", "{:g} of 5", "higher", "supported"),
        Signal("illness", "Illness", "{}", "higher", "expert opinion"),
        Signal("pain", "Injury or pain", "{}", "higher", "expert opinion"),
        Signal("comeback", "Return to training", "{}", "lower", "expert opinion"),
        Signal("form", "Form", "{:+.0f}", "lower", "convention", biometric=False),
        Signal("ramp", "Ramp rate", "{:+.1f} a week", "higher", "convention", biometric=False),
        Signal("monotony", "Monotony", "{:.1f}", "higher", "weak", biometric=False),
        Signal("efficiency", "Aerobic efficiency", "{:.1f}%", "higher", "convention"),
        Signal("projection", "Projected fitness", "{:.0f}", "higher", "weak", biometric=False),
    )
}
SYMPTOMS = ("illness", "pain")
# Each with the measure that it follows.
TRENDS = {key: key.removesuffix("_trend") for key in SIGNALS if key.endswith("_trend")}


class Level(IntEnum):
    """How strongly a signal argues for less training."""

    NONE = 0
    # Tips nothing by itself, but settles a borderline morning.
    SUPPORTING = 1
    BORDERLINE = 2
    MILD = 3
    LOW = 4
    STOP = 5


@dataclass(frozen=True)
class Observation:
    key: str
    value: float | str | None = None
    baseline: float | None = None
    source: str | None = None
    level: Level = Level.NONE
    note: str = ""
    tipped: bool = False
    # Why this signal makes the call less sure, if it does.
    doubt: str = ""
    fetch: Fetch | None = None
    # Of a trend, its first day.
    since: dt.date | None = None


def in_sentence(signal_key: str) -> str:
    label = SIGNALS[signal_key].label
    return label if label.split()[0].isupper() else label.lower()
