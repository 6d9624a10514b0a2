"""Whether the nights have been worse for days or weeks, against a normal from before that began.

Days are counted back from the call's, which is 0.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from statistics import median
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agents.readiness.rules.baselines import (
    LOWEST_HRV,
    SCALES,
    Normal,
    Values,
    before,
    normal,
    strain,
)
from agents.readiness.rules.policy import Policy

HEART = ("hrv", "resting_hr")
# In health, HRV wanders more from week to week than heart rate does.
PULSE_WEIGHT = 2
WEEK, FORTNIGHT = 7, 14
FEWEST_NORMAL_NIGHTS = 14
# With no reading for longer, nothing is known of the trend, and missing is not bad.
LAPSES_AFTER_DAYS = 3
# A good fortnight on holiday must not become the normal that home then falls short of.
BETTER_LEVEL_SETTLES = 21
# Looking back, nights over this strain belong to the decline, until this much has been made up.
STRAINED, MADE_UP = 0.5, 3.0
# Most days have no rise even this large, which saves working out the rest.
LEAST_RISE = 0.8
# How far a week must lie above the athlete's better ones to have been a decline of its own,
# and how near to them it must come back for that to be over.
EARLIER_DECLINE, OVER = 1.8, 1.0

MEAN_OF_A_WEEK = np.ones(WEEK) / WEEK

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Decline:
    began: int
    # By measure, from the nights before it.
    normals: dict[str, Normal]
    # The last three nights are back near normal, though the week is not yet.
    is_lifting: bool


@dataclass(frozen=True)
class Trend:
    decline: Decline | None = None
    # The days of declines that are over, which would drag the baseline down too.
    left_out: frozenset[int] = frozenset()


def find(measures: Mapping[str, Values], policy: Policy) -> Trend:
    if not measures:
        return Trend()
    days, rough = _rough_strains(measures)
    if len(days) < FEWEST_NORMAL_NIGHTS + policy.trend_nights:
        return Trend()
    left_out: frozenset[int] = frozenset()
    if earlier := _in_earlier_declines(rough):
        left_out = frozenset(days[earlier].tolist())
        days, rough = np.delete(days, earlier), np.delete(rough, earlier)
    is_current = days[-1] <= LAPSES_AFTER_DAYS and days[-policy.trend_nights] < FORTNIGHT
    if not is_current or (split := _likeliest_split(rough, policy)) is None:
        return Trend(None, left_out)

    nights, began = days[FEWEST_NORMAL_NIGHTS:].tolist(), int(days[split])
    # The normal depends on when it began, and that on the normal. A slide splits in its middle.
    for _ in range(2):
        normals = _normals(measures, began, left_out, policy)
        began = _beginning(measures, nights, normals)
    normals = _normals(measures, began, left_out, policy)
    recent = [night for night in nights if night <= max(began, FORTNIGHT - 1)]
    strains = [_strain_on(measures, night, normals) for night in recent]
    length = sum(night <= began for night in nights)
    if not _is_a_decline(strains, length, policy):
        return Trend(None, left_out)
    is_lifting = median(strains[-3:]) < policy.trend_lifts
    return Trend(Decline(began, normals, is_lifting), left_out)


def _is_a_decline(strains: list[float], length: int, policy: Policy) -> bool:
    """The longer it has lasted, the surer a smaller one is."""
    week = median(strains[-WEEK:][-length:])
    if length < policy.trend_nights or week < policy.trend_holds:
        return False
    if week >= policy.trend_week:
        return True
    lasting = max(median(strains[-FORTNIGHT:]), median(strains[-length:]))
    return length >= policy.trend_lasting_nights and lasting >= policy.trend_lasting


def _rough_strains(measures: Mapping[str, Values]) -> tuple[NDArray[np.intp], Floats]:
    """The nights that have a reading, oldest first, in spreads that are typical of most people."""
    length = max(map(len, measures.values()))
    total, weights = np.zeros(length), np.zeros(length)
    for key, values in measures.items():
        scale, read = SCALES[key], np.fromiter(values, np.float64, len(values))
        (known,) = np.isfinite(read).nonzero()
        if len(known):
            weight, at = PULSE_WEIGHT if key == "resting_hr" else 1, known + (length - len(values))
            read = np.log(np.maximum(read[known], LOWEST_HRV)) if scale.logarithmic else read[known]
            total[at] += (
                weight * scale.sign * (read - read.sum() / len(read)) / scale.typical_spread
            )
            weights[at] += weight
    (nights,) = weights.nonzero()
    return length - 1 - nights, total[nights] / weights[nights]


def _in_earlier_declines(rough: Floats) -> list[int]:
    """Their places among the nights."""
    weeks = np.correlate(rough, MEAN_OF_A_WEEK)
    ordered = np.sort(weeks)
    better = ordered[len(weeks) // 4]
    if ordered[-1] - better <= EARLIER_DECLINE:
        return []
    weeks -= better
    found: set[int] = set()
    edges = np.flatnonzero(np.diff(weeks > OVER, prepend=False, append=False)).reshape(-1, 2)
    for first, end in edges.tolist():
        # With better weeks on both sides. Otherwise it is going on still, or was an old level.
        is_past = first >= WEEK and end < len(weeks) - 1
        if is_past and np.count_nonzero(weeks[first:end] > EARLIER_DECLINE) >= WEEK:
            found.update(range(first + 2, min(end + WEEK - 3, len(rough) - WEEK)))
    return sorted(found)


def _likeliest_split(rough: Floats, policy: Policy) -> int | None:
    """Where the nights since differ most surely from the six weeks before, if by much."""
    splits, firsts, earlier, since, sureness = _splits(len(rough), policy.trend_nights)
    if not len(splits):
        return None
    totals = np.zeros(len(rough) + 1)
    rough.cumsum(out=totals[1:])
    until = totals[splits]
    rises = (totals[-1] - until) / since - (until - totals[firsts]) / earlier
    best = (rises * sureness).argmax()
    return int(splits[best]) if rises[best] >= LEAST_RISE else None


@lru_cache
def _splits(count: int, fewest_since: int) -> tuple[NDArray[Any], ...]:
    """Each place to split at, where its six weeks begin, the nights each side, and its weight."""
    splits = np.arange(FEWEST_NORMAL_NIGHTS, count - fewest_since + 1)
    firsts = np.maximum(splits - 6 * WEEK, 0)
    earlier, since = splits - firsts, count - splits
    return splits, firsts, earlier, since, np.sqrt(earlier * since / (earlier + since))


def _normals(
    measures: Mapping[str, Values], began: int, left_out: frozenset[int], policy: Policy
) -> dict[str, Normal]:
    found = {}
    for key, values in measures.items():
        readings = SCALES[key].readings(before(values, began, left_out))
        if usual := normal(SCALES[key], readings, policy, settled_after=BETTER_LEVEL_SETTLES):
            found[key] = usual._replace(step=None)
    return found


def _beginning(
    measures: Mapping[str, Values], nights: list[int], normals: dict[str, Normal]
) -> int:
    began, total, most = nights[-1], 0.0, 0.0
    for night in reversed(nights):
        # Clipped, so that one wild night neither begins a decline nor ends it.
        total += min(max(_strain_on(measures, night, normals), -1.0), 2.0) - STRAINED
        if total > most:
            began, most = night, total
        elif most - total > MADE_UP and most:
            break
    return began


def _strain_on(measures: Mapping[str, Values], night: int, normals: dict[str, Normal]) -> float:
    distances: dict[str, float] = {}
    for key, usual in normals.items():
        values = measures[key]
        if night < len(values) and (value := values[-1 - night]) is not None:
            distances[key] = usual.distance_to(SCALES[key].of(value))
    return strain(distances.get("hrv"), distances.get("resting_hr"), PULSE_WEIGHT) or 0.0
