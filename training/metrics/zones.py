"""Time in Coggan's training zones."""

import math
from dataclasses import dataclass

import numpy as np

from training.metrics.timeline import Seconds

# Each zone's upper bound, in percent of the threshold. The last zone has none.
Scheme = dict[str, int | None]

POWER: Scheme = {
    "Recovery": 55,
    "Endurance": 75,
    "Tempo": 90,
    "Threshold": 105,
    "VO2max": 120,
    "Anaerobic": 150,
    "Sprint": None,
}
HEART_RATE: Scheme = {
    "Recovery": 68,
    "Endurance": 83,
    "Tempo": 94,
    "Threshold": 105,
    "VO2max": None,
}


@dataclass(frozen=True)
class Zone:
    name: str
    # In whole watts or beats a minute, both ends included.
    lowest: int
    highest: int | None
    seconds: int


def time_in_zones(values: Seconds, threshold: float, scheme: Scheme) -> list[Zone]:
    """Seconds without a reading are in no zone. Coasting is in the first."""
    tops = [math.floor(threshold * percent / 100) for percent in scheme.values() if percent]
    readings = values[~np.isnan(values)].round()
    counts = np.bincount(np.searchsorted(tops, readings), minlength=len(scheme))
    bottoms = [0, *(top + 1 for top in tops)]
    rows = zip(scheme, bottoms, [*tops, None], counts.tolist(), strict=True)
    return [Zone(*row) for row in rows]
