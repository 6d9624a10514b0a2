"""What a newcomer is asked and shown, whatever their sport and devices."""

import datetime as dt

import pytest
from django.utils import timezone

from athletes import accounts
from athletes.models import Measure
from tests.rider import PASSWORD
from training import plan

ANSWERS = {"experience": "new", "weekly_hours": 4, "timezone": "UTC"}


@pytest.fixture
def newcomer(db, clock, client):
    athlete = accounts.create_account("ren", password=PASSWORD)
    client.force_login(athlete)
    return athlete


def test_a_runner_gives_a_pace_in_their_own_units_and_no_ftp(newcomer, client):
    runner = ANSWERS | {"main_sport": "running", "units": "imperial", "ftp": "hidden"}
    assert "minutes and seconds" in client.post("/welcome/", runner | {"pace": "8"}).text
    assert client.post("/welcome/", runner | {"pace": "8:03"}).url == "/"
    pace = newcomer.thresholds.get()
    assert (pace.measure, round(pace.value)) == (Measure.PACE, 300)
    assert plan.main_sport(newcomer) == "running"


def test_a_pace_out_of_range_is_named_and_nothing_is_half_saved(newcomer, client):
    page = client.post("/welcome/", ANSWERS | {"main_sport": "running", "pace": "0:00"})
    assert "between" in str(page.context["form"].errors)
    newcomer.refresh_from_db()
    assert (newcomer.onboarded_at, plan.settings_of(newcomer).sports) == (None, [])


def test_first_steps_show_for_a_week(rider, owner):
    assert "Connect your watch and calendar" in owner.get("/").text
    rider.rode([50])
    assert "Your training is coming in" in owner.get("/").text
    rider.athlete.onboarded_at = timezone.now() - dt.timedelta(7)
    rider.athlete.save()
    assert "First steps" not in owner.get("/").text


def test_only_someone_with_a_wearable_is_asked_about_a_new_one(rider, owner):
    rider.check_in(sleep_hours=7)
    assert "wearable" not in owner.get("/check-in/").text
    rider.slept(hrv=60)
    assert "new wearable" in owner.get("/check-in/").text


def test_settings_say_how_often_the_form_threshold_was_passed(rider, owner):
    assert "your form was below" not in owner.get("/settings/").text
    rider.overreached()
    rider.set(form_threshold=-60)
    assert "In the last 45 days, your form was below −60 on" in owner.get("/settings/").text
    counts = []
    for threshold in (-60, -5):
        rider.set(form_threshold=threshold)
        counts.append(owner.get("/settings/").context["lately"]["below"])
    assert counts[0] < counts[1]


@pytest.mark.parametrize(
    ("minutes", "shown"), [(180, "180 min"), (195, "3 h 15 min"), (1440, "24 h")]
)
def test_a_long_workout_is_in_hours(rider, owner, minutes, shown):
    rider.plan("long", minutes)
    assert f"Long session · {shown}<" in owner.get("/").text
    assert f">{shown}<" in owner.get("/plan/month/").text


def test_empty_pages_leave_out_what_cannot_help(owner):
    assert "Nothing to compare yet" in owner.get("/scorecard/").text
    chat = owner.get("/chat/").text
    assert "Whoever hosts this site can add one" in chat
    assert "SOIGNEUR_MODEL" not in chat
