"""Who may connect Garmin, who sees what came from it, and taking that away again."""

import zipfile

import pytest
from django.urls import reverse

from athletes import accounts
from tests.agents.debrief.scenes import say
from tests.agents.services.browsing import page_of, press
from tests.agents.services.garmin.days import connection_of, loads
from tests.agents.services.intervals.days import at, exchange, poll
from tests.agents.services.test_disconnecting import is_sound, whole_log
from tests.agents.services.wearables import call_of, wear
from tests.fakes.garmin import FakeGarmin
from tests.fakes.model import call
from tests.rider import Rider


@pytest.fixture
def worn(rider, garmin):
    """With a ride, and a bad night that has led to a proposal."""
    wear(rider, garmin, days=30)
    garmin.night(rider.day(), sleep_hours=7.5, hrv=37, resting_hr=63)
    garmin.add_ride(at(rider), activityName="Zanzibar")
    rider.plan("vo2max", 75, time=at(rider, 0, "18:00").time())
    rider.work()
    assert "37 ms" in whole_log(rider) and "Zanzibar" in whole_log(rider)
    return garmin


def test_a_key_is_pasted_and_a_wrong_one_is_not_kept(rider, outside, owner):
    garmin = outside.add(FakeGarmin())
    assert "did not accept the key" in press(owner, "connect", "garmin", key="wrong")
    assert not connection_of(rider)
    page = press(owner, "connect", "garmin", key=f" {garmin.key}\n")
    assert "Garmin is connected" in page and "changing nothing" in page and garmin.key not in page
    assert connection_of(rider).remote_id == garmin.name


def test_with_several_athletes_the_operator_must_offer_it(rider, clock, garmin, owner, settings):
    exchange(rider)
    accounts.create_account("kim", email="kim@example.org", password=None)
    assert ">Connected<" in page_of(owner, "garmin")
    Rider("ben", clock)
    garmin.add_ride(at(rider))
    asked = len(garmin.requests)
    poll(rider)
    page = press(owner, "connect", "garmin", key=garmin.key)
    assert ">Stopped<" in page and "has several athletes" in page and 'name="key"' not in page
    assert len(garmin.requests) == asked

    settings.OFFER_GARMIN = True
    poll(rider)
    assert len(loads(rider)) == 1 and ">Connected<" in page_of(owner, "garmin")


def test_without_consent_no_wellness_is_even_asked_for(rider, garmin):
    rider.consent("biometrics", False)
    wear(rider, garmin)
    garmin.add_ride(at(rider))
    exchange(rider)
    assert not garmin.seen("/sleep|/hrv|/dailysummaries") and len(loads(rider)) == 1
    assert "biometrics_consent" in rider.gates()


def test_nothing_from_it_reaches_a_model(rider, model, worn):
    today = rider.day()
    asked = [call("read_activities", first=today, last=today), call("read_log", day=today)]
    model.will([*asked, call("read_fitness")], "Nothing much.")
    say(rider, "How did it go?")
    assert model.results
    for words in ("37 ms", "63 bpm", "Zanzibar", "250 W"):
        assert words not in model.everything_sent


def test_the_export_has_its_data_but_neither_key_nor_token(rider, worn, command, tmp_path):
    worn.night(rider.day(), body_battery=23)
    poll(rider)
    assert command("export_account", rider.athlete.username, tmp_path / "all.zip").code == 0
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        text = b"".join(map(archive.read, archive.namelist())).decode(errors="replace")
    for words in ("Zanzibar", "garmin_api", "body_battery"):
        assert words in text
    assert worn.tokens and not any(secret in text for secret in (worn.key, *worn.tokens))


def test_disconnecting_forgets_the_key_and_keeps_the_data(rider, worn, owner):
    press(owner, "disconnect", "garmin")
    asked = len(worn.requests)
    rider.wait(minutes=20)
    assert not connection_of(rider) and len(worn.requests) == asked
    assert "you delete it in Garmin Connect" in rider.log("connection")[-1].text()
    assert (rider.athlete.wellness.count(), len(loads(rider))) == (31, 1)


def test_deleting_leaves_only_what_came_another_way_too(rider, worn, owner):
    twice = worn.add_ride(at(rider, -3))
    poll(rider)
    rider.upload(worn.files[str(twice["activityId"])])
    press(owner, "disconnect", "garmin", delete_data="on")
    rider.work()
    assert not rider.athlete.wellness.exists()
    assert rider.athlete.activities.get().recordings.get().source == "fit"
    for words in ("37 ms", "Zanzibar", "garmin_api", "9a7d-CDG"):
        assert words not in whole_log(rider)
    assert call_of(rider).decision.verdict == "GO" and is_sound(rider)
    assert "Garmin devices" not in owner.get(reverse("today")).text
