"""Gathers one field from every message of a kind at once."""

import math
import struct
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from training.readers.fit.framing import Part
from training.readers.fit.layouts import Encoding, Layout, Slot
from training.readers.fit.profile import TIMESTAMP
from training.readers.recordings.clock import Integers
from training.readers.recordings.track import Column

# No field that is read can honestly be larger, whatever type it claims.
_LARGEST = 2.0**32
_MAX_ARRAY_ITEMS = 2_000_000
_LOCAL_TYPE = np.array([(h >> 5) & 3 if h & 0x80 else h & 0x0F for h in range(256)], np.uint8)


@dataclass(frozen=True)
class Table:
    """Messages in file order. Each has a position, and an index into `layouts`."""

    data: bytes
    positions: Integers
    layout_of: Integers
    layouts: list[Layout]

    def __len__(self) -> int:
        return len(self.positions)

    def value(self, row: int, field: int) -> int | None:
        """One field of one message, for the kinds that a file has few of."""
        slot = self.layouts[self.layout_of[row]].slot(field)
        if slot is None:
            return None
        start = int(self.positions[row]) + slot.offset
        (value,) = struct.unpack_from(slot.encoding.code, self.data, start)
        return int(value) if value != slot.encoding.invalid and abs(value) < _LARGEST else None

    def text(self, row: int, field: int) -> str:
        slot = self.layouts[self.layout_of[row]].slot(field)
        if slot is None:
            return ""
        start = int(self.positions[row]) + slot.offset
        return self.data[start : start + slot.size].partition(b"\0")[0].decode(errors="ignore")

    def column(self, field: int) -> Column | None:
        """NaN where a message has no value, and None if no message has the field."""
        slots = [layout.slot(field) for layout in self.layouts]
        encodings = {slot.encoding for slot in slots if slot}
        if not encodings:
            return None
        starts = self._starts(slots)
        if len(encodings) == 1 and all(slots):
            return self._gather(starts, encodings.pop())
        column = np.full(len(self), np.nan)
        for encoding in encodings:
            rows = np.array([bool(s and s.encoding == encoding) for s in slots])[self.layout_of]
            column[rows] = self._gather(starts[rows], encoding)
        return column

    def arrays(self, field: int, item_size: int) -> Integers | None:
        """A row of unsigned items for each message, padded with all-ones, FIT's "no value".

        A forged file could make this huge, so it may have fewer rows than the table.
        """
        slots = [layout.slot(field) for layout in self.layouts]
        counts = [slot.size // item_size if slot else 0 for slot in slots]
        if not (width := max(counts, default=0) * item_size):
            return None
        layout_of = self.layout_of[: _MAX_ARRAY_ITEMS // max(counts)]
        starts = self._starts(slots)[: len(layout_of)]
        padded = self.data[starts[0] : starts[-1] + width] + bytes(width)
        windows = np.ndarray(len(padded) - width, f"V{width}", padded, strides=(1,))
        items = windows[starts - starts[0]].view(f"<u{item_size}")
        items = items.reshape(-1, width // item_size)
        if any(big_endian := [bool(slot and slot.encoding.code[0] == ">") for slot in slots]):
            items = np.where(np.array(big_endian)[layout_of, None], items.byteswap(), items)
        if min(counts) < max(counts):
            items[np.arange(max(counts)) >= np.array(counts)[layout_of, None]] = 256**item_size - 1
        return np.asarray(items, np.int64)

    def _starts(self, slots: list[Slot | None]) -> Integers:
        offsets = [slot.offset if slot else 0 for slot in slots]
        if min(offsets) == max(offsets):
            return self.positions + offsets[0]
        return self.positions + np.array(offsets, np.int64)[self.layout_of]

    def _gather(self, starts: Integers, encoding: Encoding) -> Column:
        # A stride of one byte lets a value be picked up at any position, aligned or not.
        length = len(self.data) - encoding.size + 1
        raw = np.ndarray(length, encoding.code, self.data, strides=(1,))[starts]
        if encoding.invalid is None or encoding.size == 8:
            with np.errstate(invalid="ignore"):
                return np.where((raw > -_LARGEST) & (raw < _LARGEST), raw, math.nan).astype(float)
        values: Column = raw.astype(np.float64)
        values[raw == encoding.invalid] = np.nan
        return values


class Messages:
    """Every data message in one part of a file."""

    def __init__(self, data: bytes, part: Part) -> None:
        positions = np.fromiter(part.positions, np.int64, len(part.positions))
        self._headers = np.frombuffer(data, np.uint8)[positions]
        layout_of = _layouts_in_force(part, positions, _LOCAL_TYPE.take(self._headers))
        self._all = Table(data, positions, layout_of, part.layouts)
        self._kinds = np.array([layout.message for layout in part.layouts], np.uint16)[layout_of]
        self._layouts_by_kind: dict[int, list[int]] = {}
        for index, layout in enumerate(part.layouts):
            self._layouts_by_kind.setdefault(layout.message, []).append(index)

    def table(self, message: int) -> Table:
        everything = self._all
        indexes = self._layouts_by_kind.get(message)
        if not indexes or not len(rows := (self._kinds == message).nonzero()[0]):
            return Table(everything.data, everything.positions[:0], everything.layout_of[:0], [])
        layout_of = np.array(indexes).searchsorted(everything.layout_of[rows])
        layouts = [everything.layouts[index] for index in indexes]
        return Table(everything.data, everything.positions[rows], layout_of, layouts)

    def timestamps(self, table: Table) -> Column | None:
        """Each message's time, whether it has a timestamp field or a compressed header."""
        if self._expanded_timestamps is None:
            return table.column(TIMESTAMP)
        return self._expanded_timestamps[self._all.positions.searchsorted(table.positions)]

    @cached_property
    def _expanded_timestamps(self) -> Column | None:
        # A compressed header counts from the last timestamp in a message of any kind.
        if self._headers.max(initial=0) < 0x80:
            return None
        times = self._all.column(TIMESTAMP)
        if times is None:
            times = np.full(len(self._all), np.nan)
        timed = (self._headers >= 0x80) | ~np.isnan(times)
        times[timed] = unroll(times[timed], self._headers[timed].astype(np.int64), bits=5)
        return times


def unroll(full: Column, low: Integers, *, bits: int) -> Column:
    """Restores a rising counter from its low bits, wherever its `full` value is NaN.

    Before the first full value it counts from zero.
    """
    known = ~np.isnan(full)
    exact = np.where(known, full, 0).astype(np.int64)
    steps = np.where(known, exact, low)
    steps[1:] -= steps[:-1].copy()
    counted = (steps & (2**bits - 1)).cumsum()
    corrections = np.concatenate(([0], (exact - counted)[known]))
    restored: Column = (counted + corrections[known.cumsum()]).astype(np.float64)
    return restored


def _layouts_in_force(part: Part, positions: Integers, local_types: NDArray[np.uint8]) -> Integers:
    """For each message, the layout that its local type was last defined as."""
    if not part.definitions:
        return positions[:0]
    defined_at, defined_types, layouts = map(np.array, zip(*part.definitions, strict=True))
    # Sorting by local type, then position, puts each message just after its own definition.
    keys = defined_types << 40 | defined_at
    order = keys.argsort()
    following = keys[order].searchsorted(local_types.astype(np.int64) << 40 | positions)
    in_force: Integers = layouts[order][following - 1]
    return in_force
