"""What a ride's power says: its normalised power, and how heart rate kept pace with it."""

from typing import NamedTuple

import numpy as np

from training.metrics.streams import Streams
from training.metrics.timeline import Seconds, bridged, each_second

HIGHEST_POWER = 2500
WINDOW_S = 30
LONG_RIDE_S = 3600
STEADY_VARIABILITY = 1.05


class Drift(NamedTuple):
    efficiency: float  # W per bpm
    decoupling: float  # percent


def power_each_second(streams: Streams, highest: float = HIGHEST_POWER) -> Seconds | None:
    """None without a working meter. Some head units write 0 W throughout when there is none."""
    if streams.power is None:
        return None
    watts = each_second(streams.time, streams.power)
    watts[(watts < 0) | (watts > highest)] = np.nan
    if not (watts > 0).any():
        return None
    # A meter that reports less often than the device records has not dropped out in between.
    spacing = np.diff(np.flatnonzero(~np.isnan(streams.power)))
    return bridged(watts) if len(spacing) and np.median(spacing) > 1 else watts


def normalized_power(watts: Seconds) -> float | None:
    work = np.concatenate(([0], watts[~np.isnan(watts)].cumsum()))
    if len(work) <= WINDOW_S:
        return None
    rolling = (work[WINDOW_S:] - work[:-WINDOW_S]) / WINDOW_S
    return float(np.mean(np.square(rolling * rolling)) ** 0.25)


def drift(watts: Seconds, bpm: Seconds, normalized: float) -> Drift | None:
    """None unless the ride is long and steady, with a heart rate for nearly all of it."""
    powered = ~np.isnan(watts)
    both = powered & ~np.isnan(bpm)
    if powered.sum() < LONG_RIDE_S or both.sum() < 0.9 * powered.sum():
        return None
    if normalized >= STEADY_VARIABILITY * watts[powered].mean():
        return None
    watts, bpm = watts[both], bpm[both]
    half = len(watts) // 2
    first, second = watts[:half].mean() / bpm[:half].mean(), watts[half:].mean() / bpm[half:].mean()
    return Drift(float(watts.mean() / bpm.mean()), float(100 * (first - second) / first))
