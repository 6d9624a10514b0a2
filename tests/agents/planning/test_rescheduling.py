"""The Reschedule page, with and without a calendar."""

import datetime as dt
import re

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from agents.notify import links
from agents.planning.rescheduling import offers_for
from tests.agents.services.google.days import at, event_of, planned, poll, slot_of
from tests.rider import Rider, now_is


def link_to(workout):
    workout.refresh_from_db()
    return links.reschedule_path(workout, timezone.now(), "sms")


def slots_on(page):
    return re.findall(r'name="slot" value="2026-03-(\S+)"', page.text)


def test_without_google_it_offers_the_athletes_hours_round_their_other_workouts(rider, client):
    rider.set(train_until=dt.time(19))
    workout = planned(rider, clock="09:00")
    planned(rider, "strength", 60, clock="12:00")
    planned(rider, "threshold", 60, offset=1)
    entries = len(rider.log())
    page = client.get(link_to(workout))
    assert [s for s in slots_on(page) if s < "05"] == [
        "03T08:15",
        "03T09:15",
        "03T13:15",
        "03T17:45",
    ]
    assert "05T09:00" in slots_on(page)
    assert "No calendar is connected" in page.text
    assert len(rider.log()) == entries


def test_a_slot_today_accepts_the_proposal_at_that_time_and_can_be_undone(rider, google):
    workout = planned(rider)
    rider.slept_badly()
    rider.work()
    link, scanner_proof = link_to(workout), Client(enforce_csrf_checks=True)
    assert "Rescheduled" in scanner_proof.post(link, {"slot": "2026-03-03T12:00"}).text
    rider.work()
    assert google.shows(event_of(workout)) == ("Recovery · 45 min", "2026-03-03 12:00", 45)
    entry = rider.log("adaptation_decision")[-1]
    assert entry.summary == "Approved: VO2max · 75 min at 18:00 → Recovery · 45 min at 12:00"
    assert entry.surface == "sms"

    assert "has changed since" in scanner_proof.post(link, {"slot": "2026-03-03T15:00"}).text
    rider.answer(rider.athlete.changes.get(), "undo")
    assert (slot_of(workout), now_is(workout)) == ("03 18:00", ("vo2max", 75))


def test_a_slot_on_another_day_takes_the_workout_as_first_planned(rider, client):
    workout, change = rider.proposal()
    client.post(link_to(workout), {"slot": "2026-03-05T07:00"})
    change.refresh_from_db()
    assert (slot_of(workout), now_is(workout)) == ("05 07:00", ("vo2max", 75))
    assert change.state == "superseded"


def test_busy_time_is_neither_offered_nor_taken(rider, google, client):
    workout = planned(rider)
    google.add("Offsite", at(rider, "06:00", 1), 15 * 60)
    poll(rider)
    assert not [slot for slot in slots_on(client.get(link_to(workout))) if slot.startswith("04")]
    for slot in ("2026-03-04T12:00", "2026-03-03T07:00", "2026-03-03T23:00", "0001-01-01T00:00"):
        assert "no longer free" in client.post(link_to(workout), {"slot": slot}).text
    assert slot_of(workout) == "03 18:00"


@pytest.mark.parametrize("slot", ["", "soon", "2026-13-01T07:00"])
def test_a_slot_that_is_no_time_is_a_bad_request(rider, client, slot):
    assert client.post(link_to(planned(rider)), {"slot": slot}).status_code == 400


def test_a_link_is_no_good_altered_or_after_two_days(rider, client):
    link = link_to(planned(rider, offset=5))
    assert client.get(link[:-2] + "/").status_code == 404
    rider.clock.shift(dt.timedelta(hours=49))
    assert client.post(link, {"slot": "2026-03-09T07:00"}).status_code == 410


def test_only_its_owner_has_the_page_without_a_link(rider, owner, clock):
    workout = planned(rider)
    page, data = reverse("reschedule", args=[workout.pk]), {"slot": "2026-03-04T07:00"}
    stranger = Client()
    stranger.force_login(Rider("mallory", clock).athlete)
    assert stranger.post(page, data).status_code == 404
    assert "login" in Client().post(page, data).url
    assert slot_of(workout) == "03 18:00"
    assert owner.post(page, {**data, "revision": 1}).status_code == 302
    assert slot_of(workout) == "04 07:00"


def test_a_day_whose_call_rules_the_workout_out_is_not_offered(rider):
    workout = rider.plan("threshold", 75, offset=1)
    assert rider.day() in [offer.day for offer in offers_for(workout, timezone.now())]
    rider.check_in(sick=True, fever=True)
    rider.run()
    assert rider.day() not in [offer.day for offer in offers_for(workout, timezone.now())]
