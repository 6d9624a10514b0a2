"""An athlete from London trains abroad, with the real scheduler. It is Tuesday 3 March."""

import datetime as dt

import pytest
from django.urls import reverse
from django.utils import timezone

from agents.operations.travel import WELL_KNOWN
from athletes import profile
from tests.untidy import at, became_of, file_of, live_until, steady
from tests.web.pages.charts import words

TO_LOS_ANGELES = "Move your clock from Europe/London to America/Los_Angeles"
VIRTUAL = 58


@pytest.fixture
def londoner(rider):
    rider.set(timezone="Europe/London", starting_fitness=50)
    rider.rode([50] * 42)
    rider.tick()
    return rider


def ride(rider, time, days, hours_ahead, minutes=20, **more):
    """Sets out at that time on the account's clock, and uploads the file on getting back."""
    live_until(rider, time, days)
    start = at(rider, time)
    rider.wait(minutes=minutes + 5)
    rider.upload(file_of(start, steady(minutes, 0.68), hours_ahead=hours_ahead, **more))
    rider.tick()
    return rider.athlete.activities.get(start=start)


def offers(rider):
    return rider.athlete.agent_actions.filter(operation="move_clock").order_by("pk")


def states(rider):
    return [each.state for each in offers(rider)]


def answer(rider, owner, reply):
    owner.post(reverse("answer_action", args=[offers(rider).last().pk]), {"action": reply})
    rider.athlete.refresh_from_db()
    rider.tick()


def test_tuesday_evening_in_los_angeles_is_tuesdays_workout(londoner, owner):
    tuesday = londoner.plan("endurance", 60, time=dt.time(18))
    wednesday = londoner.plan("endurance", 60, 1, time=dt.time(18))
    activity = ride(londoner, "02:30", 1, -8, minutes=60)
    assert (activity.date, f"{activity.local_start:%H:%M}") == (tuesday.date, "18:30")
    assert (became_of(tuesday), became_of(wednesday)) == ("done", "open")
    assert londoner.athlete.debriefs.filter(activity=activity).exists()
    assert TO_LOS_ANGELES in words(owner.get("/"))

    answer(londoner, owner, "approve")
    answer(londoner, owner, "approve")
    assert (londoner.athlete.timezone, states(londoner)) == ("America/Los_Angeles", ["done"])
    assert "Europe/London → America/Los_Angeles" in londoner.log("settings")[-1].text()
    live_until(londoner, "12:00", 1)
    call = londoner.athlete.jobs.get(kind="morning", payload__day=str(wednesday.date))
    assert call.due_at == londoner.athlete.instant(wednesday.date, londoner.athlete.morning_time)

    # Saturday at 07:00 in London, where the clock is on UTC.
    home = ride(londoner, "23:00", 2, 0)
    assert (home.date.weekday(), states(londoner)) == (5, ["done", "pending"])
    answer(londoner, owner, "approve")
    assert londoner.athlete.timezone == "Europe/London"


@pytest.mark.parametrize("replies", [["reject"], ["approve", "undo"]])
def test_a_no_is_remembered_for_that_offset(londoner, owner, replies):
    ride(londoner, "17:00", 0, -8)
    for reply in replies:
        answer(londoner, owner, reply)
    ride(londoner, "17:00", 1, -8)
    assert (len(offers(londoner)), londoner.athlete.timezone) == (1, "Europe/London")
    ride(londoner, "17:00", 1, -5)
    assert offers(londoner).last().arguments["timezone"] == "America/New_York"


def test_an_offer_is_made_once_even_to_one_who_wants_only_advice(londoner):
    londoner.use_mode("recommend")
    ride(londoner, "17:00", 0, -8)
    ride(londoner, "17:00", 1, -8)
    assert states(londoner) == ["pending"]
    ride(londoner, "17:00", 3, -8)
    assert states(londoner) == ["expired"]


def test_a_ride_at_home_withdraws_it(londoner):
    ride(londoner, "17:00", 0, -8)
    ride(londoner, "17:00", 1, 0)
    assert states(londoner) == ["expired"]


def test_choosing_another_zone_in_settings_ends_it(londoner):
    ride(londoner, "17:00", 0, -8)
    londoner.set(timezone="America/Denver")
    londoner.tick()
    assert states(londoner) == ["expired"]


def test_one_who_moves_their_clock_on_landing_is_not_called_back(londoner):
    ride(londoner, "09:00", 0, 0)
    londoner.set(timezone="America/Los_Angeles")
    londoner.tick()
    assert states(londoner) == []


def test_a_zone_that_they_have_had_comes_before_a_well_known_one(londoner):
    assert set(WELL_KNOWN) <= set(profile.time_zones())
    londoner.set(timezone="America/Vancouver")
    londoner.set(timezone="Europe/London")
    ride(londoner, "17:00", 0, -8)
    assert offers(londoner).get().arguments["timezone"] == "America/Vancouver"


@pytest.mark.parametrize(
    "clock_of",
    [{"hours_ahead": 0}, {"hours_ahead": 1.5}, {"hours_ahead": -8, "sub_sport": VIRTUAL}],
)
def test_utc_half_an_hour_and_a_game_bring_no_offer_in_paris(rider, clock_of):
    ride(rider, "17:00", 0, **clock_of)
    assert states(rider) == []


def test_an_old_ride_brings_no_offer(londoner):
    londoner.upload(file_of(timezone.now() - dt.timedelta(4), steady(20, 0.68), hours_ahead=-8))
    londoner.tick()
    assert states(londoner) == []


@pytest.mark.parametrize("reply", ["approve", "reject"])
def test_wednesday_morning_in_auckland_while_it_is_tuesday_at_home(londoner, owner, reply):
    tuesday, wednesday = londoner.plan("endurance", 60), londoner.plan("endurance", 60, 1)
    activity = ride(londoner, "17:30", 0, 13, minutes=60)
    assert (activity.date, londoner.day()) == (wednesday.date, tuesday.date)
    assert "to Pacific/Auckland" in words(owner.get("/"))
    assert "06:30 (UTC+13)" in words(owner.get(reverse("activity", args=[activity.pk])))
    assert [owner.get(page).status_code for page in ("/fitness/", "/activities/")] == [200, 200]

    answer(londoner, owner, reply)
    live_until(londoner, "09:00", (wednesday.date - londoner.day()).days)
    assert became_of(wednesday) == "done"
    assert londoner.athlete.debriefs.filter(activity=activity).exists()
    assert not londoner.athlete.jobs.exclude(error="").exists()
