"""A week's nights and check-ins beside the athlete's usual."""

import datetime as dt
from dataclasses import dataclass
from statistics import fmean

from agents.readiness.rules.baselines import Scale, before, normal_of
from agents.readiness.rules.history import series_of
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals import SIGNALS
from agents.readiness.rules.snapshot import Snapshot

KEYS = ("hrv", "resting_hr", "sleep_hours", "soreness", "fatigue")
FEWEST_READINGS = 3
# In the spread of single days. A week's mean varies far less, so this is about twice its own.
NOTABLE = 0.75
FELT = Scale(1, 1, can_step=False)


@dataclass(frozen=True)
class Average:
    key: str
    source: str
    readings: int
    value: float
    # None without enough earlier readings.
    usual: float | None = None
    is_notable: bool = False
    is_worse: bool = False

    @property
    def label(self) -> str:
        return SIGNALS[self.key].label

    @property
    def shown(self) -> str:
        return self._shown(self.value)

    @property
    def usual_shown(self) -> str | None:
        return None if self.usual is None else self._shown(self.usual)

    @property
    def way(self) -> str:
        """Blank where it is about usual, or there is no usual."""
        if self.usual is None or not self.is_notable:
            return ""
        return "up" if self.value > self.usual else "down"

    def _shown(self, value: float) -> str:
        signal = SIGNALS[self.key]
        return signal.shown(value if signal.scale else round(value, 1), imperial=False)


def averages(snapshot: Snapshot, monday: dt.date, policy: Policy) -> list[Average]:
    """From Monday to the snapshot's day. The usual is from before the week."""
    found, days = [], (snapshot.day - monday).days + 1
    for key in KEYS:
        series, scale = series_of(key, snapshot), SIGNALS[key].scale or FELT
        week = [value for value in series.values[-days:] if value is not None] if series else []
        if not series or len(week) < FEWEST_READINGS:
            continue
        mean, source = fmean(week), series.source.split(":")[0]
        if usual := normal_of(scale, before(series.values, days - 1), policy):
            centre, spread = usual
            distance = float(scale.of(mean) - centre) / spread
            judged = (float(scale.back(centre)), abs(distance) >= NOTABLE, distance > 0)
            found.append(Average(key, source, len(week), mean, *judged))
        else:
            found.append(Average(key, source, len(week), mean))
    return found
