"""How far a value lies from the athlete's own normal."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from statistics import median
from typing import NamedTuple

from agents.readiness.rules.policy import Policy
from agents.readiness.rules.snapshot import BASELINE_DAYS, Series

MAD_TO_SD = 1.4826
LOWEST_HRV = 10
# The latest readings are checked for a step against this many of the oldest.
READINGS_BEFORE_A_STEP = 21
# Of the readings since a step, those at the new level must lead the others by this share.
CLEAN_STEP = 0.8

Values = Sequence[float | None]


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
    # False for sleep: a week of long nights on holiday is no new normal.
    can_step: bool = True
    # Worse by this much overnight, with nothing else amiss, is more likely the sensor.
    implausible: float = math.inf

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
    "hrv": Scale(-1, 0.12, typical_spread=0.2, luteal=0.12, logarithmic=True, implausible=1.0),
    "resting_hr": Scale(1, 2.5, typical_spread=3.5, luteal=2, implausible=18),
}


class Normal(NamedTuple):
    centre: float
    spread: float
    # How many readings there have been since a move to a better level, if it starts at one.
    step: int | None = None

    def distance_to(self, scaled: float) -> float:
        return (scaled - self.centre) / self.spread


class Comparison(NamedTuple):
    baseline: float | None = None
    # In robust standard deviations, positive when worse. None without a value or a baseline.
    distance: float | None = None
    # Last night's, from the same baseline.
    distance_before: float | None = None
    step: int | None = None
    is_implausible: bool = False
    # That of the median of the week before.
    week: float = 0


def outside_luteal(scale: Scale, series: Series, luteal: Collection[int]) -> Values:
    """`luteal` holds the nights to make allowance for, in days ago."""
    if not luteal:
        return series.values
    values = list(series.values)
    for ago in luteal:
        if ago < len(values) and (value := values[-1 - ago]) is not None:
            values[-1 - ago] = scale.outside_luteal(value)
    return values


def before(values: Values, ago: int, left_out: Collection[int] = ()) -> Values:
    """What a baseline is made of: the days before the one that is `ago`, less those left out."""
    last = len(values) - 1
    first, end = max(last - ago - BASELINE_DAYS, 0), max(last - ago, 0)
    if not left_out:
        return values[first:end]
    return [values[day] for day in range(first, end) if last - day not in left_out]


def compare(
    scale: Scale | None,
    series: Series,
    policy: Policy,
    luteal: Collection[int] = (),
    usual: Normal | None = None,
    left_out: Collection[int] = (),
) -> Comparison:
    """With `usual` if that is given, and otherwise with the days before, less those `left_out`."""
    if scale is None:
        earlier = [value for value in before(series.values, 0) if value is not None]
        return Comparison(median(earlier) if len(earlier) >= policy.baseline_readings else None)

    values = outside_luteal(scale, series, luteal)
    usual = usual or normal(scale, scale.readings(before(values, 0, left_out)), policy)
    if usual is None:
        return Comparison()
    last_night, today = [
        None if value is None else usual.distance_to(scale.of(value)) for value in values[-2:]
    ]
    baseline = scale.back(usual.centre + (scale.luteal if 0 in luteal else 0))
    jump = (today or 0) * usual.spread
    is_implausible = jump >= scale.implausible and (today or 0) >= policy.overnight_rest
    week = usual.distance_to(median(scale.readings(values[-8:-1]) or [usual.centre]))
    return Comparison(round(baseline, 6), today, last_night, usual.step, is_implausible, week)


def normal(
    scale: Scale, readings: Sequence[float], policy: Policy, *, settled_after: int = 0
) -> Normal | None:
    """From scaled readings, oldest first. After a step for the better, only those since count."""
    if len(readings) < policy.baseline_readings:
        return None
    step = _step(scale, readings, policy) if scale.can_step else None
    if step and step >= settled_after:
        centre, spread = _centre_and_spread(scale, readings[-step:])
        # A few good nights in a row look steadier than anyone is.
        _, spread_before = _centre_and_spread(scale, readings[:-step] or readings)
        return Normal(centre, max(spread, spread_before), step)
    return Normal(*_centre_and_spread(scale, readings))


def strain(hrv: float | None, resting_hr: float | None, pulse_weight: int = 1) -> float | None:
    """One signal from two that are largely the same."""
    if hrv is None or resting_hr is None:
        return resting_hr if hrv is None else hrv
    both = (hrv + pulse_weight * resting_hr) / (1 + pulse_weight)
    # A calm heart rate can halve a fall in HRV, but not hide it.
    return max(both, hrv / 2) if hrv > 0 else both


def _centre_and_spread(scale: Scale, readings: Sequence[float]) -> tuple[float, float]:
    # In order, their distances from the centre are two runs, which are quick to sort again.
    ordered = sorted(readings)
    centre = median(ordered)
    spread = MAD_TO_SD * median([abs(reading - centre) for reading in ordered])
    if scale.typical_spread:
        spread = (spread + scale.typical_spread) / 2
    return centre, max(spread, scale.smallest_spread)


def _step(scale: Scale, readings: Sequence[float], policy: Policy) -> int | None:
    oldest = readings[: -policy.step_readings][:READINGS_BEFORE_A_STEP]
    if len(oldest) < policy.baseline_readings:
        return None
    was, now = median(oldest), median(readings[-policy.step_readings :])
    # The floor settles most days, and saves working out the spread.
    if was - now < policy.step_size * scale.smallest_spread:
        return None
    if was - now < policy.step_size * _centre_and_spread(scale, oldest)[1]:
        return None
    # Looking back, the step lies where readings nearer the new level most outnumber the rest.
    nearer = (1 if abs(each - now) < abs(each - was) else -1 for each in reversed(readings))
    leads = list(accumulate(nearer))
    lead = max(leads)
    since = leads.index(lead) + 1
    return since if lead >= max(policy.step_readings, CLEAN_STEP * since) else None
