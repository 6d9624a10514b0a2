import pytest

from agents.ability import predictions, predictions_log
from agents.planning import goals, outcomes
from agents.planning.inputs.digest import digest_of
from tests.rider import csv
from web.forms.distances import distance_in


def ran(rider, offset, km, minutes, **more):
    row = {"date": rider.day(offset), "sport": "run", "distance_km": km, "minutes": minutes}
    return row | more


@pytest.fixture
def runner(rider):
    easy = [ran(rider, -n, 10, 60) for n in range(1, 70, 2)]
    rider.upload(csv([*easy, ran(rider, -10, 10, 45, race="yes")]))
    return rider


def half(rider, offset, minutes=105):
    values = {"name": "Town half", "sport": "running", "distance_km": 21.0975, "minutes": minutes}
    return goals.save_goal(rider.athlete, values | {"date": rider.day(offset)}, rider.origin)


def test_an_athletes_times_are_those_of_their_race_and_their_weeks(runner, command):
    own = command("predict", runner.athlete.username, "--json")
    assert (
        own.json == command("predict", "--race", 10, "0:45:00", "--weekly-km", 36.2, "--json").json
    )
    assert [row["event"] for row in own.json] == ["5k", "10k", "half_marathon", "marathon"]
    assert own.json[1]["seconds"] == 2700
    assert "10.0 km in 0:45:00, and 36.2 km a week" in own.err


def test_easy_running_gives_nothing_until_a_run_is_paired_with_a_race(rider, command):
    rider.upload(csv([ran(rider, -n, 10, 60) for n in range(1, 30, 2)]))
    nothing = command("predict", rider.athlete.username, "--json")
    assert (nothing.code, nothing.json) == (0, [])
    assert "easy running" in nothing.err

    rider.plan("race", 22)
    rider.upload(csv([ran(rider, 0, 5, 22)]))
    assert predictions.race_times(rider.athlete, rider.day()).events["5k"].seconds == 1320


def test_a_table_is_read_in_row_order_however_it_was_saved(command, tmp_path):
    path = tmp_path / "squad.csv"
    path.write_text(
        "Squad\nName;Weekly (mi);Time;Distance km\nSum Lee;0;20:30;5\nB;50;3:30;42,195\n"
    )
    first, second = command("predict", "--table", path, "--json").json
    assert (first[0]["seconds"], second[3]["seconds"]) == (1230, 12600)

    path.write_text("distance_km,time,weekly_km\n5,0:20:00,30\n10,3.45,30\n10,0:50:00,\n")
    refused = command("predict", "--table", path, "--json")
    assert (refused.code, refused.out) == (1, "")
    assert 'Line 3, time: "3.45" has no unit' in refused.err
    assert "Line 4 has no weekly_km" in refused.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--race 10 0:45:00", "needs --weekly-km"),
        ("--race 10 0:05:00 --weekly-km 30", "faster than the world record"),
        ("--race 5 20:00:00 --weekly-km 30", "slower than a walk"),
        ("--race 10 soon --weekly-km 30", "is not a time"),
        ("--race 0 0:45:00 --weekly-km 30", "outside 0.8 to 350 km"),
        ("--race 10 0:45:00 --weekly-km nan", "is not a number"),
        ("--table missing.csv", "Cannot read"),
        ("nobody", "no athlete named"),
    ],
)
def test_a_mistake_is_named(command, arguments, cause):
    result = command("predict", *arguments.split())
    assert result.code == 1
    assert cause in result.err


def test_a_goal_takes_its_distance_from_its_name_and_is_marked(runner, owner):
    form = {"kind": "time", "name": "Paris Half Marathon", "priority": "A", "sport": "running"}
    form |= {"date": runner.day(40), "minutes": "1:45"}
    page = owner.post("/plan/goals/new/", form, follow=True).text
    assert "The distance is 21.1 km" in page
    assert "On track" in page
    assert "On track" in owner.get("/plan/").text

    edit, digest = f"/plan/goals/{runner.athlete.goals.get().pk}/", digest_of(runner.athlete)
    assert (
        "Not on track yet" in owner.post(edit, form | {"distance_km": "15 miles"}, follow=True).text
    )
    assert "n track" not in owner.post(edit, form, follow=True).text
    assert digest_of(runner.athlete) == digest


@pytest.mark.parametrize(
    ("name", "km"),
    [
        ("Berlin Marathon 2027", 42.195),
        ("Marathon weekend 10K", 10),
        ("Halbmarathon", 21.0975),
        ("10,000 m", None),
        ("Ultra marathon", None),
        ("Club champs", None),
    ],
)
def test_the_distance_that_a_name_implies(name, km):
    assert distance_in(name) == km


def test_a_race_is_predicted_once_beforehand_and_then_scored(runner, owner, command):
    half(runner, 1)
    runner.go_to("20:00")
    runner.run("audit")
    runner.go_to("06:30", 1)
    runner.run()
    [entry] = runner.log("prediction")
    said = entry.outcome["race"]["seconds"]
    assert (entry.about, entry.at.date()) == (runner.day(), runner.day(-1))
    assert "10.0 km in 0:45:00" in owner.get(f"/log/{entry.id}/").text
    assert "No result" in owner.get("/scorecard/").text

    runner.upload(
        csv([ran(runner, 0, 2, 12, time="08:00"), ran(runner, 0, 21.3, 104, time="11:00")])
    )
    [race] = predictions_log.race_scores(runner.athlete, runner.day(), runner.day()).races
    assert race.error_percent == pytest.approx(100 * (said / 6240 - 1))
    page = owner.get("/scorecard/").text
    assert "You ran 1:44:00" in page
    assert "Inside the range" in page
    assert command("replay", runner.athlete.username, "--json").json["differs"] == 0
    assert predictions_log.replay(entry.content.receipt) == "same"
    assert predictions_log.replay(entry.content.receipt | {"km": 20}) == "differs"


def test_nothing_is_predicted_after_the_event(runner):
    half(runner, 0)
    runner.upload(csv([ran(runner, 0, 21.1, 100)]))
    runner.run()
    assert runner.log("prediction") == []


def test_tapping_done_is_no_result(runner):
    half(runner, 0)
    workout = runner.plan("race", 105)
    runner.run()
    outcomes.mark_done(runner.athlete, workout.pk, 105, None, runner.origin)
    [race] = predictions_log.race_scores(runner.athlete, runner.day(), runner.day()).races
    assert race.seconds is None
