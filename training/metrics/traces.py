"""Streams cut down to what a chart can show."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from training.metrics.timeline import Seconds, each_second

MOST_POINTS = 1500
# Stops at junctions would cover a town ride in marks.
SHORTEST_PAUSE_S = 60


class Pause(NamedTuple):
    after_s: int  # of recorded time
    seconds: int


def step_for(length: int) -> int:
    return max(1, math.ceil(length / MOST_POINTS))


def thinned(values: Seconds, step: int) -> Seconds:
    """The mean of each run of `step` values, or NaN where the whole run is missing."""
    starts = np.arange(0, len(values), step)
    totals = np.add.reduceat(np.nan_to_num(values), starts)
    counts = np.add.reduceat(~np.isnan(values), starts)
    return np.where(counts > 0, totals / np.maximum(counts, 1), np.nan)


def pauses(time: NDArray[np.int32]) -> list[Pause]:
    """Where `each_second` has cut time out, and how much."""
    stamps = each_second(time, time.astype(np.float32))
    changes = np.flatnonzero(np.diff(stamps)) + 1
    cut = stamps[changes] - stamps[changes - 1] - np.diff(changes, prepend=0)
    long = cut >= SHORTEST_PAUSE_S
    return [Pause(int(at), int(s)) for at, s in zip(changes[long], cut[long], strict=True)]
