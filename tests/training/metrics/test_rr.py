import numpy as np
import pytest

from training.metrics import rr


def intervals(values):
    return np.round(values).astype(np.uint16)


def noise(exponent, beats=4096):
    """Intervals near 500 ms whose power spectrum falls as frequency to this exponent."""
    spectrum = np.fft.rfft(np.random.default_rng(1).normal(size=beats))
    spectrum[1:] /= np.arange(1, len(spectrum)) ** (exponent / 2)
    shape = np.fft.irfft(spectrum)
    return intervals(500 + 2 * (shape - shape.mean()) / np.diff(shape).std())


def textbook_alpha1(beats):
    profile, sizes = np.cumsum(beats - beats.mean()), range(4, 17)

    def fluctuation(size):
        boxes = [profile[n : n + size] for n in range(len(profile) - size + 1)]
        squares = [np.polyfit(range(size), box, 1, full=True)[1][0] for box in boxes]
        return np.sqrt(np.mean(squares) / size)

    return np.polyfit(np.log(sizes), np.log([fluctuation(size) for size in sizes]), 1)[0]


def test_rmssd_of_alternating_beats_is_their_difference():
    beats = intervals([800, 840] * 200)
    assert rr.rmssd(rr.cleaned(beats)) == pytest.approx(40)
    assert rr.windows(beats).rmssd == pytest.approx(40)


@pytest.mark.parametrize("artefact", [100, 400, 1600, 2500, 65_000])
def test_an_artefact_is_dropped_alone_and_never_differenced_across(artefact):
    beats = rr.cleaned(intervals([800] * 20 + [artefact] + [850] * 20))
    assert np.flatnonzero(np.isnan(beats)).tolist() == [20]
    assert rr.rmssd(beats) == 0


# Boxes this short read white noise a little above its theoretical 0.5.
@pytest.mark.parametrize(("exponent", "alpha1"), [(0, 0.58), (1, 1.0), (2, 1.5)])
def test_alpha1_tells_white_pink_and_brown_noise_apart(exponent, alpha1):
    assert np.median(rr.windows(noise(exponent)).alpha1) == pytest.approx(alpha1, abs=0.07)


def test_a_window_matches_a_box_by_box_calculation():
    beats = noise(1)
    windows, times = rr.windows(beats), rr.beat_times(beats)
    inside = (times >= windows.end_s[50] - 120) & (times < windows.end_s[50])
    assert windows.alpha1[50] == pytest.approx(textbook_alpha1(beats[inside].astype(float)))


def test_only_the_windows_with_too_many_artefacts_are_left_out():
    beats = noise(1, beats=2400)
    beats[1200:1440:8] = 1000
    alpha1 = rr.windows(beats).alpha1
    assert np.isnan(alpha1[[0, 61, -1]]).tolist() == [False, True, False]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("beats", [[], [800], [0] * 500, [60_000] * 50, [500] * 600])
def test_too_little_to_go_on_gives_no_alpha1(beats):
    assert np.isnan(rr.windows(intervals(beats)).alpha1).all()
