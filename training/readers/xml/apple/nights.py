"""Joins stretches of sleep, from however many devices, into one night for each waking day."""

import datetime as dt
import heapq
from collections.abc import Iterator
from dataclasses import dataclass

from training.readers.xml.apple.samples import Sample, Samples, local_date, local_hour

LONGEST_SLEEP_S = 20 * 3600
_LONGEST_WAKING_S = 3 * 3600
_LONGEST_NAP_S = 3 * 3600


@dataclass
class _Cover:
    """The time covered by stretches that come in order of starting, overlaps counting once."""

    seconds: float = 0
    end: float = 0

    def add(self, start: float, end: float) -> None:
        self.seconds += max(end - max(start, self.end), 0)
        self.end = max(self.end, end)


class Night:
    def __init__(self, start: float) -> None:
        self.start = self.end = start
        self._offset = 0.0
        self._recorded, self._awake = _Cover(), _Cover()

    def add(self, stretch: Sample, *, awake: bool) -> None:
        end = stretch.start + stretch.value
        self._recorded.add(stretch.start, end)
        if awake:
            self._awake.add(stretch.start, end)
        elif end > self.end:
            self.end, self._offset = end, stretch.offset

    @property
    def asleep_s(self) -> float:
        """A device that saw the athlete wake outranks one that gives the night as one block."""
        return self._recorded.seconds - self._awake.seconds

    @property
    def waking_day(self) -> dt.date:
        return local_date(self.end, self._offset)

    @property
    def is_nap(self) -> bool:
        return is_nap(self.asleep_s, self.end, self._offset)


def is_nap(seconds: float, end: float, offset: float) -> bool:
    return seconds < _LONGEST_NAP_S and local_hour(end, offset) >= 12


def main_nights(asleep: Samples, awake: Samples) -> dict[dt.date, Night]:
    """Each day's longest sleep, in order. The value of each sample is its length in seconds."""
    nights: dict[dt.date, Night] = {}
    for night in _sleeps(asleep, awake):
        if night.is_nap or not 0 < night.asleep_s <= LONGEST_SLEEP_S:
            continue
        rival = nights.get(night.waking_day)
        if rival is None or night.asleep_s > rival.asleep_s:
            nights[night.waking_day] = night
    return nights


def _sleeps(asleep: Samples, awake: Samples) -> Iterator[Night]:
    night = None
    stretches = heapq.merge(((s, False) for s in asleep), ((s, True) for s in awake))
    for stretch, is_awake in stretches:
        if night and stretch.start > night.end + _LONGEST_WAKING_S:
            yield night
            night = None
        night = night or Night(stretch.start)
        night.add(stretch, awake=is_awake)
    if night:
        yield night
