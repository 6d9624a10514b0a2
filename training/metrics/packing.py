"""Streams as bytes, for keeping. Nothing is rounded, so they score the same ever after.

Version 1 is a header (version, a bit for each column present, the number of samples and the
number of RR intervals) and then one zlib stream of the columns in order. Each column holds the
differences between its values' bits, as little-endian words with their bytes regrouped by
significance, which leaves long runs for zlib.
"""

import struct
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from training.metrics.streams import Streams

VERSION = 1

_HEADER = struct.Struct("<BBII")
# Stored data depends on this order and these types. Changing them needs a new version.
_COLUMNS: dict[str, np.dtype[Any]] = {
    "time": np.dtype("<i4"),
    "power": np.dtype("<f4"),
    "heart_rate": np.dtype("<f4"),
    "cadence": np.dtype("<f4"),
    "speed": np.dtype("<f4"),
    "altitude": np.dtype("<f4"),
    "rr": np.dtype("<u2"),
}


def pack(streams: Streams) -> bytes:
    present, body = 0, []
    for bit, (name, dtype) in enumerate(_COLUMNS.items()):
        if (column := getattr(streams, name)) is None:
            continue
        if name != "rr" and len(column) != len(streams.time):
            raise ValueError(f"The {name} column is not as long as the time column.")
        present |= 1 << bit
        body.append(_encode(np.ascontiguousarray(column, dtype)))
    beats = 0 if streams.rr is None else len(streams.rr)
    header = _HEADER.pack(VERSION, present, len(streams.time), beats)
    return header + zlib.compress(b"".join(body), level=3)


def unpack(data: bytes) -> Streams:
    """Raises ValueError for bytes that `pack` did not write."""
    if len(data) < _HEADER.size or data[0] != VERSION:
        raise ValueError("These are not packed streams of a known version.")
    _, present, samples, beats = _HEADER.unpack_from(data)
    sizes = {
        name: dtype.itemsize * (beats if name == "rr" else samples)
        for bit, (name, dtype) in enumerate(_COLUMNS.items())
        if present & 1 << bit
    }
    try:
        body = zlib.decompress(data[_HEADER.size :])
    except zlib.error as error:
        raise ValueError("The packed streams are damaged.") from error
    if "time" not in sizes or len(body) != sum(sizes.values()):
        raise ValueError("The packed streams are damaged.")
    columns, start = {}, 0
    for name, size in sizes.items():
        columns[name] = _decode(body[start : start + size], _COLUMNS[name])
        start += size
    return Streams(**columns)


def _encode(column: NDArray[Any]) -> bytes:
    words = column.view(f"<u{column.itemsize}")
    differences = words.copy()
    differences[1:] -= words[:-1]
    return differences.view(np.uint8).reshape(-1, column.itemsize).T.tobytes()


def _decode(planes: bytes, dtype: np.dtype[Any]) -> NDArray[Any]:
    word = np.dtype(f"<u{dtype.itemsize}")
    interleaved = np.frombuffer(planes, np.uint8).reshape(dtype.itemsize, -1).T.tobytes()
    return np.frombuffer(interleaved, word).cumsum(dtype=word).astype(word).view(dtype)
