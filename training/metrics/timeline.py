"""Turns samples taken at any interval into one value for each second of activity."""

import numpy as np
from numpy.typing import NDArray

from training.metrics.streams import Samples

Seconds = NDArray[np.float64]  # one value a second, NaN where there is none
Times = NDArray[np.int32] | NDArray[np.int64]

LONGEST_GAP_S = 10
_SPARSEST_RECORDING_S = 120
_LONGEST_PAUSE_S = 600


def recorded_seconds(time: Times) -> int:
    return int(_durations(time).sum())


def each_second(time: Times, samples: Samples) -> Seconds:
    """Holds each sample until the next, with the pauses cut out."""
    return np.repeat(samples.astype(np.float64), _durations(time))


def clock_of(time: Times) -> Seconds:
    """The time of the sample that each second comes from."""
    return np.repeat(time.astype(np.float64), _durations(time))


def with_pauses(values: Seconds, clock: Seconds) -> Seconds:
    """With up to ten minutes of each pause put back, as NaN."""
    if not len(clock) or clock[-1] - clock[0] < len(clock):
        return values
    changes = np.flatnonzero(np.diff(clock)) + 1
    paused = clock[changes] - clock[changes - 1] - np.diff(changes, prepend=0)
    return np.insert(values, changes.repeat(paused.clip(0, _LONGEST_PAUSE_S).astype(int)), np.nan)


def bridged(values: Seconds) -> Seconds:
    """Fills short dropouts with the last value before them."""
    present = np.flatnonzero(~np.isnan(values))
    if len(present) in (0, len(values)):
        return values
    spans = np.diff(present, append=len(values))
    filled = values.copy()
    short = np.repeat(spans <= LONGEST_GAP_S, spans)
    filled[present[0] :][short] = np.repeat(values[present], spans)[short]
    return filled


def long_dropouts(values: Seconds, shortest_s: int) -> NDArray[np.bool_]:
    """Marks the seconds that belong to a stretch of at least this long with no value."""
    missing = np.isnan(values)
    stretch = (~missing).cumsum()
    lengths = np.bincount(stretch, weights=missing)
    marked: NDArray[np.bool_] = missing & (lengths[stretch] >= shortest_s)
    return marked


def _durations(time: Times) -> NDArray[np.int64]:
    """The seconds that each sample stands for. The one before a pause gets a usual interval."""
    durations = np.ones(len(time), np.int64)
    steps = durations[:-1]
    steps[:] = time[1:] - time[:-1]
    usual, longest = _rhythm(steps)
    steps[steps > longest] = usual
    durations[-1:] = usual
    return durations


def _rhythm(steps: NDArray[np.int64]) -> tuple[int, int]:
    """The usual interval between samples, and the longest that is not a pause."""
    if np.count_nonzero(steps > 1) <= len(steps) // 4:
        return 1, LONGEST_GAP_S
    # Smart recording writes when something changes, so its ordinary gaps can be long ones.
    ordered = np.sort(steps)
    usual, slow = int(ordered[(len(steps) - 1) // 2]), int(ordered[(len(steps) - 1) * 3 // 4])
    if usual > _SPARSEST_RECORDING_S:
        return 1, LONGEST_GAP_S
    return usual, min(max(LONGEST_GAP_S, 3 * slow), _SPARSEST_RECORDING_S)
