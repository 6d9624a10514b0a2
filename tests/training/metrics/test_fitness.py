import datetime as dt

import pytest

from training.metrics.fitness import Start, curve, monotony, projected_fitness

DAY = dt.date(2026, 1, 1)


def days(loads, start=None):
    dated = [(DAY + dt.timedelta(n), load) for n, load in enumerate(loads)]
    return curve(dated, dated[-1][0], start)


def test_a_day_of_100_from_50_and_50():
    (day,) = days([100], Start(50, "own_figure"))
    assert (day.fitness, day.fatigue) == pytest.approx((51.176, 56.656), abs=0.001)


def test_an_estimated_start_is_the_mean_of_the_first_four_weeks():
    assert days([70] * 14)[-1].form == pytest.approx(0)
    assert days([70] * 28 + [300] * 5)[0].fitness == pytest.approx(70)


def test_a_stated_start_of_zero_is_honoured():
    assert days([70] * 14, Start(0, "own_figure"))[-1].form == pytest.approx(-40.7, abs=0.1)


def test_days_without_an_activity_are_rest_and_two_activities_add_up():
    series = curve([(DAY, 40), (DAY, 20)], DAY + dt.timedelta(2), None)
    assert [day.load for day in series] == [60, 0, 0]


def test_an_activity_of_unknown_load_counts_as_a_typical_one():
    last = days([60, 80, None])[-1]
    assert (last.load, last.assumed) == (70, True)


def test_monotony():
    assert monotony([60, 0, 100, 50, 0, 150, 80]) == pytest.approx(1.263, abs=0.001)
    assert monotony([70] * 7) is None


def test_the_projection_agrees_with_living_through_the_days():
    lived = days([80] * 30, Start(50, "own_figure"))[-1].fitness
    assert projected_fitness(50, 80, 30) == pytest.approx(lived)
