import pytest

from tests.rider import csv
from training import history


def state(rider):
    return history.state_on(rider.athlete, rider.day())


def test_the_start_is_the_own_figure_else_the_hours_else_an_estimate(rider):
    rider.rode([70] * 5)
    assert state(rider)[0].fitness == pytest.approx(70)
    rider.set(weekly_hours=10)
    assert (state(rider)[0].basis, state(rider)[0].fitness) == ("weekly_hours", 70)
    rider.set(experience="new")
    assert state(rider)[0].fitness < 62
    rider.set(starting_fitness=0)
    assert state(rider)[0].fitness == pytest.approx(7.86, abs=0.01)


def test_the_chart_and_the_call_agree_on_this_morning(rider):
    rider.rode([60, 0, 120, 80] * 3)
    *_, yesterday, today = history.curve(rider.athlete, rider.day())
    assert state(rider)[0].form == pytest.approx(yesterday.form, abs=0.001)
    assert (today.date, today.load) == (rider.day(), 0)


def test_after_a_long_silence_the_call_starts_again_and_asks_but_the_chart_does_not(rider, owner):
    rider.rode([70] * 30 + [0] * 200 + [70] * 12)
    assert history.curve(rider.athlete, rider.day())[-2].form < -30
    decision = rider.decision()
    assert (decision.verdict, state(rider)[0].days_of_history) == ("GO", 12)
    assert "gap" in decision.confidence.reason
    assert "Did you train in that time?" in owner.get("/").text


def test_a_break_with_wellness_data_throughout_is_a_real_rest(rider):
    rider.rode([70] * 30 + [0] * 200 + [70] * 12)
    rider.upload(csv([{"date": rider.day(-n), "hrv": 60} for n in range(10, 220, 20)]))
    assert rider.decision().verdict == "MODIFY"


def test_an_activity_of_unknown_load_is_not_a_rest_day(rider):
    rider.rode([70] * 20, until=-2)
    rider.upload(csv([{"date": rider.day(-1), "sport": "ride"}]))
    assert state(rider)[0].form == pytest.approx(0)
    assert "no known load" in rider.decision().confidence.reason
