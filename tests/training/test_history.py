import random

import pytest

from tests.rider import csv
from training import history
from training.models import Activity
from web.pages.fitness.views import chart
from web.pages.today.overview import overview_of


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


@pytest.mark.both_databases
@pytest.mark.parametrize("seed", range(12))
def test_the_last_days_are_the_end_of_the_whole_curve(rider, seed):
    """Over years of training, silences, and spells in which no load is known."""
    chance, athlete, today = random.Random(seed), rider.athlete, rider.day()
    rider.set(starting_fitness=chance.choice([None, 150]))
    back, rows = chance.choice([60, 900, 2500, 2500]), []
    while back >= 0:
        trains, is_known = chance.choice([0, 0.02, 0.8, 0.8]), chance.choice([0, 0.9, 1])
        for ago in range(back, max(-1, back := back - chance.choice([20, 200, 900])), -1):
            if chance.random() < trains:
                load = chance.uniform(20, 300) if chance.random() < is_known else None
                rows.append(Activity(athlete=athlete, date=rider.day(-ago), load=load))
    Activity.objects.bulk_create(rows)

    oldest = next(iter(history.oldest_that_counts(athlete.activities, rider.day(-90))), None)
    whole = history.curve(athlete, today)[-90:]
    end = history.curve_since(athlete, oldest, today, None)[-90:]
    assert [(d.date, d.load, d.assumed) for d in end] == [
        (d.date, d.load, d.assumed) for d in whole
    ]
    for name in ("fitness", "fatigue"):
        expected = [getattr(day, name) for day in whole]
        assert [getattr(day, name) for day in end] == pytest.approx(expected, abs=1e-4)


def test_todays_chart_of_a_long_history_is_drawn_from_its_last_years(rider, owner):
    athlete = rider.athlete
    Activity.objects.bulk_create(
        Activity(athlete=athlete, date=rider.day(-back), load=back % 97) for back in range(1, 2000)
    )
    assert overview_of(athlete, rider.origin.now).oldest_load == rider.day(-90 - 730 - 15)
    drawn = owner.get("/").context["chart"]["data"]
    assert drawn == chart(history.curve(athlete, rider.day())[-90:])["data"]
