"""How far today's value lies from the athlete's own normal."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from statistics import median
from typing import NamedTuple

from agents.rules.policy import Policy
from agents.rules.snapshot import Series

MAD_TO_SD = 1.4826
LOWEST_HRV = 10
# The latest readings are checked for a step against this many of the oldest.
READINGS_BEFORE_A_STEP = 21


@dataclass(frozen=True)
class Scale:
    """Puts a measure where higher is worse, and where it varies evenly."""

    sign: int
    # A run of near-identical nights must not make an ordinary wobble look extreme.
    smallest_spread: float
    # A spread taken from 60 nights is noisy, so it is averaged with that of most people.
    typical_spread: float | None = None
    # How much worse it reads in the luteal phase.
    luteal: float = 0
    logarithmic: bool = False
    # False for sleep: a week of short nights is no new normal.
    can_step: bool = True

    def of(self, value: float) -> float:
        return self.sign * (math.log(max(value, LOWEST_HRV)) if self.logarithmic else value)

    def back(self, scaled: float) -> float:
        return math.exp(self.sign * scaled) if self.logarithmic else self.sign * scaled

    def outside_luteal(self, value: float) -> float:
        better = -self.sign * self.luteal
        return value * math.exp(better) if self.logarithmic else value + better

    def readings(self, values: Iterable[float | None]) -> list[float]:
        """Those that belong in a baseline, scaled."""
        sign = self.sign
        if self.logarithmic:
            return [sign * math.log(value) for value in values if value and value >= LOWEST_HRV]
        return [sign * value for value in values if value is not None]


SCALES = {
    "hrv": Scale(-1, 0.12, typical_spread=0.2, luteal=0.12, logarithmic=True),
    "resting_hr": Scale(1, 2.5, typical_spread=3.5, luteal=2),
    "sleep_hours": Scale(-1, 0.75, can_step=False),
    "readiness": Scale(-1, 5),
}


class Step(NamedTuple):
    """A move to a new level that has held, as when one device takes over from another."""

    readings: int
    is_worse: bool


class Normal(NamedTuple):
    centre: float
    spread: float
    step: Step | None = None

    def distance_to(self, scaled: float) -> float:
        return (scaled - self.centre) / self.spread


class Comparison(NamedTuple):
    baseline: float | None = None
    # In robust standard deviations, positive when worse. None without a value or a baseline.
    distance: float | None = None
    # Last night's, from the same baseline.
    distance_before: float | None = None
    step: Step | None = None


def compare(key: str, series: Series, policy: Policy, luteal: Collection[int] = ()) -> Comparison:
    """`luteal` holds the nights to make allowance for, in days ago."""
    scale = SCALES.get(key)
    if scale is None:
        earlier = series.earlier
        return Comparison(median(earlier) if len(earlier) >= policy.baseline_readings else None)

    values = list(series.values)
    for ago in luteal:
        if ago < len(values) and (value := values[-1 - ago]) is not None:
            values[-1 - ago] = scale.outside_luteal(value)
    usual = normal(scale, scale.readings(values[:-1]), policy)
    if usual is None:
        return Comparison()
    before, today = (
        None if value is None else usual.distance_to(scale.of(value)) for value in values[-2:]
    )
    baseline = scale.back(usual.centre + (scale.luteal if 0 in luteal else 0))
    return Comparison(round(baseline, 6), today, before, usual.step)


def normal(scale: Scale, readings: Sequence[float], policy: Policy) -> Normal | None:
    """From scaled readings, oldest first. After a step, only those since it count."""
    if len(readings) < policy.baseline_readings:
        return None
    step = _step(scale, readings, policy) if scale.can_step else None
    centre, spread = _centre_and_spread(scale, readings[-step.readings :] if step else readings)
    return Normal(centre, spread, step)


def _centre_and_spread(scale: Scale, readings: Sequence[float]) -> tuple[float, float]:
    centre = median(readings)
    spread = MAD_TO_SD * median([abs(reading - centre) for reading in readings])
    if scale.typical_spread:
        spread = (spread + scale.typical_spread) / 2
    return centre, max(spread, scale.smallest_spread)


def _step(scale: Scale, readings: Sequence[float], policy: Policy) -> Step | None:
    oldest = readings[: -policy.step_readings][:READINGS_BEFORE_A_STEP]
    if len(oldest) < policy.baseline_readings:
        return None
    was, now = median(oldest), median(readings[-policy.step_readings :])
    moved = abs(now - was)
    # The floor settles most days, and saves working out the spread.
    if moved < policy.step_size * scale.smallest_spread:
        return None
    if moved < policy.step_size * _centre_and_spread(scale, oldest)[1]:
        return None
    # Looking back, the step lies where readings nearer the new level most outnumber the rest.
    nearer = (1 if abs(each - now) < abs(each - was) else -1 for each in reversed(readings))
    leads = list(accumulate(nearer))
    lead = max(leads)
    return Step(leads.index(lead) + 1, now > was) if lead >= policy.step_readings else None
