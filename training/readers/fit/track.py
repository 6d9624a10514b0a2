"""The record messages of a file as columns, one row to a second."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from training.readers.fit import clock
from training.readers.fit.profile import Record
from training.readers.fit.tables import Column, Integers, Messages, Table, unroll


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

    def first_row_from(self, stamp: int) -> int:
        """The row stamped soonest at or after `stamp`, or the track's length if there is none."""
        later = (self.stamps >= stamp).nonzero()[0]
        return int(later[self.stamps[later].argmin()]) if len(later) else len(self)


def read_track(messages: Messages) -> Track:
    records = messages.table(Record.MESSAGE)
    times = messages.timestamps(records)
    if times is None:
        return Track(records.positions[:0], records.positions[:0], records.positions[:0], {})
    untimed = np.isnan(times)
    times[untimed] = 0
    stamps = times.astype(np.int64)
    track = Track(stamps, stamps, records.positions, _columns(records))
    if untimed.any():
        track = track[~untimed]
    return track if clock.ticks_forward(track.time) else _mended(track)


def _columns(records: Table) -> dict[str, Column]:
    packed_speed, packed_distance = _packed_speed_and_distance(records)
    speed = _either(records.column(Record.ENHANCED_SPEED), records.column(Record.SPEED))
    altitude = _either(records.column(Record.ENHANCED_ALTITUDE), records.column(Record.ALTITUDE))
    distance = records.column(Record.DISTANCE)
    columns = {
        "power": records.column(Record.POWER),
        "heart_rate": records.column(Record.HEART_RATE),
        "cadence": records.column(Record.CADENCE),
        "speed": _either(None if speed is None else speed / 1000, packed_speed),
        "altitude": None if altitude is None else altitude / 5 - 500,
        "distance": _either(None if distance is None else distance / 100, packed_distance),
    }
    return {name: column for name, column in columns.items() if column is not None}


def _either(preferred: Column | None, other: Column | None) -> Column | None:
    if preferred is None or other is None:
        return other if preferred is None else preferred
    return np.where(np.isnan(preferred), other, preferred)


def _packed_speed_and_distance(records: Table) -> tuple[Column | None, Column | None]:
    """Old foot-pod watches fit both into three bytes."""
    packed = records.arrays(Record.PACKED_SPEED_DISTANCE, 1)
    if packed is None or packed.shape != (len(records), 3):
        return None, None
    bits = packed[:, 0] | packed[:, 1] << 8 | packed[:, 2] << 16
    present = bits != 0xFFFFFF
    distance = np.full(len(records), np.nan)
    distance[present] = unroll(distance[present], bits[present] >> 12, bits=12) / 16
    return np.where(present, (bits & 0xFFF) / 100, np.nan), distance


def _mended(track: Track) -> Track:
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
