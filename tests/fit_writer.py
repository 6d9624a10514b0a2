"""A small FIT encoder, for making test files both sound and faulty.

It shares no code or numbers with the reader, so that one mistake cannot hide another.
"""

import datetime as dt
import struct
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from fastcrc import crc16

EPOCH = dt.datetime(1989, 12, 31, tzinfo=dt.UTC)
SPORTS = {
    "generic": 0,
    "running": 1,
    "cycling": 2,
    "transition": 3,
    "fitness_equipment": 4,
    "swimming": 5,
    "strength": 10,
    "walking": 11,
    "rowing": 15,
    "hiking": 17,
}
FILE_TYPES = {"settings": 2, "activity": 4, "workout": 5, "course": 6}
SPEEDS = {"cycling": 8.0, "running": 3.0, "swimming": 0.8}

ENUM, UINT8, UINT16, SINT32, UINT32, FLOAT32, BYTE = 0x00, 0x02, 0x84, 0x85, 0x86, 0x88, 0x0D
_LETTERS = {ENUM: "B", UINT8: "B", UINT16: "H", SINT32: "i", UINT32: "I", FLOAT32: "f", BYTE: "B"}

Time = dt.datetime | int
Series = float | Sequence[float | None] | None


class Field(NamedTuple):
    number: int
    base_type: int
    # None writes "no value", a list writes an array, and bytes go in as they are.
    value: float | list[int] | bytes | None


def stamp(time: Time) -> int:
    return time if isinstance(time, int) else int((time - EPOCH).total_seconds())


class FitWriter:
    def __init__(self, file_type: str | None = "activity", *, big_endian: bool = False) -> None:
        self.body = bytearray()
        self._order = ">" if big_endian else "<"
        self._definitions: dict[int, bytes] = {}
        if file_type:
            self.message(0, [Field(0, ENUM, FILE_TYPES[file_type]), Field(1, UINT16, 255)])

    def message(
        self,
        number: int,
        fields: Sequence[Field],
        *,
        local: int = 0,
        developer: bytes = b"",
        compressed_time: int | None = None,
    ) -> Self:
        """Writes a message, and its definition first if that has changed."""
        values = [self._encode(field) for field in fields]
        definition = bytes([0x40 | bool(developer) << 5 | local, 0, self._order == ">"])
        definition += struct.pack(f"{self._order}HB", number, len(fields))
        for field, value in zip(fields, values, strict=True):
            definition += bytes([field.number, len(value), field.base_type])
        if developer:
            definition += bytes([1, 0, len(developer), 0])
        if self._definitions.get(local) != definition:
            self._definitions[local] = definition
            self.body += definition
        header = local if compressed_time is None else 0x80 | local << 5 | compressed_time & 31
        self.body += bytes([header]) + b"".join(values) + developer
        return self

    def record(
        self,
        time: Time,
        *,
        power: float | None = None,
        heart_rate: float | None = None,
        speed: float | None = None,
        distance: float | None = None,
        extra: Sequence[Field] = (),
        developer: bytes = b"",
        compressed: bool = False,
    ) -> Self:
        fields = [
            *([] if compressed else [Field(253, UINT32, stamp(time))]),
            *extra,
            Field(7, UINT16, power),
            Field(3, UINT8, heart_rate),
            Field(6, UINT16, _scaled(speed, 1000)),
            Field(5, UINT32, _scaled(distance, 100)),
        ]
        unique = {field.number: field for field in reversed(fields)}
        return self.message(
            20,
            list(unique.values())[::-1],
            local=1,
            developer=developer,
            compressed_time=stamp(time) if compressed else None,
        )

    def records(self, start: Time, seconds: Iterable[int], **values) -> Self:
        """The same values at each of these seconds after `start`."""
        for second in seconds:
            self.record(stamp(start) + second, **values)
        return self

    def timer(self, time: Time, *, running: bool) -> Self:
        event_type = Field(1, ENUM, 0 if running else 4)
        fields = [Field(253, UINT32, stamp(time)), Field(0, ENUM, 0), event_type]
        return self.message(21, fields, local=2)

    def sport(self, sport: str) -> Self:
        return self.message(12, [Field(0, ENUM, SPORTS[sport])])

    def rr(self, *intervals: int) -> Self:
        padded = [*intervals, *[0xFFFF] * (5 - len(intervals))]
        return self.message(78, [Field(0, UINT16, padded)], local=3)

    def session(
        self,
        start: Time | None,
        *,
        timer: float | None = None,
        elapsed: float | None = None,
        sport: str | None = "cycling",
        sub_sport: int | None = None,
        distance: float | None = None,
        load: float | None = None,
    ) -> Self:
        began = None if start is None else stamp(start)
        fields = [
            Field(253, UINT32, None if began is None else began + round(elapsed or 0)),
            Field(2, UINT32, began),
            Field(5, ENUM, SPORTS[sport] if sport else None),
            Field(6, ENUM, sub_sport),
            Field(7, UINT32, _scaled(elapsed, 1000)),
            Field(8, UINT32, _scaled(timer, 1000)),
            Field(9, UINT32, _scaled(distance, 100)),
            Field(35, UINT16, _scaled(load, 10)),
        ]
        return self.message(18, fields, local=4)

    def activity(self, time: Time, local: Time | None) -> Self:
        clock = None if local is None else stamp(local)
        return self.message(34, [Field(253, UINT32, stamp(time)), Field(5, UINT32, clock)])

    def finish(self, *, header_size: int = 14, header_crc: bool = True) -> bytes:
        header = struct.pack("<BBHI4s", header_size, 0x20, 2140, len(self.body), b".FIT")
        if header_size == 14:
            header += struct.pack("<H", crc16.arc(header) if header_crc else 0)
        data = header + bytes(self.body)
        return data + struct.pack("<H", crc16.arc(data))

    def _encode(self, field: Field) -> bytes:
        letter, value = _LETTERS[field.base_type], field.value
        if isinstance(value, bytes):
            return value
        if value is None:
            return b"\xff" * struct.calcsize(self._order + letter)
        if isinstance(value, list):
            return struct.pack(f"{self._order}{len(value)}{letter}", *value)
        return struct.pack(self._order + letter, value if letter == "f" else round(value))


def ride(
    start: dt.datetime,
    *,
    seconds: int = 3600,
    power: Series = 200,
    heart_rate: Series = 140,
    sport: str = "cycling",
    sub_sport: int | None = None,
    hours_ahead: float | None = None,
) -> bytes:
    """A sound file with a record every second. A sequence shorter than the ride repeats."""
    writer, began, speed = FitWriter(), stamp(start), SPEEDS.get(sport)
    writer.sport(sport).timer(began, running=True)
    for second in range(seconds):
        writer.record(
            began + second,
            power=_at(power, second),
            heart_rate=_at(heart_rate, second),
            speed=speed,
            distance=speed and speed * second,
        )
    writer.timer(began + seconds, running=False)
    distance = speed and speed * seconds
    writer.session(
        began, timer=seconds, elapsed=seconds, sport=sport, sub_sport=sub_sport, distance=distance
    )
    if hours_ahead is not None:
        writer.activity(began + seconds, began + seconds + round(3600 * hours_ahead))
    return writer.finish()


def _at(series: Series, second: int) -> float | None:
    if series is None or isinstance(series, int | float):
        return series
    return series[second % len(series)]


def _scaled(value: float | None, scale: int) -> float | None:
    return None if value is None else value * scale
