"""Oura and WHOOP alike: fetching, failing, and what the call makes of it."""

import datetime as dt
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django import db
from django.urls import reverse

from agents.jobs import schedule
from agents.readiness.rules import receipts
from agents.services import nights
from agents.services.nights import Night
from agents.services.oura import sign_in as oura
from agents.services.whoop import sign_in as whoop
from athletes import services
from athletes.clients import tokens
from tests.agents.services.wearables import (
    USUAL,
    call_of,
    connected,
    connection_of,
    fact,
    stored,
    sync,
    wear,
)
from tests.fakes.oura import FakeOura
from tests.fakes.server import HANG, MALFORMED, Response
from tests.fakes.whoop import FakeWhoop

PASSING = {
    "429": Response({}, 429),
    "503": Response("", 503),
    "hang": HANG,
    "html": MALFORMED,
    "no list": Response({}),
    "odd record": Response({"data": [{"day": "soon"}], "records": [{"end": "soon"}]}),
    "endless": Response({"data": [], "records": [], "next_token": "again"}),
}
DOWN = Response("", 503)
# The list that each is asked for after another.
SECOND_LIST = {"oura": "/sleep", "whoop": "/recovery"}


@pytest.fixture(params=[FakeOura, FakeWhoop])
def fake(request, outside, rider):
    return connected(rider, outside, request.param())


@pytest.fixture
def worn(rider, fake):
    """Two weeks of nights, synced the evening before a hard day."""
    rider.go_to("23:50")
    rider.plan("vo2max", 75, offset=1)
    wear(rider, fake)
    fake.night(rider.day())
    sync(rider, fake)
    rider.athlete.jobs.update(state="done")
    rider.go_to("06:25", offset=1)
    return fake


def test_connecting_backfills_ninety_days_over_several_pages_in_one_entry(rider, fake):
    wear(rider, fake, 100)
    sync(rider, fake)
    days = rider.athlete.wellness.filter(source=f"{fake.service}_api").order_by("date")
    assert [day.date for day in days] == [rider.day(-n) for n in range(90, 0, -1)]
    assert stored(rider, -90).items() >= USUAL.items()
    assert len(fake.seen(SECOND_LIST[fake.service])) > 1
    assert [entry.outcome["days"] for entry in rider.log("sync")] == [90]


def test_an_empty_reply_is_no_fault_and_takes_nothing_away(rider, fake):
    fake.night(rider.day())
    sync(rider, fake)
    for records in fake.records.values():
        records.clear()
    sync(rider, fake)
    assert stored(rider).items() >= USUAL.items()
    assert connection_of(rider, fake).problem == ""


def test_without_consent_nothing_is_asked_for(rider, fake):
    rider.consent("biometrics", False)
    sync(rider, fake)
    assert (fake.requests, rider.gates()) == ([], ["biometrics_consent"])


@pytest.mark.parametrize("fault", PASSING)
def test_a_passing_fault_is_tried_again_later(rider, fake, impatient, fault):
    fake.night(rider.day())
    fake.fail(PASSING[fault], times=2 if fault == "endless" else 1)
    sync(rider, fake)
    assert (stored(rider), bool(connection_of(rider, fake).problem)) == (None, True)

    rider.clock.shift(60)
    sync(rider, fake)
    assert (stored(rider)["hrv"], connection_of(rider, fake).problem) == (60, "")


def test_a_429_is_waited_out_in_the_services_own_terms(rider, fake):
    reset = {"oura": int(rider.origin.now.timestamp()) + 600, "whoop": 600}[fake.service]
    fake.night(rider.day())
    fake.fail(Response({}, 429, {"X-RateLimit-Reset": reset}))
    for _ in range(2):
        sync(rider, fake)
        rider.clock.shift(500)
    assert len(fake.requests) == 1
    sync(rider, fake)
    assert stored(rider)


@pytest.mark.parametrize("by_the_clock", [False, True])
def test_an_expired_token_is_refreshed_each_time(rider, fake, by_the_clock):
    for refreshes in (1, 2):
        fake.expire()
        rider.clock.shift(fake.lifetime * by_the_clock)
        fake.night(rider.day(), hrv=60 + refreshes)
        sync(rider, fake)
        assert (fake.refreshes, stored(rider)["hrv"]) == (refreshes, 60 + refreshes)


@pytest.mark.parametrize("spoil", ["revoke", "always 401"])
def test_a_dead_token_is_refreshed_once_and_then_left_alone(rider, fake, spoil):
    if spoil == "revoke":
        fake.revoke()
    else:
        fake.fail(Response({}, 401), on="GET", times=1000)
    sync(rider, fake)
    asked = len(fake.requests)
    sync(rider, fake)
    assert (connection_of(rider, fake).state, fake.refreshes) == ("rejected", 1)
    assert len(fake.requests) == asked
    assert rider.log("connection")[-1].summary.endswith("no longer accepts this connection.")


@pytest.mark.both_databases
def test_two_refreshes_at_once_spend_the_token_once(committed, rider, fake, monkeypatch):
    provider = {"oura": oura, "whoop": whoop}[fake.service].PROVIDER
    rider.clock.shift(fake.lifetime)
    copies = [connection_of(rider, fake) for _ in range(2)]
    # The first refresh is held up at the service until the other thread is waiting for it.
    waiting, pause = threading.Event(), tokens.time.sleep
    monkeypatch.setattr(tokens.time, "sleep", lambda seconds: waiting.set() or pause(seconds))
    fake.fail(lambda _: waiting.wait(10) and None, on="POST")

    def refresh(connection):
        try:
            return tokens.access_token(connection, provider)
        finally:
            db.connection.close()

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(refresh, copies)
    assert (waiting.is_set(), fake.refreshes, first) == (True, 1, second)
    assert connection_of(rider, fake).secrets["refresh_token"] in fake.refresh_tokens


def test_the_night_is_fetched_before_the_call_and_the_receipt_says_how(rider, owner, worn):
    rider.rode([50] * 14)
    worn.night(rider.day(), readiness=58)
    rider.tick()
    assert call_of(rider) is None
    rider.wait(minutes=5)

    call = call_of(rider)
    assert (call.decision.verdict, call.decision.confidence.level) == ("MODIFY", "high")
    assert receipts.replay(call.entry.content.receipt) == "same"
    score, sleep = fact(rider, "Wearable score"), fact(rider, "Sleep")
    assert (score.value, score.baseline, score.sources) == ("58", "80", (f"{worn.service}_api",))
    # The fakes number their replies.
    lists = {"oura": ("daily_readiness", "sleep"), "whoop": ("recovery", "sleep")}[worn.service]
    for seen, name in zip((score, sleep), lists, strict=True):
        number = worn.requests.index(worn.seen(f"/{name}$")[-1]) + 1
        assert seen.note == f"Fetched at 06:25 on 4 March, request id {worn.service}-{number}."

    device = {"oura": "Oura ring", "whoop": "WHOOP strap"}[worn.service]
    page = owner.get(reverse("entry", args=[call.entry.id])).text
    assert score.note in page
    assert f"From your {device}" in page
    assert f"HRV (rMSSD) <small>{device}" in owner.get(reverse("fitness")).text


@pytest.mark.parametrize(
    ("spoil", "shown", "reason"),
    [
        (lambda fake: fake.fail(DOWN, times=1000), "Not syncing", "the last contact with"),
        (lambda fake: fake.revoke(), "Needs reconnecting", "needs renewing"),
    ],
    ids=["down", "revoked"],
)
def test_an_outage_lowers_confidence_but_never_stops_the_call(rider, worn, spoil, shown, reason):
    spoil(worn)
    rider.tick()
    rider.wait(minutes=5)
    rider.wait(minutes=1)
    decision, outage = call_of(rider).decision, fact(rider, services.label(worn.service))
    assert (decision.verdict, decision.confidence.level) == ("GO", "low")
    assert reason in decision.confidence.reason
    assert outage.value == shown
    assert outage.note.endswith("Last synced at 23:50 on 3 March.")


def test_half_a_night_is_used_and_the_rest_brings_a_recheck_at_any_hour(rider, worn):
    rider.rode([50] * 14)
    worn.night(rider.day(), hrv=36, resting_hr=60)
    worn.fail(DOWN, on=SECOND_LIST[worn.service], times=2)
    rider.tick()
    rider.wait(minutes=5)
    partial = call_of(rider).decision
    assert (partial.verdict, partial.confidence.level) == ("GO", "low")
    assert "nothing for today yet on HRV, resting heart rate" in partial.confidence.reason
    assert stored(rider)

    rider.wait(minutes=3)
    call = call_of(rider)
    assert (call.entry.kind, call.entry.outcome["trigger"]) == ("recheck", "sync")
    assert (call.decision.verdict, call.decision.confidence.level) == ("MODIFY", "high")


def test_neither_an_idle_poll_nor_an_outage_gets_a_revised_night_past_the_gates(rider, worn):
    worn.night(rider.day())
    rider.tick()
    rider.wait(minutes=5)
    entries, first = len(rider.log()), call_of(rider).entry
    rider.wait(minutes=30)
    assert (len(rider.log()), connection_of(rider, worn).synced_at) == (entries, rider.origin.now)

    worn.night(rider.day(), hrv=36, resting_hr=60)
    sync(rider, worn)
    worn.fail(DOWN)
    sync(rider, worn)
    rider.work()
    assert (call_of(rider).entry, rider.gates()) == (first, ["outside_window"])

    rider.go_to("10:00")
    rider.tick()
    assert call_of(rider).decision.verdict == "MODIFY"


def test_a_wearable_that_is_behind_or_silent_lowers_confidence(rider, fake):
    rider.rode([50] * 14)
    rider.slept(**USUAL)
    label = services.label(fake.service)
    assert rider.decision().confidence.reason == f"There has been no sync with {label} today."
    sync(rider, fake)
    rider.check_in(fatigue=2)
    rider.work()
    confidence = call_of(rider).decision.confidence
    assert confidence.level == "medium"
    assert confidence.reason == f"Nothing has come from {label} for the last three nights."


def test_a_night_that_displaces_the_athletes_guess_waits_for_the_window(rider, worn):
    rider.check_in(sleep_hours=7)
    # With a baseline of its own, so that the night fills no blank.
    guess = rider.athlete.wellness.get(source="check_in")
    for offset in range(-14, 0):
        rider.athlete.wellness.create(
            date=rider.day(offset), source=guess.source, values=guess.values
        )
    rider.work()
    first = call_of(rider).entry
    nights.store(connection_of(rider, worn), [Night(rider.day(), {"sleep_hours": 4})], rider.origin)
    rider.work()
    assert (call_of(rider).entry, rider.gates()) == (first, ["outside_window"])
    rider.go_to("10:00")
    rider.work()
    assert fact(rider, "Sleep").value == "4.0 h"


def test_one_odd_record_costs_only_its_own_night(rider, fake):
    wear(rider, fake, 3)
    if fake.service == "oura":
        fake.records["sleep"][0]["total_sleep_duration"] = "long"
    else:
        next(iter(fake.records["activity/sleep"].values()))["timezone_offset"] = None
    for _ in range(2):
        sync(rider, fake)
    assert ["hrv" in (stored(rider, n) or {}) for n in (-3, -2, -1)] == [False, True, True]
    assert (connection_of(rider, fake).problem, rider.gates()) == ("", ["unreadable"])


def test_polls_that_failed_do_not_pile_up(rider, fake):
    fake.fail(Response({}, 400))
    sync(rider, fake)
    failed = rider.athlete.jobs.filter(state="failed")
    assert failed.exists()
    rider.clock.shift(dt.timedelta(2))
    schedule.tick(rider.origin.now)
    assert not failed.exists()
