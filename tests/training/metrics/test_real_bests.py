"""No real file makes a false record. They hold personal data, so live elsewhere."""

import gzip

import numpy as np
import pytest

from tests.paths import SHARED
from training.metrics.cleaning.clean import clean
from training.metrics.efforts import best_efforts
from training.metrics.heart_rate_bests import best_heart_rates
from training.readers.fit import read_fit
from training.readers.xml import read_xml
from training.summaries import as_recorded

FILES = sorted(
    path for kind in ("ride", "run", "multisport") for path in SHARED.glob(f"activities/{kind}-*")
)
# Just over the best of the efforts in them that cadence, speed and pulse bear out.
MOST_WATTS = {"1": 1050, "5": 1000, "60": 520, "300": 380, "1200": 320}


def activities_in(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
        return (read_fit(file.read()) if path.suffix == ".fit" else read_xml(file)).activities


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_no_best_is_false(path):
    for activity in activities_in(path):
        counts = clean(as_recorded(activity, activity.streams))
        bests = best_efforts(activity.sport, counts.streams, counts.clock)
        pulse = best_heart_rates(activity.sport, counts.streams, counts.clock)

        if activity.sport == "running":
            # None of them has a steep hill.
            assert bests["30"] <= 1.1 * np.nanmax(activity.streams.speed)
        else:
            assert all(bests.get(span, 0) <= most for span, most in MOST_WATTS.items())
        assert pulse is None or 100 < pulse["10"] < 200
