"""The baseline of `agents.readiness.rules.baselines`, for years of days at once."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agents.readiness.rules.baselines import LOWEST_HRV, normal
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
    days = np.flatnonzero(values >= (LOWEST_HRV if scale.logarithmic else 0)).tolist()
    readings = scale.readings(values[days].tolist())

    bands = np.full((len(values), 3), np.nan)
    for day in range(len(values)):
        restart = max((began for began in new_devices if began <= day), default=-1)
        # Through a decline, the range stays where it was before.
        end = next((each.start for each in declines if day in each and each.start > restart), day)
        first = max(end - BASELINE_DAYS, restart)
        earlier = readings[bisect_left(days, first) : bisect_left(days, end)]
        if usual := normal(scale, earlier, policy):
            bands[day] = [scale.back(usual.centre + n * usual.spread) for n in (-width, 0, width)]
    low, middle, high = np.sort(bands).T
    return Range(middle, np.maximum(low, 0), high)


def _width(key: str, policy: Policy) -> float:
    widths = {"sleep_hours": policy.sleep_mild, "readiness": policy.score_mild}
    return widths.get(key, policy.overnight_mild)
