"""Generated FIT files, as noisy as a real ride's."""

import datetime as dt
import struct

import fastcrc
import numpy as np

FIT_EPOCH = dt.datetime(1989, 12, 31, tzinfo=dt.UTC)

# Each with its field number, base type and numpy type.
RECORD = {
    "time": (253, 0x86, "<u4"),
    "latitude": (0, 0x85, "<i4"),
    "longitude": (1, 0x85, "<i4"),
    "distance": (5, 0x86, "<u4"),
    "altitude": (2, 0x84, "<u2"),
    "speed": (6, 0x84, "<u2"),
    "power": (7, 0x84, "<u2"),
    "heart_rate": (3, 0x02, "u1"),
    "cadence": (4, 0x02, "u1"),
    "temperature": (13, 0x01, "i1"),
}
FILE_ID = {"type": (0, 0x00, "u1")}
SESSION = {
    "time": (253, 0x86, "<u4"),
    "start": (2, 0x86, "<u4"),
    "elapsed": (7, 0x86, "<u4"),
    "timer": (8, 0x86, "<u4"),
    "sport": (5, 0x00, "u1"),
}


def messages(
    number: int, fields: dict[str, tuple[int, int, str]], count: int, **values: object
) -> bytes:
    """Whole columns at a time: the tests' writer would take minutes over 18 million records."""
    definition = struct.pack("<BBBHB", 0x40, 0, 0, number, len(fields))
    for field, base_type, dtype in fields.values():
        definition += bytes([field, np.dtype(dtype).itemsize, base_type])
    rows = np.zeros(
        count, [("header", "u1"), *((name, field[2]) for name, field in fields.items())]
    )
    for name, value in values.items():
        rows[name] = value
    return definition + rows.tobytes()


def ride(began: dt.datetime, count: int, *, seed: int, watts: float = 190) -> bytes:
    """One record a second."""
    chance, start = np.random.default_rng(seed), int((began - FIT_EPOCH).total_seconds())

    def wandering(centre: float, swing: float, noise: float) -> np.ndarray:
        slow = np.sin(np.arange(count) / chance.uniform(40, 400))
        return np.maximum(centre + swing * slow + chance.normal(0, noise, count), 0)

    speed = wandering(8000, 2500, 150)
    body = messages(0, FILE_ID, 1, type=4)
    body += messages(
        20,
        RECORD,
        count,
        time=start + np.arange(count),
        latitude=6e8 + wandering(60, 30, 5).cumsum(),
        longitude=1e6 + wandering(60, 30, 5).cumsum(),
        distance=speed.cumsum() / 10,
        altitude=wandering(3500, 400, 0.5),
        speed=speed,
        power=wandering(watts, watts * 7 / 19, 25),
        heart_rate=wandering(140, 18, 0.7),
        cadence=wandering(86, 6, 2),
        temperature=18,
    )
    length = 1000 * count
    body += messages(
        18, SESSION, 1, time=start + count, start=start, elapsed=length, timer=length, sport=2
    )
    file = struct.pack("<BBHI4s", 12, 0x20, 2100, len(body), b".FIT") + body
    return file + struct.pack("<H", fastcrc.crc16.arc(file))
