"""Heartbeats that are stored outside the record messages."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from training.readers.fit.profile import TIMESTAMP, Hr, Hrv
from training.readers.fit.tables import Messages, Table, unroll
from training.readers.recordings.clock import Integers
from training.readers.recordings.track import Column, Track

_TICKS_PER_SECOND = 1024
_STALE_AFTER_S = 5
_MAX_BEATS = 1_000_000


class Beats(NamedTuple):
    time: Column  # rising
    bpm: Column


def rr_intervals(hrv: Table, start: int, end: int) -> NDArray[np.uint16] | None:
    """The intervals between two positions in the file. They carry no time of their own."""
    first, last = hrv.positions.searchsorted((start, end))
    if first >= last:
        return None
    within = replace(hrv, positions=hrv.positions[first:last], layout_of=hrv.layout_of[first:last])
    intervals = within.arrays(Hrv.INTERVALS, 2)
    if intervals is None:
        return None
    intervals = intervals[intervals != 0xFFFF]
    return intervals.astype(np.uint16) if len(intervals) else None


def stored_beats(parts: list[Messages]) -> Beats | None:
    """What a strap stored under water, which the watch appends to the file afterwards."""
    found: list[Beats] = []
    for part in parts:
        if sum(len(beats.time) for beats in found) >= _MAX_BEATS:
            break
        if beats := _beats(part.table(Hr.MESSAGE)):
            found.append(beats)
    if not found:
        return None
    time, bpm = (np.concatenate(columns) for columns in zip(*found, strict=True))
    order = time.argsort(kind="stable")
    return Beats(time[order], bpm[order])


def with_beats(track: Track, beats: Beats) -> Track:
    """Gives each record without a heart rate that of the latest beat."""
    latest = np.maximum(beats.time.searchsorted(track.stamps + 1) - 1, 0)
    fresh = np.abs(track.stamps - beats.time[latest]) <= _STALE_AFTER_S
    heart_rate = np.where(fresh, beats.bpm[latest], np.nan)
    if (recorded := track.columns.get("heart_rate")) is not None:
        heart_rate = np.where(recorded > 0, recorded, heart_rate)
    return replace(track, columns=track.columns | {"heart_rate": heart_rate})


def _beats(hr: Table) -> Beats | None:
    bpm, stamps = hr.arrays(Hr.BPM, 1), hr.column(TIMESTAMP)
    if bpm is None or stamps is None:
        return None
    beats = (bpm != 0xFF).ravel().nonzero()[0]
    row, place = np.divmod(beats, bpm.shape[1])
    seconds = _ticks(hr, row, place) / _TICKS_PER_SECOND
    # A message with a timestamp ties the strap's clock to the watch's, until the next one does.
    ties = (place == 0) & ~np.isnan(stamps[row])
    if not ties.any():
        return None
    offsets = np.concatenate(([np.nan], stamps[row[ties]] - seconds[ties]))
    time = seconds + offsets[ties.cumsum()]
    tied = ~np.isnan(time)
    return Beats(time[tied], bpm.ravel()[beats[tied]].astype(np.float64))


def _ticks(hr: Table, row: Integers, place: Integers) -> Column:
    full = _items(hr.arrays(Hr.TICKS, 4), row, place, missing=0xFFFFFFFF)
    packed, byte = hr.arrays(Hr.PACKED_TICKS, 1), place * 3 // 2
    pair = _items(packed, row, byte, missing=0) | _items(packed, row, byte + 1, missing=0) << 8
    return unroll(np.where(full == 0xFFFFFFFF, np.nan, full), pair >> (place & 1) * 4, bits=12)


def _items(arrays: Integers | None, row: Integers, place: Integers, *, missing: int) -> Integers:
    if arrays is None:
        return np.full(len(row), missing)
    rows, width = arrays.shape
    items = arrays.take(row * width + place, mode="clip")
    return np.where((row < rows) & (place < width), items, missing)
