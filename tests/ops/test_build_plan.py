"""Planning for an event from the command line."""

import datetime as dt

import pytest

from agents.planning import goals
from training import plan

CLUB_RIDE = "sat,cycling,120,Coffee, cake, and hills"


@pytest.fixture
def build(rider, command):
    line = ("build_plan", "ada", "--goal", rider.day(25), "--hours", "0,1,1.5,1,0,3,2", "--json")
    return lambda *flags: command(*line, *flags)


def test_an_event_sets_the_goal_and_the_sports_and_again_changes_nothing(rider, build, command):
    goals.change_plan_settings(rider.athlete, {"sports": ["cycling", "strength"]}, rider.origin)
    flags = ("--event", "half_marathon", "--goal-time", "1:45:30", "--climbing-m", 120)
    flags += ("--fixed", CLUB_RIDE, "--fixed", "Tuesday,run,60,Track night")
    rows = build(*flags).json

    goal = rider.athlete.goals.get()
    assert (goal.name, goal.sport, goal.minutes) == ("Half marathon", "running", 105.5)
    assert (goal.distance_km, goal.climbing_m) == (21.0975, 120)
    assert plan.settings_of(rider.athlete).sports == ["running", "strength"]
    entries = len(rider.log())
    assert build(*flags).json == rows == command("show", "ada", "plan", "--json").json
    assert len(rider.log()) == entries
    assert list(rider.athlete.commitments.values_list("weekday", "sport", "minutes", "name")) == [
        (5, "cycling", 120, "Coffee, cake, and hills"),
        (1, "running", 60, "Track night"),
    ]


def test_another_event_leaves_nothing_of_the_last_but_a_name_of_the_athletes(rider, build):
    build("--event", "marathon", "--goal-time", "4:00:00", "--climbing-m", 300)
    build("--event", "gravel")
    goal = rider.athlete.goals.get()
    assert (goal.name, goal.sport) == (goal.event_label, "cycling")
    assert (goal.minutes, goal.distance_km, goal.climbing_m) == (None, None, None)
    goals.save_goal(rider.athlete, {"name": "Traka"}, rider.origin, goal.pk)
    build("--event", "gran_fondo")
    build()
    assert rider.athlete.goals.values_list("name", "event").get() == ("Traka", "gran_fondo")


def test_commitments_replace_those_stored_and_keep_the_time_that_the_athlete_gave(rider, build):
    build("--fixed", CLUB_RIDE, "--fixed", "mon,cycling,30,Commute")
    ride = rider.athlete.commitments.get(weekday=5)
    goals.save_commitment(rider.athlete, {"time": dt.time(9)}, rider.origin, ride.pk)
    build("--fixed", CLUB_RIDE.replace("120", "150"))
    build()
    assert rider.athlete.commitments.values_list("minutes", "time").get() == (150, dt.time(9))


def test_rows_have_their_time_and_steps_with_repeats_written_out(rider, build):
    goals.change_plan_settings(rider.athlete, {"weekly_times": ["06:30"] * 7}, rider.origin)
    rows = [row for row in build().json if row["workout"] not in ("rest", "race")]
    assert {row["time"] for row in rows} == {"06:30"}
    assert all(sum(s["seconds"] for s in row["steps"]) == 60 * row["minutes"] for row in rows)
    assert max(len(row["steps"]) for row in rows) > 5
    steps = [step for row in rows for step in row["steps"] if step["low"] is not None]
    assert all(0.3 < step["low"] <= step["high"] < 2 for step in steps)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--event", "ironman"), "long_triathlon"),
        (("--goal-time", "3:45"), "such as 3:45:00"),
        (("--goal-time", "0:00:00"), "such as 3:45:00"),
        (("--event", "marathon", "--goal-time", "0:03:45"), "faster than the world record"),
        (("--event", "sprint_triathlon", "--goal-time", "0:20:00"), "faster than anyone"),
        (("--event", "5k", "--goal-time", "22:00:00"), "slower than a walk"),
        (("--event", "5k", "--distance-km", "8"), "is 5 km"),
        (("--event", "5k", "--climbing-m", "4000"), "No course climbs"),
        (("--distance-km", "nan"), "not a distance"),
        (("--fixed", "sat,cycling,180"), "is not like"),
        (("--fixed", "s,cycling,180,Club"), "not a day"),
        (("--fixed", "sat,chess,180,Club"), "not one of cycling"),
        (("--fixed", "sat,cycling,0,Club"), "number of minutes"),
        (("--fixed", "sat,cycling,900,Out", "--fixed", "sat,cycling,900,Back"), "24 hours"),
    ],
)
def test_bad_flags_give_one_clear_line_and_store_nothing(rider, build, flags, cause):
    result = build(*flags)
    assert result.code
    assert cause in result.err
    assert len(result.err.splitlines()) == 1
    assert not (rider.athlete.goals.exists() or rider.athlete.commitments.exists())
