"""Whether the nights have been worse for days or weeks, against a normal from before that began."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from agents.readiness.rules.baselines import SCALES, Normal, normal, strain
from agents.readiness.rules.grids import (
    Counts,
    Floats,
    Grid,
    Mask,
    at,
    columns,
    counts,
    first,
    known,
    medians,
    only,
    or_zero,
    packed,
)
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.snapshot import BASELINE_DAYS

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


class Declines(NamedTuple):
    """For each call."""

    holds: Mask
    # In days ago.
    began: Counts
    # The last three nights are back near normal, though the week is not yet.
    is_lifting: Mask
    # By measure, from the nights before it. Missing where there is no decline.
    normals: dict[str, Normal]
    # The days of declines that are over, which would drag the baseline down too.
    left_out: Mask


def find(measures: Mapping[str, Grid], policy: Policy) -> Declines:
    """`measures` has HRV and resting heart rate, in grids of one shape."""
    rough = _rough_strains(measures)
    rough[counts(rough) < FEWEST_NORMAL_NIGHTS + policy.trend_nights] = np.nan
    left_out = _in_earlier_declines(rough)
    rough[left_out] = np.nan
    is_current = counts(rough[:, : LAPSES_AFTER_DAYS + 1]) > 0
    is_current &= counts(rough[:, :FORTNIGHT]) >= policy.trend_nights
    since = _nights_since_a_rise(packed(rough), policy) * is_current

    found = _none(left_out)
    (rows,) = since.nonzero()
    if rows.size:
        likely = {key: values[rows] for key, values in measures.items()}
        closer = _look_closer(likely, known(rough[rows]), since[rows], left_out[rows], policy)
        rows, holds = rows[closer.holds], closer.holds
        found.holds[rows], found.began[rows] = True, closer.began[holds]
        found.is_lifting[rows] = closer.is_lifting[holds]
        for key, usual in found.normals.items():
            usual.centre[rows] = closer.normals[key].centre[holds]
            usual.spread[rows] = closer.normals[key].spread[holds]
    return found


def _none(left_out: Mask) -> Declines:
    calls = len(left_out)
    normals = {
        key: Normal(np.full(calls, np.nan), np.ones(calls), np.zeros(calls, np.intp))
        for key in SCALES
    }
    no, never = np.zeros(calls, bool), np.zeros(calls, np.intp)
    return Declines(no, never, no.copy(), normals, left_out)


def _look_closer(
    measures: Mapping[str, Grid], nights: Mask, since: Counts, left_out: Mask, policy: Policy
) -> Declines:
    places, ago = nights.cumsum(axis=1), columns(nights)
    began = (places >= since[:, None]).argmax(axis=1)
    nights = nights & (places <= places[:, -1:] - FEWEST_NORMAL_NIGHTS)

    def judged_from(began: Counts) -> tuple[dict[str, Normal], Grid]:
        earlier = (ago > began[:, None]) & (ago <= began[:, None] + BASELINE_DAYS) & ~left_out
        normals = {
            key: normal(
                SCALES[key], only(values, earlier), policy, settled_after=BETTER_LEVEL_SETTLES
            )
            for key, values in measures.items()
        }
        hrv, pulse = (normals[key].distances_to(SCALES[key].of(measures[key])) for key in SCALES)
        return normals, only(or_zero(strain(hrv, pulse, PULSE_WEIGHT)), nights)

    # The normal depends on when it began, and that on the normal. A slide splits in its middle.
    normals, strains = judged_from(began)
    for _ in range(2):
        began = _beginning(strains)
        normals, strains = judged_from(began)
    recent = packed(first(strains, np.maximum(began + 1, FORTNIGHT)))
    holds = _is_a_decline(recent, counts(first(strains, began + 1)), policy)
    return Declines(holds, began, medians(recent[:, :3]) < policy.trend_lifts, normals, left_out)


def _is_a_decline(strains: Grid, length: Counts, policy: Policy) -> Mask:
    """The longer it has lasted, the surer a smaller one is."""
    within = first(strains, length)
    week = medians(within[:, :WEEK])
    lasting = np.maximum(medians(strains[:, :FORTNIGHT]), medians(within))
    has_lasted = (length >= policy.trend_lasting_nights) & (lasting >= policy.trend_lasting)
    holds = (length >= policy.trend_nights) & (week >= policy.trend_holds)
    return np.logical_and(holds, (week >= policy.trend_week) | has_lasted)


def _beginning(strains: Grid) -> Counts:
    # Clipped, so that one wild night neither begins a decline nor ends it.
    totals = or_zero(strains.clip(-1, 2) - STRAINED).cumsum(axis=1)
    most = np.maximum.accumulate(np.maximum(totals, 0), axis=1)
    is_made_up = np.logical_or.accumulate((most - totals > MADE_UP) & (most > 0), axis=1)
    most[is_made_up] = 0
    began: Counts = np.where(most.any(axis=1), most.argmax(axis=1), known(strains).argmax(axis=1))
    return began


def _rough_strains(measures: Mapping[str, Grid]) -> Grid:
    """Of the nights that have a reading, in spreads that are typical of most people."""
    spreads: list[Grid] = []
    for key, scale in SCALES.items():
        scaled = scale.of(measures[key])
        mean = or_zero(scaled).sum(axis=1) / np.maximum(counts(scaled), 1)
        spreads.append((scaled - mean[:, None]) / scale.typical_spread)
    hrv, pulse = spreads
    both = (hrv + PULSE_WEIGHT * pulse) / (1 + PULSE_WEIGHT)
    return np.where(known(both), both, np.fmax(hrv, pulse))


def _in_earlier_declines(rough: Grid) -> Mask:
    totals = _running_totals(packed(rough))
    weeks = (totals[:, WEEK:] - totals[:, :-WEEK]) / WEEK
    weeks -= at(np.sort(weeks), counts(weeks) // 4)[:, None]
    found = np.zeros(rough.shape, bool)
    for row in np.flatnonzero((weeks > EARLIER_DECLINE).sum(axis=1) >= WEEK):
        nights = np.flatnonzero(known(rough[row]))[::-1]
        found[row, nights[_past_spells(weeks[row, known(weeks[row])][::-1])]] = True
    return found


def _past_spells(weeks: Floats) -> list[int]:
    """Their places among the nights, of weeks that are oldest first."""
    found: list[int] = []
    edges = np.flatnonzero(np.diff(weeks > OVER, prepend=False, append=False)).reshape(-1, 2)
    for start, end in edges.tolist():
        # With better weeks on both sides. Otherwise it is going on still, or was an old level.
        is_past = start >= WEEK and end < len(weeks) - 1
        if is_past and np.count_nonzero(weeks[start:end] > EARLIER_DECLINE) >= WEEK:
            found += range(start + 2, min(end + WEEK - 3, len(weeks) - 1))
    return found


def _nights_since_a_rise(rough: Grid, policy: Policy) -> Counts:
    """Those that differ most surely from the six weeks before them. None, unless by much."""
    totals, since = _running_totals(or_zero(rough)), columns(rough) + 1
    earlier, sureness = (each[counts(rough)] for each in _splits(len(since), policy.trend_nights))
    with_earlier = totals.take(since + 6 * WEEK, axis=1, mode="clip")
    rises = totals[:, 1:] / since - (with_earlier - totals[:, 1:]) / earlier
    best = np.fmax(rises * sureness, -np.inf).argmax(axis=1)
    return np.where(at(rises, best) >= LEAST_RISE, since[best], 0)


@lru_cache
def _splits(most: int, fewest_since: int) -> tuple[Grid, Grid]:
    """By the nights in all, then by those since a split: how many lie before it, and its weight."""
    since = np.arange(most) + 1
    earlier = np.minimum(np.arange(most + 1.0)[:, None] - since, 6 * WEEK)
    earlier = only(earlier, (earlier >= FEWEST_NORMAL_NIGHTS) & (since >= fewest_since))
    return earlier, np.sqrt(earlier * since / (earlier + since))


def _running_totals(grid: Grid) -> Grid:
    """Column 3 has the sum of the first three."""
    totals = np.zeros((len(grid), grid.shape[1] + 1))
    grid.cumsum(axis=1, out=totals[:, 1:])
    return totals
