"""A season for an event, as it is stored and rebuilt."""

import datetime as dt

from agents.planning import goals, seasons, workouts
from agents.planning.inputs.commitments import cost_of
from athletes.transactions import atomic_for
from tests.agents.planning.scenes import ahead, with_season
from tests.rider import csv
from training import plan

TRIATHLON = {
    "weekly_minutes": [60, 120, 120, 120, 60, 240, 120],
    "evening_minutes": [0, 60, 60, 60, 0, 0, 0],
    "sports": ["cycling", "running", "swimming"],
}


def rebuild(rider):
    with atomic_for(rider.athlete, rider.origin) as tx:
        seasons.regenerate(tx, "manual", even_if_on_track=True)


def triathlete(rider):
    rider.set(starting_fitness=55)
    goals.change_plan_settings(rider.athlete, TRIATHLON, rider.origin)
    race = {"name": "Lake", "date": rider.day(70), "event": "olympic_triathlon"}
    goals.save_goal(rider.athlete, race, rider.origin)
    seasons.build_plan(rider.athlete, rider.origin)


def test_a_triathletes_days_are_stored_whole_and_a_rebuild_changes_none(rider):
    triathlete(rider)
    legs = plan.workouts(rider.athlete).filter(date=rider.day(70))
    assert [(w.kind, w.sport) for w in legs] == [
        ("race", sport) for sport in ("swimming", "cycling", "running")
    ]
    before = ahead(rider)
    assert len(before) > 80
    assert plan.season_of(rider.athlete).reach[0]["event"] == "an Olympic triathlon"
    rebuild(rider)
    assert ahead(rider) == before


def test_a_warm_up_on_race_day_costs_the_race_none_of_its_legs(rider):
    triathlete(rider)
    rider.plan("recovery", 15, offset=70)
    rebuild(rider)
    kinds = [w.kind for w in plan.workouts(rider.athlete).filter(date=rider.day(70))]
    assert sorted(kinds) == ["race", "race", "race", "recovery"]


def club_ride(rider, **fields):
    weekday = rider.day(-2).weekday()
    values = {"name": "Club", "weekday": weekday, "sport": "cycling", "minutes": 120} | fields
    return rider.athlete.commitments.create(**values)


def test_a_commitment_that_was_cancelled_once_stays_cancelled_that_once(rider):
    club_ride(rider, time=dt.time(9))
    with_season(rider)
    rides = plan.workouts(rider.athlete).filter(name="Club")
    dates = [w.date for w in rides]
    assert dates[:2] == [rider.day(5), rider.day(12)]
    workouts.cancel_workout(rider.athlete, rides.first().pk, rider.origin)
    rebuild(rider)
    assert [w.date for w in rides.all()] == dates[1:]


def test_a_club_night_with_no_time_is_in_the_evening(rider):
    club_ride(rider, name="Club night", weekday=1, minutes=60)
    with_season(rider)
    assert {w.time for w in plan.workouts(rider.athlete).filter(name="Club night")} == {dt.time(18)}


def test_a_commitments_cost_is_learned_from_the_days_on_which_it_happened(rider):
    club = club_ride(rider)
    guessed = cost_of(club, rider.day())
    assert (guessed.sessions, guessed.workout.kind) == (0, "long")

    rides = [(-2, 125, 150), (-9, 115, 140), (-23, 120, 160), (-16, 30, 20), (-3, 120, 60)]
    rows = [
        {"date": rider.day(n), "sport": "cycling", "minutes": minutes, "load": load}
        for n, minutes, load in rides
    ]
    rider.upload(csv(rows))
    learned = cost_of(club, rider.day())
    assert (learned.sessions, learned.workout.is_hard) == (3, True)
    assert abs(learned.workout.load - 150) < 3
