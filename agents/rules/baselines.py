"""How far today's value lies from the athlete's own normal."""

import math
from dataclasses import dataclass
from statistics import median

from agents.rules.policy import Policy
from agents.rules.snapshot import Series

MAD_TO_SD = 1.4826
LOWEST_HRV = 10
# A run of near-identical nights must not make an ordinary wobble look extreme.
SMALLEST_SPREAD = {"hrv": 0.12, "resting_hr": 2.5, "sleep_hours": 0.75, "readiness": 5.0}


@dataclass(frozen=True)
class Comparison:
    baseline: float | None = None
    # In robust standard deviations, positive when worse. None without a value or a baseline.
    distance: float | None = None


def compare(key: str, series: Series | None, policy: Policy) -> Comparison:
    if series is None:
        return Comparison()
    earlier = [value for value in series.earlier if key != "hrv" or value >= LOWEST_HRV]
    if len(earlier) < policy.baseline_readings:
        return Comparison()
    if series.today is None or key not in SMALLEST_SPREAD:
        return Comparison(median(earlier))

    scaled = [_scale(key, value) for value in earlier]
    centre = median(scaled)
    spread = MAD_TO_SD * median(abs(value - centre) for value in scaled)
    distance = (_scale(key, series.today) - centre) / max(spread, SMALLEST_SPREAD[key])
    return Comparison(median(earlier), distance)


def _scale(key: str, value: float) -> float:
    """Onto a scale where higher is worse, and where the measure varies evenly."""
    if key == "hrv":
        return -math.log(max(value, LOWEST_HRV))
    return value if key == "resting_hr" else -value
