"""The samples of one activity. Positions are never among them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Streams:
    """Columns as long as `time`, with NaN for a missing sample and None for a missing sensor."""

    time: NDArray[np.int32]  # seconds from the start, strictly increasing
    power: Samples | None = None  # W
    heart_rate: Samples | None = None  # bpm
    cadence: Samples | None = None  # per minute
    speed: Samples | None = None  # m/s
    altitude: Samples | None = None  # m
    rr: NDArray[np.uint16] | None = None  # ms between beats, so of a length of its own
