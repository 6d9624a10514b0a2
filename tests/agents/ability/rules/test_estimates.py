import datetime as dt
from dataclasses import replace

import pytest
from pytest import approx

from agents.ability.rules.estimates import Training, estimate
from agents.ability.rules.estimates_efforts import Performance
from benchmarks.estimates import TODAY, Body, critical_of
from tests.sweeps import sweep

SPORTS = pytest.mark.parametrize("sport", ["cycling", "running"])


def raced(pk, metres, seconds, is_race=True, **more):
    return Performance(pk, TODAY, moving_s=seconds, speed=metres / seconds, is_race=is_race, **more)


@SPORTS
@pytest.mark.parametrize("seed", sweep(range(24), 4))
def test_three_all_out_efforts_give_the_critical_value(sport, seed):
    body = Body(sport, seed, form=0)
    found = critical_of(estimate(body.training("three_efforts")))
    assert found.value == approx(body.critical, rel=0.03)
    assert found.low < body.critical < found.high
    assert [effort.activity_id for effort in found.efforts] == [12, 13, 14]


@SPORTS
@pytest.mark.parametrize("history", ["easy", "easy_hills"])
@pytest.mark.parametrize("seed", sweep(range(24), 4))
def test_easy_training_gives_nothing(sport, history, seed):
    assert estimate(Body(sport, seed).training(history)) == {}


@SPORTS
@pytest.mark.parametrize("history", ["intervals", "one_effort"])
def test_intervals_or_one_long_effort_give_no_critical_value(sport, history):
    assert critical_of(estimate(Body(sport, 0).training(history))) is None


def test_efforts_that_left_the_pulse_low_were_not_all_out():
    training = Body("cycling", 3).training("three_efforts")
    assert "critical_power" in estimate(training)
    calm = tuple(replace(each, pulse={10: 135}) for each in training.performances)
    assert "critical_power" not in estimate(replace(training, performances=calm))


def test_an_estimate_widens_and_then_falls_and_then_goes():
    training = Body("cycling", 0).training("three_efforts")
    new, older, old, gone = (
        estimate(replace(training, day=TODAY + dt.timedelta(days))).get("ftp")
        for days in (0, 60, 140, 181)
    )
    assert older.value == new.value and older.low < new.low and older.high > new.high
    assert 0.95 * new.value < old.value < new.value
    assert gone is None


def test_a_race_gives_a_pace_and_an_ordinary_run_or_a_wrong_distance_does_not():
    def pace(run):
        return estimate(Training(TODAY, "running", (run,))).get("pace")

    assert pace(raced(1, 15000, 3600)).value == approx(240)
    assert pace(raced(1, 5000, 1200)).value == approx(255.4, abs=0.1)
    assert pace(raced(1, 5000, 1200, is_race=False)) is pace(raced(1, 50000, 1200)) is None


def test_two_swims_give_the_critical_swim_speed():
    found = estimate(Training(TODAY, "swimming", (raced(1, 200, 170), raced(2, 400, 360))))
    assert found["swim_pace"].value == approx(95)


def test_one_wild_pulse_is_no_maximum():
    pulses = [{10: 215}, {10: 188, 1200: 175}, {10: 186}]
    runs = tuple(raced(n, 5000, 1250, pulse=pulse) for n, pulse in enumerate(pulses))
    found = estimate(Training(TODAY, "running", runs))
    assert (found["max_hr"].value, found["lthr"].value) == (188, approx(171.5))
