"""Heart-rate variability inside an activity, from the intervals between beats."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Places = NDArray[np.intp]

SHORTEST_MS, LONGEST_MS = 270, 2000
LARGEST_JUMP = 0.2
# On each side. With fewer, one missed beat would condemn the sound ones next to it.
NEIGHBOURS = 5
WINDOW_S, WINDOW_STEP_S = 120, 10
MOST_ARTEFACTS = 0.05
BOXES = range(4, 17)


@dataclass(frozen=True, eq=False)
class Windows:
    """Two-minute windows. One with too many artefacts has NaN for both measures."""

    end_s: Floats
    rmssd: Floats
    alpha1: Floats


def beat_times(rr: NDArray[np.uint16]) -> Floats:
    return (rr / 1000).cumsum(dtype=np.float64)


def cleaned(rr: NDArray[np.uint16]) -> Floats:
    """The intervals, with NaN in place of each artefact."""
    possible = (rr >= SHORTEST_MS) & (rr <= LONGEST_MS)
    beats = np.where(possible, rr, 0).astype(np.float64)
    neighbours = _sum_of_neighbours(possible.astype(np.float64))
    around = _sum_of_neighbours(beats) / np.maximum(neighbours, 1)
    return np.where(possible & (np.abs(beats - around) <= LARGEST_JUMP * around), beats, np.nan)


def rmssd(beats: Floats) -> float | None:
    """A difference across a dropped beat is NaN, and so is left out."""
    squares = np.diff(beats) ** 2
    return None if np.isnan(squares).all() else float(np.sqrt(np.nanmean(squares)))


def windows(rr: NDArray[np.uint16]) -> Windows:
    beats, times = cleaned(rr), beat_times(rr)
    end_s = np.arange(WINDOW_S, times.max(initial=0), WINDOW_STEP_S, dtype=np.float64)
    first, last = times.searchsorted(end_s - WINDOW_S), times.searchsorted(end_s)
    sound = ~np.isnan(beats)
    # The same windows, as places among the sound beats alone.
    sound_before = np.concatenate(([0], sound.cumsum()))
    begin, end = sound_before[first], sound_before[last]
    usable = (end - begin > (1 - MOST_ARTEFACTS) * (last - first)) & (end - begin > 2 * BOXES[-1])

    result = Windows(end_s, np.full(len(end_s), np.nan), np.full(len(end_s), np.nan))
    if usable.any():
        squares = np.diff(beats) ** 2
        result.rmssd[usable] = np.sqrt(_means(squares, first[usable], last[usable] - 1))
        result.alpha1[usable] = _alpha1(beats[sound], begin[usable], end[usable])
    return result


def _alpha1(beats: Floats, begin: Places, end: Places) -> Floats:
    """The slope of log fluctuation against log box size, in each window.

    Boxes start at every beat, so that all the windows can share one pass for each size.
    """
    profile = (beats - beats.mean()).cumsum()
    variances = np.array([_means(_box_variances(profile, n), begin, end - n + 1) for n in BOXES])
    # A strap that repeats one value has no fluctuation to take the logarithm of.
    variances[variances < 1e-6] = np.nan
    log_size = np.log(BOXES) - np.log(BOXES).mean()
    slopes: Floats = log_size @ (np.log(variances) / 2) / (log_size @ log_size)
    return slopes


def _box_variances(profile: Floats, size: int) -> Floats:
    """What is left in each box once its straight line is taken away."""
    boxes = sliding_window_view(profile, size)
    place = np.arange(size) - (size - 1) / 2
    centred = boxes - boxes.mean(axis=1, keepdims=True)
    explained = np.einsum("ij,j->i", centred, place) ** 2 / (place @ place)
    variances: Floats = (np.einsum("ij,ij->i", centred, centred) - explained) / size
    return variances


def _means(values: Floats, begin: Places, end: Places) -> Floats:
    """The mean of each slice, without its NaNs."""
    total = np.concatenate(([0], np.nancumsum(values)))
    count = np.concatenate(([0], (~np.isnan(values)).cumsum()))
    means: Floats = (total[end] - total[begin]) / (count[end] - count[begin])
    return means


def _sum_of_neighbours(values: Floats) -> Floats:
    total: Floats = np.pad(values, (NEIGHBOURS + 1, NEIGHBOURS)).cumsum()
    width = 2 * NEIGHBOURS + 1
    return total[width:] - total[:-width] - values
