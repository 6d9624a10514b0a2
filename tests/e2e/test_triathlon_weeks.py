"""A planner's own triathlon season, lived through the real scheduler."""

from dataclasses import replace

import pytest

from agentlog.content import statement
from agents.changes import changes
from agents.planning import goals, seasons
from athletes.transactions import atomic_for
from tests.rider import csv
from tests.several import day_of, did
from tests.untidy import live_until
from training import bricks, plan

WEEK = {
    "weekly_minutes": [45, 120, 120, 120, 45, 240, 120],
    "weekly_times": ["06:30"] * 5 + ["09:00"] * 2,
    "evening_minutes": [0, 75, 75, 75, 0, 0, 0],
    "evening_times": [None, "18:00", "18:00", "18:00", None, None, None],
}
USUAL = {"swimming": (40, 30), "cycling": (110, 85), "running": (55, 55)}


@pytest.fixture
def triathlete(rider):
    rider.set(starting_fitness=55)
    sports = [*USUAL] * 14
    rows = [
        {"date": rider.day(-n), "sport": sport, "minutes": USUAL[sport][0], "load": USUAL[sport][1]}
        for n, sport in enumerate(sports, 1)
    ]
    rider.upload(csv(rows))
    goals.change_plan_settings(rider.athlete, WEEK, rider.origin)
    race = {"name": "Lake", "date": rider.day(54), "event": "olympic_triathlon"}
    goals.save_goal(rider.athlete, race, rider.origin)
    seasons.build_plan(rider.athlete, rider.origin)
    return rider


def test_a_week_done_as_planned_is_all_paired_and_needs_no_change(triathlete):
    rider, doubles = triathlete, 0
    for _ in range(6):
        live_until(rider, "21:30", 1)
        todays = plan.workouts(rider.athlete).filter(date=rider.day(), minutes__gt=0)
        doubles += len(todays) > 1
        # The evening's file comes in first.
        for each in reversed(todays):
            did(rider, f"{each.time:%H:%M}", each.sport, each.minutes, round(each.current.load))
    live_until(rider, "08:00", 1)

    week = plan.span(rider.athlete, rider.day(-6), rider.day(-1))
    sports = {each.pk: each.sport for each in week.workouts if each.minutes}
    assert doubles and {pk: session.sport for pk, session in week.done.items()} == sports
    triggers = [entry.outcome["trigger"] for entry in rider.log("proposed_adaptation")]
    assert set(triggers) <= {"level", "estimate"}


def test_a_rebuild_leaves_the_run_after_a_ride_that_was_eased(triathlete):
    rider = triathlete
    ahead = list(plan.workouts(rider.athlete))
    ride = next(each for each in ahead if each.sport == "cycling" and bricks.after(each, ahead))
    with atomic_for(rider.athlete, rider.origin) as tx:
        shorter = replace(ride.current, minutes=ride.minutes - 30)
        changes.make(tx, [(ride, shorter)], statement("Eased."), at_once=True, is_cap=True)
    offset = (ride.date - rider.day()).days
    eased = day_of(rider, offset)
    assert eased[1][0] == f"{bricks.later(ride.time, shorter.minutes):%H:%M}"
    with atomic_for(rider.athlete, rider.origin) as tx:
        seasons.regenerate(tx, "manual", even_if_on_track=True)
    assert day_of(rider, offset) == eased
