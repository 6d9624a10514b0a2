import numpy as np

from training.metrics import traces


def test_thinning_averages_what_is_there_and_keeps_a_dropout_as_a_gap():
    values = np.array([100, 200, np.nan, 50, np.nan, np.nan, 70])
    np.testing.assert_equal(traces.thinned(values, 2), [150, 50, np.nan, 70])


def test_a_pause_is_placed_on_the_clock_that_leaves_pauses_out():
    time = np.concatenate([np.arange(100), np.arange(120, 220), np.arange(820, 900)])
    assert traces.pauses(time.astype(np.int32)) == [(200, 600)]


def test_sparse_recording_is_not_a_string_of_pauses():
    assert traces.pauses(np.arange(0, 7000, 70, dtype=np.int32)) == []
