from dataclasses import replace

import pytest

from training.events import EVENTS, riding
from training.events.pacing import (
    UNKNOWN,
    Ability,
    course_of,
    estimate,
    for_goal,
    held,
    paced_legs,
)
from training.events.race_evidence import Basis
from training.metrics.races import Result

CLUB = Ability(ftp=250, kg=72, swim_pace=105, running=Basis.of(Result(10, 2700), 40))
NOVICE = Ability(ftp=130, kg=90, pace=420, swim_pace=160, running=Basis.of(Result(5, 2100), 15))
every_event = pytest.mark.parametrize("event", EVENTS.values(), ids=list(EVENTS))


def expected(key, ability=CLUB, km=None, climbing=None):
    return estimate(course_of(EVENTS[key], km, climbing), ability)


@every_event
def test_with_nothing_known_an_event_takes_its_usual_time(event):
    legs = paced_legs(event, None, None)
    assert [leg.minutes for leg in legs] == [leg.minutes for leg in event.legs]
    assert not expected(event.key, UNKNOWN).is_known


@every_event
@pytest.mark.parametrize("ability", [UNKNOWN, CLUB, NOVICE])
@pytest.mark.parametrize("share", [0.7, 1, 1.4])
def test_a_goal_time_is_shared_out_at_efforts_that_can_be_held(event, ability, share):
    course = course_of(event, event.km, None)
    goal = share * estimate(course, ability).seconds
    timing = for_goal(course, ability, goal)
    assert timing.seconds == pytest.approx(goal)
    assert bool(timing.transition_s) == (len(event.legs) > 1)
    assert all(0.5 <= leg.effort <= held(leg.sport, leg.seconds) for leg in timing.legs)


@pytest.mark.parametrize("key", ["marathon", "time_trial", "middle_triathlon"])
def test_a_slower_goal_needs_less_effort(key):
    course, today = course_of(EVENTS[key], None, None), expected(key)
    slower = for_goal(course, CLUB, 1.15 * today.seconds)
    assert all(a.effort < b.effort for a, b in zip(slower.legs, today.legs, strict=True))


def test_the_run_of_a_triathlon_is_slower_and_easier_than_alone():
    for triathlon, alone in [("olympic_triathlon", "10k"), ("long_triathlon", "marathon")]:
        last, (fresh,) = expected(triathlon).legs[-1], expected(alone).legs
        assert 1.04 < last.seconds / fresh.seconds < 1.25
        assert last.effort < fresh.effort


def test_climbing_costs_time_and_costs_a_heavy_rider_more():
    def cost(key, ability, metres):
        hilly, flat = (expected(key, ability, climbing=each).seconds for each in (metres, 0))
        return hilly / flat

    assert 1.01 < cost("marathon", CLUB, 400) < 1.05
    assert 1.2 < cost("gran_fondo", CLUB, 3000) < cost("gran_fondo", replace(CLUB, kg=95), 3000)


def test_a_steep_climb_takes_little_more_than_lifting_rider_and_bike():
    seconds = riding.seconds(10, 1000, watts=250, kg=71, drag=0.3, is_uphill=True)
    assert 1.05 < seconds / (80 * 9.81 * 1000 / 250) < 1.15


def test_the_bunch_sets_the_time_of_a_criterium():
    assert expected("criterium", CLUB) == expected("criterium", NOVICE)


@pytest.mark.parametrize(("key", "minutes"), [("time_trial", 25), ("ultra", 720), ("gravel", 600)])
def test_a_goal_time_with_no_distance_says_how_long_the_course_is(key, minutes):
    course = course_of(EVENTS[key], None, None, minutes, CLUB)
    assert estimate(course, CLUB).seconds == pytest.approx(60 * minutes, rel=0.01)


def test_the_planner_is_given_no_leg_of_more_than_a_day():
    assert paced_legs(EVENTS["ultra"], 330, None, 20_000, NOVICE)[0].minutes == 24 * 60
