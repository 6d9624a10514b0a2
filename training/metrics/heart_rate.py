"""Load from heart rate: Banister's TRIMP, scaled so that an hour at threshold is 100."""

from dataclasses import dataclass

import numpy as np

from training.metrics.streams import Streams
from training.metrics.timeline import Seconds, bridged, each_second

TYPICAL_RESTING = 50
TYPICAL_THRESHOLD = 170
TYPICAL_MAXIMUM = 190
# A strap that has lost contact reads outside these.
LOWEST_BPM = 25
HIGHEST_BPM = 240


@dataclass(frozen=True)
class Heart:
    resting: float
    threshold: float
    maximum: float
    exponent: float

    def load(self, bpm: Seconds) -> float:
        an_hour_at_threshold = 3600 * self._impulse(np.array([self.threshold]))
        return 100 * self._impulse(bpm[~np.isnan(bpm)]) / an_hour_at_threshold

    def _impulse(self, bpm: Seconds) -> float:
        # TRIMP's constant factor cancels in the ratio, so it is left out.
        reserve = np.clip((bpm - self.resting) / (self.maximum - self.resting), 0, 1)
        return float(np.sum(reserve * np.exp(self.exponent * reserve)))


def assumed_heart(
    *, resting: float | None, threshold: float | None, maximum: float | None, female: bool
) -> Heart:
    """Puts a typical value in place of any that is unknown, or that contradicts the threshold."""
    threshold = threshold or (maximum or TYPICAL_MAXIMUM) * TYPICAL_THRESHOLD / TYPICAL_MAXIMUM
    if not maximum or maximum < threshold:
        maximum = threshold * TYPICAL_MAXIMUM / TYPICAL_THRESHOLD
    if not resting or resting >= threshold:
        resting = min(TYPICAL_RESTING, threshold / 2)
    return Heart(resting, threshold, maximum, exponent=1.67 if female else 1.92)


def heart_rate_each_second(streams: Streams) -> Seconds | None:
    if streams.heart_rate is None:
        return None
    bpm = each_second(streams.time, streams.heart_rate)
    bpm[(bpm < LOWEST_BPM) | (bpm > HIGHEST_BPM)] = np.nan
    return None if np.isnan(bpm).all() else bridged(bpm)
