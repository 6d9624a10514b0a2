"""The race-day page, before and after."""

import pytest

from agents.ability import predictions
from agents.ability.race_day import race_plan
from agents.planning import goals
from athletes.models import Measure
from athletes.thresholds import set_threshold
from tests.rider import csv
from training.events import EVENTS
from training.events.fuel import fuel_for


def aim(rider, event, offset=5, **values):
    values = {"name": "The day", "date": rider.day(offset), "event": event} | values
    return goals.save_goal(rider.athlete, values, rider.origin)


def sheet(owner, goal):
    return owner.get(f"/plan/goals/{goal.pk}/race-day/")


def did(rider, sport, time, km, minutes):
    row = {"date": rider.day(), "time": time, "sport": sport, "distance_km": km, "minutes": minutes}
    rider.upload(csv([row]))


@pytest.fixture
def triathlete(rider):
    set_threshold(rider.athlete, Measure.PACE, 270, rider.day(-9), rider.origin)
    set_threshold(rider.athlete, Measure.SWIM_PACE, 110, rider.day(-9), rider.origin)
    return rider


def test_every_event_has_a_sheet_with_thresholds_and_without(triathlete, owner):
    races = [aim(triathlete, key, distance_km=event.km) for key, event in EVENTS.items()]
    for goal in races:
        for leg in sheet(owner, goal).context["race"].legs:
            assert leg.targets[0].output
    triathlete.athlete.thresholds.all().delete()
    for goal in races:
        page = sheet(owner, goal)
        assert "RPE" in page.text
        for leg in page.context["race"].legs:
            assert not (leg.splits or any(target.output for target in leg.targets))


def test_a_runners_sheet_has_the_predicted_time_in_their_units(triathlete, owner):
    triathlete.set(units="imperial")
    page = sheet(owner, aim(triathlete, "10k"))
    predicted = predictions.race_times(triathlete.athlete, triathlete.day()).events["10k"].seconds
    [leg] = page.context["race"].legs
    assert (len(leg.splits), leg.splits[-1].seconds) == (7, predicted)
    assert leg.splits[0].seconds == pytest.approx(predicted * 1.609344 / 10, abs=1)
    assert all(text in page.text for text in ("6.2 mi", " /mi", "You need none"))


def test_a_goal_sets_the_pace_unless_it_is_out_of_reach(triathlete, owner):
    modest = sheet(owner, aim(triathlete, "half_marathon", minutes=105.4875))
    assert "5:03–4:57 /km" in modest.text
    bold = sheet(owner, aim(triathlete, "half_marathon", minutes=85))
    assert bold.context["race"].seconds == bold.context["race"].estimate_s
    assert "Your goal of 1:25:00 is ahead" in bold.text


@pytest.mark.parametrize(("event", "part"), [("criterium", "Surges"), ("hill_climb", "Climb")])
def test_where_even_splits_mean_little_there_are_none(rider, event, part):
    [leg] = race_plan(aim(rider, event, distance_km=EVENTS[event].km), rider.day()).legs
    assert leg.splits == []
    assert next(target.output for target in leg.targets if target.label == part).endswith(" W")


@pytest.mark.parametrize(
    ("minutes", "fuel"), [(59, (0, 0)), (90, (30, 45)), (150, (60, 150)), (240, (90, 360))]
)
def test_carbohydrate_goes_by_the_length(minutes, fuel):
    assert fuel_for(minutes) == fuel


def test_long_sessions_rehearse_it_and_the_pages_lead_to_it(rider, owner):
    goal = aim(rider, "gran_fondo", offset=6)
    long, race = rider.plan("long", 150, 2), rider.plan("race", 300, 6)
    assert [workout for workout, _ in sheet(owner, goal).context["rehearsals"]] == [long]
    assert "60 g of carbohydrate an hour" in owner.get(f"/workouts/{long.pk}/").text
    for url in ("/", "/plan/", "/plan/setup/", f"/plan/goals/{goal.pk}/", f"/workouts/{race.pk}/"):
        assert f"/plan/goals/{goal.pk}/race-day/" in owner.get(url).text


def test_a_triathlons_legs_stand_beside_what_was_predicted_before_it(triathlete, owner, command):
    goal = aim(triathlete, "olympic_triathlon", offset=0)
    before = sheet(owner, goal).context["race"]
    triathlete.run()
    did(triathlete, "run", "08:05", 1, 7)
    did(triathlete, "swim", "09:00", 1.6, 30)
    did(triathlete, "ride", "09:33", 39, 70)
    assert sheet(owner, goal).context["race"]
    did(triathlete, "run", "10:45", 10.1, 40)
    set_threshold(triathlete.athlete, Measure.FTP, 300, triathlete.day(), triathlete.origin)
    triathlete.run()

    result = sheet(owner, goal).context["result"]
    assert [leg.predicted for leg in result.legs] == [leg.seconds for leg in before.legs]
    assert [leg.seconds for leg in result.legs] == [1800, 4200, 2400]
    assert (result.whole.predicted, result.whole.seconds) == (before.seconds, 145 * 60)
    assert command("replay", "ada", "--json").json["differs"] == 0
    assert owner.get(f"/log/{result.entry_id}/").status_code == 200


@pytest.mark.parametrize("was_logged", [True, False])
def test_a_runs_prediction_is_never_made_from_the_race(triathlete, owner, was_logged):
    goal = aim(triathlete, "10k", offset=0, climbing_m=150)
    before = sheet(owner, goal).context["race"].seconds
    if was_logged:
        triathlete.run()
    did(triathlete, "run", "08:01", 10, 39)
    triathlete.run()
    whole = sheet(owner, goal).context["result"].whole
    assert (whole.predicted, whole.seconds) == (before if was_logged else None, 39 * 60)
