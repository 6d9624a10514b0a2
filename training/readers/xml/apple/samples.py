"""Holds an export's samples compactly, and gives them back in order of time."""

import datetime as dt
from array import array
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from training.dates import DAY_S

# More than one every ten seconds is an app writing the same sample over and over.
MAX_A_DAY = 10_000
_EPOCH = dt.date(1970, 1, 1)


class Sample(NamedTuple):
    start: float  # seconds from 1970 in UTC
    offset: float  # seconds by which the local clock was ahead
    value: float


class Samples:
    def __init__(self) -> None:
        self._days: defaultdict[float, array[float]] = defaultdict(lambda: array("d"))

    def add(self, sample: Sample) -> None:
        day = self._days[sample.start // DAY_S]
        if len(day) < MAX_A_DAY * len(sample):
            day.extend(sample)

    def __iter__(self) -> Iterator[Sample]:
        """A sample that was written twice comes once."""
        for _, day in sorted(self._days.items()):
            yield from sorted(set(map(Sample, day[0::3], day[1::3], day[2::3])))


def local_date(instant: float, offset: float) -> dt.date:
    return _EPOCH + dt.timedelta(days=(instant + offset) // DAY_S)


def local_hour(instant: float, offset: float) -> float:
    return (instant + offset) % DAY_S / 3600
