"""Mends a device's timestamps into a clock that only moves forward."""

import datetime as dt

import numpy as np
from numpy.typing import NDArray

from training.dates import DAY_S

Integers = NDArray[np.int64]

# Timestamps are seconds from this, as in FIT.
EPOCH = dt.datetime(1989, 12, 31, tzinfo=dt.UTC)
# A smaller timestamp counts seconds since the device was switched on, not since EPOCH.
FIRST_CALENDAR_TIME = 0x10000000
# A longer silence is a clock being set, not a rest.
LONGEST_PAUSE_S = DAY_S
# A smaller step back is a sample written late, or a clock corrected by satellite.
LONGEST_STEP_BACK_S = 60
LONGEST_ACTIVITY_S = 14 * DAY_S


def ticks_forward(times: Integers) -> bool:
    steps = times[1:] - times[:-1]
    return bool(steps.min(initial=1) > 0 and steps.max(initial=1) <= LONGEST_PAUSE_S)


def strays(times: Integers) -> NDArray[np.bool_]:
    """Marks the lone samples whose time has nothing to do with their neighbours'."""
    stray = np.zeros(len(times), np.bool_)
    if len(times) < 3:
        return stray
    before, own, after = times[:-2], times[1:-1], times[2:]
    outside = (own < before - LONGEST_STEP_BACK_S) | (own > after + LONGEST_STEP_BACK_S)
    jumps = _are_jumps(np.diff(times))
    stray[1:-1] = (outside & ~_are_jumps(after - before)) | (jumps[:-1] & jumps[1:])
    stray[0] = jumps[0] and not stray[1]
    stray[-1] = jumps[-1] and not stray[-2]
    return stray


def without_jumps(times: Integers) -> Integers:
    """Shifts what follows each jump, so that it carries on a second later."""
    steps = np.diff(times, prepend=times[:1])
    shifts = np.where(_are_jumps(steps), steps - 1, 0)
    mended: Integers = times - shifts.cumsum()
    return mended


def _are_jumps(steps: Integers) -> NDArray[np.bool_]:
    return (steps > LONGEST_PAUSE_S) | (steps < -LONGEST_STEP_BACK_S)
