"""How far a value lies from the athlete's own normal."""

import math
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from agents.readiness.rules.grids import (
    Counts,
    Floats,
    Grid,
    Mask,
    Values,
    columns,
    counts,
    grid_of,
    known,
    medians,
    only,
    or_zero,
    packed,
)
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.snapshot import BASELINE_DAYS

MAD_TO_SD = 1.4826
LOWEST_HRV = 10
# The latest readings are checked for a step against this many of the oldest.
READINGS_BEFORE_A_STEP = 21
# Of the readings since a step, those at the new level must lead the others by this share.
CLEAN_STEP = 0.8
# The columns that a baseline is made of.
DAYS_BEFORE = slice(1, 1 + BASELINE_DAYS)

Number = TypeVar("Number", float, Floats)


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

    def of(self, value: Number) -> Number:
        return self.sign * (np.log(np.maximum(value, LOWEST_HRV)) if self.logarithmic else value)

    def back(self, scaled: Number) -> Number:
        return np.exp(self.sign * scaled) if self.logarithmic else self.sign * scaled

    def outside_luteal(self, values: Grid) -> Grid:
        better = -self.sign * self.luteal
        return values * math.exp(better) if self.logarithmic else values + better

    def readings(self, values: Grid) -> Grid:
        """Those that belong in a baseline, scaled."""
        return self.of(only(values, values >= LOWEST_HRV) if self.logarithmic else values)


SCALES = {
    "hrv": Scale(-1, 0.12, typical_spread=0.2, luteal=0.12, logarithmic=True, implausible=1.0),
    "resting_hr": Scale(1, 2.5, typical_spread=3.5, luteal=2, implausible=18),
}


class Normal(NamedTuple):
    """For each row. With too few readings, it is missing."""

    centre: Floats
    spread: Floats
    # How many readings there have been since a move to a better level, if it starts at one.
    step: Counts

    def distances_to(self, scaled: Grid) -> Grid:
        return (scaled - self.centre[:, None]) / self.spread[:, None]

    def otherwise(self, other: "Normal") -> "Normal":
        has_one = known(self.centre)
        return Normal._make(np.where(has_one, *both) for both in zip(self, other, strict=True))


class Comparison(NamedTuple):
    baseline: Floats
    # In robust standard deviations, positive when worse. Missing without a value or a baseline.
    distance: Floats
    # Last night's, from the same baseline.
    distance_before: Floats
    step: Counts
    is_implausible: Mask
    # That of the median of the week before.
    week: Floats


def compare(scale: Scale, values: Grid, usual: Normal, policy: Policy) -> Comparison:
    today, last_night = usual.distances_to(scale.of(values[:, :2])).T
    is_implausible = (today * usual.spread >= scale.implausible) & (today >= policy.overnight_rest)
    week = or_zero((medians(scale.readings(values[:, 1:8])) - usual.centre) / usual.spread)
    return Comparison(scale.back(usual.centre), today, last_night, usual.step, is_implausible, week)


def normal(scale: Scale, values: Grid, policy: Policy, *, settled_after: int = 0) -> Normal:
    """After a step for the better, only the readings since count."""
    readings = packed(scale.readings(values))
    centre, spread = _centre_and_spread(scale, readings)
    step = _steps(scale, readings, policy) if scale.can_step else np.zeros(len(values), np.intp)
    step[step < settled_after] = 0
    if (stepped := step > 0).any():
        is_since = columns(readings) < step[stepped, None]
        centre[stepped], since = _centre_and_spread(scale, only(readings[stepped], is_since))
        # A few good nights in a row look steadier than anyone is.
        _, before_it = _centre_and_spread(scale, only(readings[stepped], ~is_since))
        spread[stepped] = np.fmax(since, before_it)
    return Normal(only(centre, counts(readings) >= policy.baseline_readings), spread, step)


def normal_of(scale: Scale, values: Values, policy: Policy) -> tuple[float, float] | None:
    """The centre and the spread of one series."""
    centre, spread, _ = normal(scale, grid_of([values], BASELINE_DAYS), policy)
    return (centre.item(), spread.item()) if known(centre) else None


def before(values: Values, ago: int) -> Values:
    """What a baseline is made of: the days before the one that is `ago`."""
    end = max(len(values) - 1 - ago, 0)
    return values[max(end - BASELINE_DAYS, 0) : end]


def strain(hrv: Floats, resting_hr: Floats, pulse_weight: int = 1) -> Floats:
    """One signal from two that are largely the same, or from whichever there is."""
    both = (hrv + pulse_weight * resting_hr) / (1 + pulse_weight)
    # A calm heart rate can halve a fall in HRV, but not hide it.
    both = np.where(hrv > 0, np.maximum(both, hrv / 2), both)
    return np.where(known(both), both, np.fmax(hrv, resting_hr))


def _centre_and_spread(scale: Scale, readings: Grid) -> tuple[Floats, Floats]:
    centre = medians(readings)
    spread = MAD_TO_SD * medians(abs(readings - centre[:, None]))
    if scale.typical_spread:
        spread = (spread + scale.typical_spread) / 2
    return centre, np.maximum(spread, scale.smallest_spread)


def _steps(scale: Scale, readings: Grid, policy: Policy) -> Counts:
    steps, latest = np.zeros(len(readings), np.intp), policy.step_readings
    oldest_from = np.maximum(counts(readings) - READINGS_BEFORE_A_STEP, latest)
    oldest = only(readings, columns(readings) >= oldest_from[:, None])
    was, now = medians(oldest), medians(readings[:, :latest])
    # The floor settles most days, and saves working out the rest.
    (rows,) = np.nonzero(was - now >= policy.step_size * scale.smallest_spread)
    if not rows.size:
        return steps
    readings, oldest, was, now = readings[rows], oldest[rows], was[rows], now[rows]
    is_large = was - now >= policy.step_size * _centre_and_spread(scale, oldest)[1]
    # Looking back, the step lies where readings nearer the new level most outnumber the rest.
    is_nearer = abs(readings - now[:, None]) < abs(readings - was[:, None])
    leads = np.where(is_nearer, 1, -1).cumsum(axis=1)
    since = leads.argmax(axis=1) + 1
    is_clean = leads.max(axis=1) >= np.maximum(latest, CLEAN_STEP * since)
    steps[rows] = since * (is_large & is_clean & (counts(oldest) >= policy.baseline_readings))
    return steps
