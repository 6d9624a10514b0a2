"""Whatever the bytes, the reader refuses them or gives activities that can be scored and kept."""

import datetime as dt
import math
import random

import numpy as np
import pytest

from tests.fit_writer import BYTE, UINT8, UINT32, Field, FitWriter, ride, stamp
from training.metrics.load import score
from training.metrics.packing import pack, unpack
from training.metrics.thresholds import Thresholds
from training.readers.fit import read_fit
from training.readers.records import UnreadableFile

pytestmark = pytest.mark.filterwarnings("error")

START = dt.datetime(2025, 3, 1, 9, tzinfo=dt.UTC)
T0 = stamp(START)
THRESHOLDS = Thresholds(ftp=250, lthr=165, pace=270)
MESSAGES = [0, 12, 18, 19, 20, 20, 20, 21, 78, 132]
FIELDS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 25, 35, 73, 78, 253, 253]


def every_feature(*, big_endian):
    writer = FitWriter(big_endian=big_endian).sport("cycling").timer(T0, running=True)
    writer.records(T0, range(40), power=200, heart_rate=140, developer=b"ab").rr(800, 790)
    writer.timer(T0 + 5, running=False).timer(T0 + 20, running=True)
    writer.session(T0, timer=25, elapsed=40, distance=300, load=1)
    writer.records(T0, range(41, 60), speed=3, compressed=True, extra=[Field(8, BYTE, b"abc")])
    writer.session(T0 + 41, timer=19, elapsed=19, sport="running")
    strap = FitWriter(None)
    strap.message(132, [Field(253, UINT32, T0), Field(9, UINT32, 1), Field(6, UINT8, 99)])
    strap.message(132, [Field(6, UINT8, [120] * 8), Field(10, BYTE, bytes(range(12)))])
    return writer.finish() + strap.finish()


SOUND = [ride(START, seconds=40), every_feature(big_endian=False), every_feature(big_endian=True)]


def mutated(rng):
    data = bytearray(rng.choice(SOUND))
    for _ in range(rng.randint(1, 8)):
        at, length = rng.randrange(len(data)), rng.choice([1, 1, 1, 4, 30])
        replacements = [rng.randbytes(length), bytes(length), b"\xff" * length, b""]
        data[at : at + length] = rng.choice(replacements)
    return bytes(data)


def well_framed_nonsense(rng):
    """The messages that are read, with fields of any size, type and value."""
    writer = FitWriter(None)
    for _ in range(rng.randint(1, 12)):
        sizes = rng.choices([0, 1, 1, 2, 3, 4, 4, 4, 8, 12], k=rng.randint(0, 10))
        local = rng.randrange(4)
        writer.body += bytes([0x40 | local, 0, 0, rng.choice(MESSAGES), 0, len(sizes)])
        for size in sizes:
            writer.body += bytes([rng.choice(FIELDS), size, rng.randrange(18)])
        for _ in range(rng.choice([0, 1, 2, 5, 40])):
            writer.body.append(rng.choice([local, local, 0x80 | local << 5 | rng.randrange(32)]))
            for size in sizes:
                near = (T0 + rng.randrange(99)).to_bytes(12, "little")[:size]
                writer.body += rng.choice([rng.randbytes(size), bytes(size), b"\xff" * size, near])
    return writer.finish()


def is_readable(data):
    try:
        contents = read_fit(data)
    except UnreadableFile:
        return False
    for activity in contents.activities:
        assert 0 < activity.moving_s <= activity.elapsed_s <= 16 * 24 * 3600
        if streams := activity.streams:
            assert streams.time[0] >= 0
            assert (np.diff(streams.time) > 0).all()
            streams = unpack(pack(streams))
        result = score(
            sport=activity.sport,
            thresholds=THRESHOLDS,
            streams=streams,
            moving_s=activity.moving_s,
            distance_m=activity.distance_m,
        )
        assert 0 <= result.load < math.inf
    return True


def test_a_file_may_end_anywhere():
    data = SOUND[1]
    readable = [is_readable(data[:length]) for length in range(len(data))]

    assert all(readable[readable.index(True) :])


@pytest.mark.parametrize("make", [mutated, well_framed_nonsense])
@pytest.mark.parametrize("count", [1000, pytest.param(15_000, marks=pytest.mark.full)])
def test_only_a_refusal_escapes(make, count):
    readable = sum(is_readable(make(random.Random(seed))) for seed in range(count))

    assert count / 10 < readable < count
