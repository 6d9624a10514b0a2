"""The baseline of `agents.rules.baselines`, for years of days at once."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from agents.rules.baselines import LOWEST_HRV, MAD_TO_SD, SMALLEST_SPREAD
from agents.rules.policy import Policy
from training.wellness import BASELINE_DAYS

Daily = NDArray[np.float64]  # one value a day, NaN where there is none


class Range(NamedTuple):
    usual: Daily
    low: Daily
    high: Daily


def normal_range(key: str, values: Daily, policy: Policy) -> Range:
    """For each day, from the days before it. The edges lie where the rules begin to mind."""
    if key == "hrv":
        values = np.where(values >= LOWEST_HRV, values, np.nan)
    padded = np.concatenate((np.full(BASELINE_DAYS, np.nan), values[:-1]))
    earlier = sliding_window_view(padded, BASELINE_DAYS).copy()
    earlier[(~np.isnan(earlier)).sum(axis=1) < policy.baseline_readings] = np.nan

    scaled = np.log(earlier) if key == "hrv" else earlier
    centre = _medians(scaled)
    spread = MAD_TO_SD * _medians(np.abs(scaled - centre[:, None]))
    reach = _width(key, policy) * np.maximum(spread, SMALLEST_SPREAD[key])
    low, high = centre - reach, centre + reach
    if key == "hrv":
        low, high = np.exp(low), np.exp(high)
    return Range(_medians(earlier), np.maximum(low, 0), high)


def _width(key: str, policy: Policy) -> float:
    widths = {"sleep_hours": policy.sleep_mild, "readiness": policy.score_mild}
    return widths.get(key, policy.overnight_mild)


def _medians(rows: NDArray[np.float64]) -> Daily:
    """Like nanmedian, which is slow on many short rows and warns about the empty ones."""
    ordered, count = np.sort(rows), (~np.isnan(rows)).sum(axis=1)
    row = np.arange(len(rows))
    medians: Daily = (ordered[row, (count - 1) // 2] + ordered[row, count // 2]) / 2
    return medians
