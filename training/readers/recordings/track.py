"""A recording's samples as columns, one row to a second."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from training.readers.recordings import clock
from training.readers.recordings.clock import Integers

Column = NDArray[np.float64]


@dataclass(frozen=True)
class Track:
    time: Integers  # on the mended clock, strictly increasing
    stamps: Integers  # as the device wrote them, which is how other messages refer to them
    positions: Integers  # in the file
    columns: dict[str, Column]  # named as in Streams, and "distance"
    clock_jumped: bool = False

    def __len__(self) -> int:
        return len(self.time)

    def __getitem__(self, rows: slice | Integers | NDArray[np.bool_]) -> "Track":
        columns = {name: column[rows] for name, column in self.columns.items()}
        return Track(
            self.time[rows], self.stamps[rows], self.positions[rows], columns, self.clock_jumped
        )

    @property
    def is_too_long(self) -> bool:
        return len(self) > 0 and self.time[-1] - self.time[0] > clock.LONGEST_ACTIVITY_S

    def beginning(self) -> "Track":
        """As much as an activity can last."""
        return self[self.time - self.time[0] <= clock.LONGEST_ACTIVITY_S]

    def first_row_from(self, stamp: int) -> int:
        """The row stamped soonest at or after `stamp`, or the track's length if there is none."""
        later = (self.stamps >= stamp).nonzero()[0]
        return int(later[self.stamps[later].argmin()]) if len(later) else len(self)


def mended(track: Track) -> Track:
    if clock.ticks_forward(track.time):
        return track
    track = track[~clock.strays(track.time)]
    time = clock.without_jumps(track.time)
    track = replace(track, time=time, clock_jumped=bool((time != track.stamps).any()))
    return _one_row_a_second(track[time.argsort(kind="stable")])


def _one_row_a_second(track: Track) -> Track:
    """Keeps each second's last value of each column: phones write a record for each sensor."""
    is_first = np.diff(track.time, prepend=track.time[:1] - 1) > 0
    second = is_first.cumsum() - 1
    merged = track[is_first]
    for name, column in track.columns.items():
        present = ~np.isnan(column)
        merged.columns[name][second[present]] = column[present]
    return merged
