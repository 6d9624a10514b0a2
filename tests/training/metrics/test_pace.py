import numpy as np
import pytest
from pytest import approx

from tests.training.metrics.runs import as_written, minetti, recorded, wander
from training import library
from training.library.effort import trace_of
from training.metrics.efforts import best_efforts
from training.metrics.load import score
from training.metrics.thresholds import Thresholds

THRESHOLDS, THRESHOLD_SPEED = Thresholds(pace=250), 4
RUNS = [each for each in library.TEMPLATES.values() if each.sport == "running"]
HOUR = np.arange(3600)
STEADY, STEADY_LOAD = np.full(3600, 3.0), 56.25


def load(streams, seconds=3600, metres=None):
    given = {"streams": streams, "moving_s": seconds, "distance_m": metres}
    return score(sport="running", thresholds=THRESHOLDS, **given).load


def bests(streams):
    return best_efforts("running", streams)


@pytest.mark.parametrize("workout", RUNS, ids=lambda each: each.key)
@pytest.mark.parametrize(("gps", "every"), [(0, 1), (0.05, 1), (0.05, 4)])
def test_a_run_done_as_written_scores_its_planned_load(workout, gps, every):
    for minutes in workout.min_minutes, workout.max_minutes:
        session = library.session(workout.key, minutes)
        speed = as_written(session) * THRESHOLD_SPEED
        altimeter = wander(len(speed), 20 * gps, 10, minutes)
        run = recorded(speed, gps=gps, altimeter=altimeter, every=every, seed=minutes)

        assert load(run, len(speed), speed.sum()) == approx(session.load, rel=0.02)


@pytest.mark.parametrize("gradient", [0.03, 0.06, 0.10, 0.15])
@pytest.mark.parametrize("every", [1, 6])
def test_an_even_effort_over_hills_scores_as_on_the_level(gradient, every):
    ground = np.where(HOUR // 300 % 2, -gradient, gradient)
    speed = STEADY / minetti(ground)
    run = recorded(speed, ground, altimeter=wander(3600, 0.5, 20, 0), every=every)

    assert load(run, metres=speed.sum()) == approx(STEADY_LOAD, rel=0.06)
    assert bests(run)["1200"] == approx(3, rel=0.04)
    assert np.median(trace_of(run, "running", THRESHOLDS).percent) == approx(75, abs=2)


def test_a_climb_counts_for_what_it_costs():
    assert load(recorded(STEADY, 0.05)) == approx(STEADY_LOAD * 1.301**2, rel=0.01)


ALTIMETERS = {
    "barometer": lambda seed: wander(3600, 0.5, 20, seed),
    "scatter": lambda seed: wander(3600, 8, 1, seed),
    "phone": lambda seed: wander(3600, 3, 30, seed),
    "smoothed": lambda seed: np.convolve(wander(3619, 2, 30, seed), np.ones(20) / 20, "valid"),
    "weather over a treadmill": lambda seed: HOUR * (seed - 5) / 1800,
    "jump": lambda seed: (HOUR > 1000) * 5 * 1.6**seed,
    "settling": lambda seed: 40 * np.clip(HOUR / (10 + 5 * seed), 0, 1),
    "dropouts": lambda seed: np.where(HOUR // (50 + seed) % 3, 0, np.nan),
    "no fix at first": lambda seed: np.where(30 * seed > HOUR, -100, 0),
    "absent": lambda seed: np.full(3600, np.nan),
}


@pytest.mark.parametrize("name", ALTIMETERS)
def test_no_altimeter_makes_hills_of_a_flat_run(name):
    for seed in range(10):
        run = recorded(STEADY, altimeter=ALTIMETERS[name](seed))

        assert load(run) == approx(STEADY_LOAD, rel=0.02)
        assert bests(run)["1200"] == approx(3, rel=0.02)


@pytest.mark.parametrize(("seconds", "reads"), [(1, 300), (2, 10), (6, 9), (10, 20), (60, 8)])
def test_a_gps_jump_makes_no_record_and_no_load(seconds, reads):
    speed = np.where((HOUR >= 900) & (900 + seconds > HOUR), reads, STEADY)
    run = recorded(speed, cadence=np.full(3600, 84) if seconds > 10 else None)

    assert max(bests(run).values()) == approx(3)
    for metres in speed.sum(), STEADY.sum():
        assert load(run, metres=metres) == approx(STEADY_LOAD, rel=0.01)


def test_a_slow_lift_in_a_car_makes_no_record():
    driven = HOUR > 3000
    run = recorded(np.where(driven, 5.5, 3), cadence=np.where(driven, 0, 84))

    assert max(bests(run).values()) == 3


def test_a_true_sprint_stands():
    sprint = (HOUR >= 900) & (HOUR < 930)

    assert bests(recorded(np.where(sprint, 7.8, 3), cadence=np.where(sprint, 105, 84)))["30"] == 7.8


@pytest.mark.parametrize("moving_s", [3000, 3600])
def test_standing_earns_nothing_whether_or_not_the_timer_ran(moving_s):
    run = recorded(np.where(HOUR % 600 < 100, 0, STEADY))

    assert load(run, moving_s, 9000) == approx(STEADY_LOAD * 3000 / 3600)


def test_the_distance_outranks_samples_that_do_not_add_up_to_it():
    lost_signal = recorded(np.where(HOUR < 900, 0, STEADY))
    for run in lost_signal, recorded(STEADY * 1.1), recorded(STEADY[:300] * 1.2):
        assert load(run, metres=10_800) == approx(STEADY_LOAD)
