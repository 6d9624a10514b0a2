"""The record messages of a file as columns, one row to a second."""

import numpy as np

from training.readers.fit.profile import Record
from training.readers.fit.tables import Messages, Table, unroll
from training.readers.recordings.track import Column, Track, mended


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
    return mended(track)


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
