import numpy as np
import pytest

from training.metrics.efforts import best_efforts
from training.metrics.evidence import Averages
from training.metrics.load import score
from training.metrics.streams import Streams
from training.metrics.thresholds import Thresholds


def streams(**columns):
    arrays = {name: np.array(values, np.float32) for name, values in columns.items()}
    return Streams(np.arange(len(next(iter(columns.values()))), dtype=np.int32), **arrays)


def test_best_efforts_find_the_hardest_stretch_and_ignore_a_spike():
    watts = [100] * 600 + [300] * 300 + [100] * 300 + [9000]
    best = best_efforts("cycling", streams(power=watts))
    assert (best["1"], best["300"], best["600"], "1500" in best) == (300, 300, 200, False)


def test_a_dropout_does_not_join_two_efforts():
    best = best_efforts("cycling", streams(power=[400] * 60 + [np.nan] * 120 + [400] * 60))
    assert best["120"] == 200


def test_a_run_has_efforts_in_speed_and_never_in_power():
    assert best_efforts("running", streams(power=[300] * 50, speed=[4] * 50)) == {"30": 4, "45": 4}


@pytest.mark.parametrize(
    ("given", "load", "source"),
    [
        ({"averages": Averages(normalized_power=200)}, 64, "estimated"),
        ({"averages": Averages(power=200)}, 77.4, "estimated"),
        ({"averages": Averages(heart_rate=150)}, 63.3, "estimated"),
        ({"averages": Averages(normalized_power=200), "reported_load": 90}, 90, "reported"),
        ({"sport": "running", "distance_m": 12000, "reported_load": 80}, 80, "reported"),
        ({"sport": "running", "averages": Averages(power=400, heart_rate=150)}, 63.3, "estimated"),
    ],
)
def test_a_list_row_uses_its_reported_load_or_else_says_that_it_is_estimated(given, load, source):
    thresholds = Thresholds(ftp=250, lthr=170, resting_hr=50, max_hr=190, pace=300)
    result = score(**{"sport": "cycling", **given}, thresholds=thresholds, moving_s=3600)
    assert (result.load, result.source) == (pytest.approx(load, abs=0.1), source)


def test_a_pause_does_not_join_two_efforts():
    time = np.concatenate((np.arange(60), 180 + np.arange(60))).astype(np.int32)
    assert best_efforts("cycling", Streams(time, np.full(120, 400, np.float32)))["120"] == 200


def test_a_small_spike_is_no_sprint():
    sprint = [400, 700, 800, 750, 500]
    watts = [200] * 60 + [1150] * 2 + [200] * 60 + sprint + [200] * 60
    best = best_efforts("cycling", streams(power=watts))
    assert (best["1"], best["5"]) == (800, 630)
