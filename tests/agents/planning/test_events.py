"""A goal's event: what it settles, and what it asks of this athlete."""

import pytest

from agents.ability import predictions
from agents.planning import goals
from agents.planning.inputs.events import gain_needed, legs_of
from athletes.models import Measure
from athletes.thresholds import set_threshold
from tests.rider import csv
from training import plan


def aim(rider, event, **values):
    values = {"name": event, "date": rider.day(60), "event": event} | values
    return goals.save_goal(rider.athlete, values, rider.origin)


def raced_10k(rider):
    run = {"sport": "run", "distance_km": 10}
    easy = [run | {"date": rider.day(-n), "minutes": 60} for n in range(1, 30, 2)]
    rider.upload(csv([*easy, run | {"date": rider.day(-10), "minutes": 45, "race": "yes"}]))


def test_the_planner_and_the_ability_page_give_one_time(rider):
    raced_10k(rider)
    today = rider.day()
    for key, predicted in predictions.race_times(rider.athlete, today).events.items():
        [leg] = legs_of(aim(rider, key), today)
        assert leg.minutes == round(predicted.seconds / 60)

    hilly = aim(rider, "marathon", minutes=210, climbing_m=600)
    progress = predictions.progress(rider.athlete, [hilly], today)[hilly.pk]
    assert progress.prediction.seconds > predicted.seconds
    assert gain_needed(hilly, today) == pytest.approx(progress.prediction.seconds / 12600 - 1)


def test_no_gain_is_claimed_without_evidence_for_most_of_the_race(rider):
    today, goal = rider.day(), aim(rider, "olympic_triathlon", minutes=140)
    assert gain_needed(goal, today) is None
    assert gain_needed(aim(rider, "gran_fondo", minutes=300), today) is None
    set_threshold(rider.athlete, Measure.PACE, 280, today, rider.origin)
    assert 0.05 < gain_needed(goal, today) < 0.25


def test_the_athletes_weight_bears_on_a_climb(rider):
    goal = aim(rider, "hill_climb", distance_km=10, climbing_m=800)
    [usual] = legs_of(goal, rider.day())
    goals.change_plan_settings(rider.athlete, {"weight_kg": 95}, rider.origin)
    assert legs_of(goal, rider.day())[0].minutes > 1.15 * usual.minutes
    assert [fact.biometric for fact in rider.log("plan_edit")[-1].content.seen] == [True]


def test_an_events_sports_come_first_but_for_those_of_one_that_matters_more(rider):
    goals.change_plan_settings(rider.athlete, {"sports": ["cycling", "strength"]}, rider.origin)
    aim(rider, "marathon")
    assert plan.settings_of(rider.athlete).sports == ["running", "cycling", "strength"]
    aim(rider, "sprint_triathlon", priority="C")
    assert plan.settings_of(rider.athlete).sports == ["running", "cycling", "swimming", "strength"]


def test_an_evening_shrinks_with_its_day(rider):
    week = {"weekly_minutes": [120] * 7, "evening_minutes": [60, 60, 0, 0, 0, 0, 0]}
    goals.change_plan_settings(rider.athlete, week, rider.origin)
    goals.change_plan_settings(rider.athlete, {"weekly_minutes": [45, *[90] * 6]}, rider.origin)
    assert plan.settings_of(rider.athlete).evening_minutes == [45, 60, 0, 0, 0, 0, 0]
