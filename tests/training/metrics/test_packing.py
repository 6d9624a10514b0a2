import dataclasses

import numpy as np
import pytest

from training.metrics.load import score
from training.metrics.packing import pack, unpack
from training.metrics.streams import Streams
from training.metrics.thresholds import Thresholds

SMALL = Streams(
    time=np.array([0, 1, 5], np.int32),
    power=np.array([200, np.nan, 0], np.float32),
    altitude=np.array([-1.5, 0, 2.25], np.float32),
    rr=np.array([800, 790], np.uint16),
)
SMALL_AS_VERSION_1 = bytes.fromhex(
    "01630300000002000000785e6360646140051e150ece360d10b1030e02fb1d1c14be31ff07003e40066c"
)


def noisy_ride(samples=6000):
    rng = np.random.default_rng(1)
    power = rng.integers(0, 400, samples).astype(np.float32)
    power[1000:1500] = np.nan
    return Streams(
        time=rng.choice([1, 1, 1, 1, 1, 2, 30], samples).cumsum().astype(np.int32),
        power=power,
        heart_rate=rng.integers(138, 142, samples).astype(np.float32),
        cadence=rng.integers(85, 95, samples).astype(np.float32),
        speed=rng.normal(8, 0.1, samples).round(3).astype(np.float32),
        altitude=(rng.integers(-1, 2, samples).cumsum() / 5).astype(np.float32),
        rr=rng.integers(400, 440, 2 * samples).astype(np.uint16),
    )


def assert_same(actual, expected):
    for name, column in dataclasses.asdict(expected).items():
        np.testing.assert_array_equal(getattr(actual, name), column, strict=True)


@pytest.mark.parametrize("streams", [SMALL, noisy_ride(), noisy_ride(0)])
def test_nothing_is_lost(streams):
    assert_same(unpack(pack(streams)), streams)


def test_unpacked_streams_score_the_same():
    def scored(streams):
        return score(sport="cycling", thresholds=Thresholds(ftp=250, lthr=165), streams=streams)

    assert scored(unpack(pack(noisy_ride()))) == scored(noisy_ride())


def test_what_version_1_stored_stays_readable():
    assert_same(unpack(SMALL_AS_VERSION_1), SMALL)


def test_even_noise_packs_to_under_half():
    columns = dataclasses.asdict(noisy_ride()).values()

    assert len(pack(noisy_ride())) < sum(column.nbytes for column in columns) / 2


@pytest.mark.parametrize(
    "data", [b"", b"\x02" + pack(SMALL)[1:], pack(SMALL)[:-3], b"\x01\x01" + pack(SMALL)[2:]]
)
def test_other_bytes_are_refused(data):
    with pytest.raises(ValueError, match="packed streams"):
        unpack(data)


def test_ragged_columns_are_not_stored():
    with pytest.raises(ValueError, match="power"):
        pack(dataclasses.replace(SMALL, power=SMALL.power[:2]))
