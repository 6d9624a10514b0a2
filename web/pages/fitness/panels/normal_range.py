"""The baseline of `agents.readiness.rules.baselines`, for years of days at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agents.readiness.rules.baselines import normal
from agents.readiness.rules.grids import only
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals import SIGNALS
from agents.readiness.rules.snapshot import BASELINE_DAYS

Daily = NDArray[np.float64]  # one value a day, NaN where there is none


class Range(NamedTuple):
    usual: Daily
    low: Daily
    high: Daily


def normal_range(
    key: str,
    values: Daily,
    policy: Policy,
    new_devices: Sequence[int] = (),
    declines: Sequence[range] = (),
) -> Range:
    """For each day, from the days before it. The edges lie where the rules begin to mind."""
    scale, width = SIGNALS[key].scale, _width(key, policy)
    assert scale
    days = np.arange(len(values))
    restarts, ends = np.zeros_like(days), days.copy()
    for began in sorted(new_devices):
        restarts[days >= began] = max(began, 0)
    # Through a decline, the range stays where it was before.
    for each in reversed(declines):
        ends[np.isin(days, each) & (each.start > restarts)] = each.start
    earlier = ends[:, None] - 1 - np.arange(BASELINE_DAYS)
    usual = normal(scale, only(values[earlier.clip(0)], earlier >= restarts[:, None]), policy)
    edges = [scale.back(usual.centre + n * usual.spread) for n in (-width, 0, width)]
    low, middle, high = np.sort(edges, axis=0)
    return Range(middle, np.maximum(low, 0), high)


def _width(key: str, policy: Policy) -> float:
    widths = {"sleep_hours": policy.sleep_mild, "readiness": policy.score_mild}
    return widths.get(key, policy.overnight_mild)
