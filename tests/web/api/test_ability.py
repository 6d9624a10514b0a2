import pytest

from agents.models import SessionRating
from athletes.models import Scope
from tests.agents.debrief.scenes import ride
from tests.rider import Rider, csv
from tests.web.api.app import App, error_of
from tests.web.pages.plans import from_library

THRESHOLD = "ride_threshold_3x10"


def test_ability_is_what_the_commands_print(rider, command):
    app = App(rider, Scope.READ)
    empty = app.get("ability").json()
    assert (empty["ftp"], empty["predictions"], empty["predicted_from"]) == (None, [], None)

    for n, seconds in enumerate((180, 420, 720)):
        ride(rider, [150] * 900 + [280 + 20_000 / seconds] * seconds + [150] * 900, 2 * n - 20)
    race = {"sport": "run", "distance_km": 10, "minutes": 45, "race": "yes"}
    rider.upload(csv([{"date": rider.day(-10), **race}]))
    found = app.get("ability").json()
    assert "10.0 km in 0:45:00" in found.pop("predicted_from")
    assert found.pop("predictions") == command("predict", "ada", "--json").json
    assert found == command("show", "ada", "ability", "--json").json
    assert found["critical_power"]["value"] == pytest.approx(280, abs=2)


def test_a_tap_moves_a_level_and_can_be_repeated_or_corrected(app, rider):
    workout = from_library(rider, THRESHOLD, 60)

    def level_after(**answer):
        reply = app.post(f"workouts/{workout.pk}/felt", **answer).json()
        assert reply == {"workout_id": workout.pk, "reason": None, **answer}
        return app.get("ability").json()["levels"].get("cycling", {}).get("threshold", 0)

    assert level_after(felt="easy") == level_after(felt="easy") > level_after(felt="hard") > 0
    assert rider.athlete.activities.count() == 1
    assert rider.log("activity")[-1].surface == "api"
    for felt in SessionRating.Felt.values[:-1]:
        level_after(felt=felt)
    for reason in SessionRating.Reason.values:
        level_after(felt="failed", reason=reason)


def test_a_tap_that_makes_no_sense_changes_nothing(app, rider, clock):
    today, later = (from_library(rider, THRESHOLD, 60, offset=n) for n in (0, 2))
    path = f"workouts/{today.pk}/felt"
    assert error_of(app.post(path, felt="fine")) == (422, "invalid")
    assert error_of(app.post(path, felt="easy", reason="time")) == (409, "refused")
    assert error_of(app.post(f"workouts/{later.pk}/felt", felt="easy")) == (409, "refused")
    assert error_of(App(Rider("bob", clock)).post(path, felt="easy")) == (404, "not_found")
    assert not (SessionRating.objects.exists() or rider.athlete.activities.exists())
