"""Disconnecting, and deleting what came from a service."""

import datetime as dt

import pytest
from django.urls import reverse

from agentlog.models import AgentLogEntry, Chain
from agentlog.reading import Audience, read
from agentlog.verify import first_fault
from agents.jobs import worker
from agents.readiness.current import current_call
from athletes.models import Job, Lane
from tests import fit_writer
from tests.agents.services.browsing import page_of, press, sign_in
from tests.agents.services.google.days import at, planned
from tests.fakes.google import FakeGoogle
from tests.fakes.intervals import FakeIntervals
from tests.fakes.oura import FakeOura
from tests.fakes.server import Response
from tests.fakes.whoop import FakeWhoop
from tests.rider import csv, steady_nights

DOWN = Response(status=503)


@pytest.fixture
def oura(outside, rider):
    """With a bad night, which has led to a proposal."""
    oura = outside.add(FakeOura())
    for night in steady_nights(rider.day()):
        oura.night(night.pop("date"), **night)
    oura.night(rider.day(), hrv=36, resting_hr=60)
    rider.plan("vo2max", 75)
    oura.connect(rider)
    rider.work()
    assert rider.athlete.changes.get().state == "pending"
    return oura


@pytest.fixture
def google(outside, rider):
    """With a block, an event of Soigneur's own and a meeting."""
    google = outside.add(FakeGoogle())
    google.add("Zumba", at(rider, "18:00"))
    google.add("Meeting", at(rider, "10:00"))
    rider.consent("calendar_writes", True)
    google.connect(rider, adopt=["Zumba"])
    planned(rider, "strength", 60)
    planned(rider, offset=1)
    assert titles(google) == ["Zumba: Strength · 60 min", "Meeting", "VO2max · 75 min"]
    return google


def titles(google):
    return [event["summary"] for event in google.live()]


def whole_log(rider):
    return repr([entry.content for entry in rider.log()])


def is_sound(rider):
    unfinished = rider.athlete.jobs.exclude(error="").exclude(state=Job.State.DONE)
    return not unfinished and first_fault(Chain.objects.get(pk=rider.athlete.chain_id)) is None


@pytest.mark.parametrize("kind", [FakeOura, FakeWhoop, FakeGoogle])
def test_disconnecting_revokes_even_a_token_that_has_expired(outside, rider, owner, kind):
    fake = outside.add(kind())
    fake.connect(rider)
    assert "Disconnecting" in press(owner, "disconnect", fake.service)
    fake.expire()
    rider.clock.shift(dt.timedelta(2))
    rider.work()
    assert (fake.access_tokens, fake.refresh_tokens) == ({}, {})
    assert not rider.athlete.connections.exists()
    assert "has revoked this site’s access" in rider.log("connection")[-1].text()


def test_an_older_oura_app_is_revoked_at_the_older_address(oura, rider, owner):
    oura.is_new_app = False
    press(owner, "disconnect", "oura")
    rider.work()
    assert (oura.access_tokens, oura.refresh_tokens) == ({}, {})


@pytest.mark.parametrize("kind", [FakeOura, FakeWhoop, FakeGoogle])
def test_a_refused_revocation_is_not_reported_as_done(outside, rider, owner, kind):
    fake = outside.add(kind())
    fake.connect(rider)
    fake.fail(Response({"error": "invalid_client"}, 401), on="revoke|user/access", times=9)
    press(owner, "disconnect", fake.service)
    rider.work()
    assert fake.refresh_tokens and not rider.athlete.connections.exists()
    assert "has revoked" not in whole_log(rider)
    assert "remove it in your" in rider.log("connection")[-1].text()


@pytest.mark.parametrize("kind", [FakeWhoop, FakeGoogle])
def test_a_token_that_died_early_does_not_pass_for_revoked_access(outside, rider, owner, kind):
    fake = outside.add(kind())
    fake.connect(rider)
    fake.expire()
    press(owner, "disconnect", fake.service)
    rider.work()
    assert not fake.refresh_tokens


def test_a_connection_that_was_revoked_elsewhere_can_be_ended(google, rider, owner):
    google.revoke()
    press(owner, "disconnect", "google")
    rider.wait(hours=2)
    assert not rider.athlete.connections.exists()
    said = rider.log("connection")[-1].text()
    assert "may remain" in said
    assert "had already ended" in said


def test_an_outage_delays_neither_the_deletion_nor_for_ever_the_removal(oura, rider, owner):
    oura.fail(DOWN, times=99)
    press(owner, "disconnect", "oura", delete_data="on")
    rider.work()
    assert not rider.athlete.wellness.exists()
    for _ in range(4):
        assert rider.athlete.connections.get().state == "closing"
        rider.wait(minutes=31)
    assert not rider.athlete.connections.exists()
    assert "could not be told" in rider.log("connection")[-1].summary
    assert "remove it in your Oura account" in rider.log("connection")[-1].text()


@pytest.mark.parametrize("has_been_tried", [False, True])
def test_reconnecting_is_not_undone_by_the_job_that_waits(oura, rider, owner, has_been_tried):
    press(owner, "disconnect", "oura", delete_data="on")
    if has_been_tried:
        oura.fail(DOWN)
        rider.work()
    sign_in(owner, "oura")
    rider.work()
    rider.wait(minutes=5)
    assert rider.athlete.connections.get().secrets["access_token"] in oura.access_tokens
    assert rider.athlete.wellness.count() == 31
    assert current_call(rider.athlete, rider.day()).decision.verdict == "MODIFY"
    assert len(rider.log("erasure")) == 1


@pytest.mark.parametrize("at_once", [True, False])
def test_deleting_leaves_no_reading_and_everything_still_works(oura, rider, owner, at_once):
    rider.upload(csv([{"date": rider.day(-40), "hrv": 71}]))
    rider.run("audit")
    if not at_once:
        press(owner, "disconnect", "oura")
        rider.work()
        assert "Delete what came from Oura…" in page_of(owner, "oura")
    assert "36 ms" in whole_log(rider)
    assert rider.athlete.wellness.count() == 32

    assert "Delete what came" not in press(owner, "disconnect", "oura", delete_data="on")
    rider.work()
    assert rider.athlete.wellness.get().source == "csv"
    assert "36 ms" not in whole_log(rider)
    assert "oura_api" not in whole_log(rider)
    assert "oura-1" not in whole_log(rider)
    assert "Deleted 31 days of wellness data" in rider.log("erasure")[0].text()
    assert "Delete what came from Oura" not in page_of(owner, "oura")

    assert current_call(rider.athlete, rider.day()).decision.verdict == "GO"
    assert current_call(rider.athlete, rider.day(1)).is_audit
    assert rider.athlete.changes.get().state == "superseded"
    entries = [reverse("entry", args=[entry.pk]) for entry in AgentLogEntry.objects.all()]
    for url in (*map(reverse, ("today", "log", "plan", "fitness")), *entries):
        assert owner.get(url).status_code == 200
    rider.go_to("07:00", 1)
    rider.tick()
    assert not current_call(rider.athlete, rider.day()).is_audit
    assert is_sound(rider)


def test_a_receipt_is_erased_even_if_the_day_itself_had_no_reading(oura, rider, owner):
    press(owner, "disconnect", "oura")
    rider.go_to("07:00", 2)
    rider.tick()
    call = current_call(rider.athlete, rider.day())
    assert 36 in call.receipt.snapshot.wellness["hrv"].values
    press(owner, "disconnect", "oura", delete_data="on")
    rider.work()
    assert call.entry.seq in rider.log("erasure")[0].outcome["erased"]


def test_leaving_google_puts_the_calendar_back_and_keeps_the_plan(google, rider, owner):
    assert rider.athlete.busy_times.exists()
    google.fail(DOWN, on="PATCH")
    press(owner, "disconnect", "google", delete_data="on")
    assert "Zumba" in whole_log(rider)
    rider.work()
    rider.wait(minutes=1)
    assert titles(google) == ["Zumba", "Meeting"]
    assert not (google.refresh_tokens or rider.athlete.busy_times.exists())
    assert "Zumba" not in whole_log(rider) + repr(list(rider.athlete.calendar_events.values()))
    assert rider.athlete.workouts.filter(cancelled=False).count() == 2
    assert is_sound(rider)


def test_deleting_can_be_asked_for_while_the_disconnection_waits(google, rider, owner):
    google.fail(DOWN, on="PATCH")
    press(owner, "disconnect", "google")
    rider.work()
    press(owner, "disconnect", "google", delete_data="on")
    worker.work(rider.athlete.pk, Lane.DECIDING)
    assert not rider.athlete.busy_times.exists()
    rider.wait(minutes=1)
    assert titles(google) == ["Zumba", "Meeting"]
    assert "Zumba" not in whole_log(rider)


def test_a_block_given_back_before_google_went_down_leaves_no_title(google, rider, owner):
    google.fail(Response(status=400), on="DELETE")
    press(owner, "disconnect", "google", delete_data="on")
    rider.work()
    assert titles(google) == ["Zumba", "Meeting", "VO2max · 75 min"]
    assert "Zumba" not in whole_log(rider) + repr(list(rider.athlete.calendar_events.values()))


def test_titles_and_busy_times_are_known_to_be_googles(google, rider, owner):
    google.add("Dentist", at(rider, "18:10", 1), 25)
    google.add("Conference", rider.day(2))
    google.add("Lunch", at(rider, "12:05", 3), 25)
    rider.plan("tempo", 60, 2)
    rider.plan("tempo", 60, 3, time=dt.time(12), protected=True)
    rider.work()
    theirs = ("Zumba", "18:10–18:35", "12:05–12:30", "busy all day")
    assert all(words in whole_log(rider) for words in theirs)
    barred = Audience(allows_source=lambda source: source != "google_api")
    shown = repr([read(entry, barred).content for entry in AgentLogEntry.objects.all()])
    assert [words for words in theirs if words in shown] == []

    press(owner, "disconnect", "google", delete_data="on")
    rider.work()
    assert [words for words in theirs if words in whole_log(rider)] == []
    assert {owner.get(reverse(name)).status_code for name in ("today", "log", "plan")} == {200}


def test_without_consent_to_write_the_events_stay(google, rider, owner):
    rider.consent("calendar_writes", False)
    writes = len(google.writes())
    press(owner, "disconnect", "google", delete_data="on")
    rider.work()
    assert (len(google.writes()), google.refresh_tokens) == (writes, {})
    assert "no consent to change your calendar" in rider.log("connection")[-1].text()
    assert "Zumba" not in repr(list(rider.athlete.calendar_events.values()))

    sign_in(owner, "google", calendar_writes="on")
    rider.work()
    assert titles(google).count("VO2max · 75 min") == 1


@pytest.mark.both_databases
def test_leaving_intervals_takes_workouts_back_and_spares_other_recordings(outside, rider, owner):
    intervals, twice = outside.add(FakeIntervals()), at(rider, "09:00", -2)
    intervals.add_activity(at(rider, "09:00", -1), name="Only there")
    intervals.add_activity(twice, name="Named there")
    rider.upload(fit_writer.ride(twice))
    rider.plan("vo2max", 75, offset=1)
    intervals.add_event(rider.day(2), "Club ride")
    press(owner, "connect", "intervals", key=intervals.key, send_workouts="on", read_plan="on")
    rider.work()
    assert {each.name for each in rider.athlete.activities.all()} == {"Only there", "Named there"}
    theirs, ours = intervals.events.values()
    ours["push_errors"] = [{"service": "Garmin", "message": "Refused there"}]
    rider.wait(minutes=15)
    assert "Refused there" in whole_log(rider)

    press(owner, "disconnect", "intervals", delete_data="on")
    rider.work()
    kept = rider.athlete.activities.get()
    assert (kept.name, kept.recordings.get().source) == ("", "fit")
    assert list(intervals.events.values()) == [theirs]
    assert not rider.athlete.remote_workouts.exists()
    assert "there”" not in whole_log(rider)
    assert not rider.athlete.connections.exists()
    assert is_sound(rider)
