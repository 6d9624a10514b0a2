"""Google failing in each of its ways."""

import os
import subprocess
import sys

import pytest
from django.conf import settings

from agents.models import CalendarEvent
from agents.services.google.sign_in import BUSY_TIMES, EVENTS, PROVIDER
from athletes import connections
from athletes.clients.errors import Failed, Rejected, Unavailable
from athletes.clients.http import MAX_BYTES
from tests.agents.services.google.days import at, event_of, planned, poll, said
from tests.fakes.google import error
from tests.fakes.server import HANG, MALFORMED, Response
from tests.paths import ROOT
from tests.rider import NOW

PASSING = {
    "429": error(429, "rateLimitExceeded"),
    "403 rate limit": error(403, "userRateLimitExceeded"),
    "500": error(500, "backendError"),
    "hang": HANG,
    "html": MALFORMED,
    "empty": Response({}),
    "no times": Response({"kind": "calendar#events", "items": [{"id": "x", "etag": "1"}]}),
}


def connection_of(rider):
    return connections.find(rider.athlete, "google")


def ease(rider):
    rider.use_mode("auto")
    rider.slept_badly()
    rider.work()


@pytest.mark.parametrize("fault", PASSING)
def test_a_passing_fault_is_tried_again_later_and_cancels_nothing(rider, google, impatient, fault):
    rider.use_mode("auto")
    workout = planned(rider)
    google.fail(PASSING[fault], on="GET .*/events$")
    rider.slept_badly()
    rider.work()
    assert google.shows(event_of(workout))[0] == "VO2max · 75 min"
    assert connection_of(rider).problem

    rider.wait(minutes=1)
    assert google.shows(event_of(workout))[0] == "Recovery · 45 min"
    assert connection_of(rider).problem == ""


def test_retry_after_is_honoured(rider, google):
    google.fail(error(429, "rateLimitExceeded", **{"Retry-After": 1200}))
    planned(rider)
    rider.wait(minutes=19)
    assert len(google.requests) == 1
    rider.wait(minutes=6)
    assert len(google.live()) == 1


def test_pages_are_followed_past_an_empty_one_and_begun_again_after_410(rider, google):
    for hour in range(10, 15):
        google.add("Meeting", at(rider, f"{hour}:00"), 30)
    google.page_size = 2
    google.fail(lambda _: None, on="GET", times=2)
    google.fail(error(410, "fullSyncRequired"), on="GET")
    rider.work()
    assert rider.athlete.busy_times.count() == 5


def test_an_expired_token_is_refreshed_and_the_refresh_token_kept(rider, google):
    for expire in (google.expire, lambda: rider.clock.shift(2 * google.lifetime)):
        expire()
        planned(rider, offset=google.refreshes + 1)
    assert (google.refreshes, len(google.live())) == (2, 2)


@pytest.mark.parametrize("spoil", ["revoke", "untick"])
def test_a_dead_connection_asks_once_to_be_reconnected(rider, google, mailoutbox, spoil):
    if spoil == "revoke":
        google.revoke()
    else:
        google.unticked = {EVENTS}
        google.connect(rider)
    planned(rider)
    asked = len(google.requests)
    rider.wait(hours=1)
    assert (connection_of(rider).state, len(google.requests)) == ("rejected", asked)
    assert len(mailoutbox) == 1


@pytest.mark.parametrize("fault", [error(403, "forbiddenForNonOrganizer"), error(503, "backend")])
def test_if_the_write_fails_the_old_event_stands_and_the_athlete_is_told_once(
    rider, google, mailoutbox, fault
):
    workout = planned(rider)
    google.fail(fault, on="PATCH", times=1000)
    ease(rider)
    rider.wait(minutes=1)
    told = [message for message in mailoutbox if "out of date" in message.body]
    assert "Recovery · 45 min on Tue 3 March at 18:00" in told[0].body

    for _ in range(4):
        poll(rider)
    assert google.shows(event_of(workout)) == ("VO2max · 75 min", "2026-03-03 18:00", 75)
    assert sum("out of date" in message.body for message in mailoutbox) == 1


def test_a_refused_write_shows_under_connections_until_it_goes_through(rider, google, owner):
    planned(rider)
    google.fail(error(403, "forbiddenForNonOrganizer"), on="PATCH", times=1000)
    ease(rider)
    poll(rider)
    warning = "out of date, so go by the plan. Google Calendar refused a request (HTTP 403)."
    shown = owner.get("/connections/").text
    assert warning in shown and ">Out of sync<" in shown and ">Connected<" not in shown

    google.faults.clear()
    poll(rider)
    shown = owner.get("/connections/").text
    assert "out of date" not in shown and ">Connected<" in shown


def test_a_huge_reply_is_not_read_to_its_end(rider, google):
    google.fail(Response(b" " * (MAX_BYTES + 1)), on="GET .*/events$")
    rider.work()
    assert connection_of(rider).problem == "Google Calendar sent more than 16 MB."


def test_a_write_that_does_not_stick_is_caught_by_reading_back(rider, google):
    planned(rider)
    google.fail(Response(google.live()[0]), on="PATCH", times=1000)
    ease(rider)
    assert said(rider)[-1].startswith("Your calendar is out of date")
    assert len(google.seen("PATCH")) <= 10


@pytest.mark.parametrize("method", ["POST", "PATCH"])
def test_a_write_whose_reply_is_lost_is_not_taken_for_the_athletes_edit(
    rider, google, impatient, method
):
    google.fail(HANG, on=f"{method} .*/events", after_acting=True)
    workout = planned(rider)
    ease(rider)
    rider.wait(minutes=1)
    assert [google.shows(e["id"])[0] for e in google.live()] == ["Recovery · 45 min"]
    assert CalendarEvent.objects.get(workout=workout).kept == []


@pytest.mark.parametrize("deleted", [False, True])
def test_an_id_that_is_taken_gets_409_and_ends_in_one_event(rider, google, deleted):
    workout = planned(rider)
    if deleted:
        google.remove(event_of(workout))
    # As after restoring yesterday's backup.
    CalendarEvent.objects.all().delete()
    poll(rider)
    workout.refresh_from_db()
    assert [event["id"] for event in google.live()] == [event_of(workout)]
    assert (workout.cancelled, len(google.seen("POST .*/events"))) == (False, 2 + deleted)


@pytest.mark.both_databases
def test_a_kill_between_the_write_and_its_record_leaves_one_event(
    committed, rider, google, outside
):
    rider.work()
    workout = rider.plan("vo2max", 75)
    env = {"DJANGO_SETTINGS_MODULE": "config.settings", "SOIGNEUR_HOME": str(settings.HOME)}
    command = [
        sys.executable,
        "-m",
        "tests.agents.services.google.slow_worker",
        str(rider.athlete.pk),
    ]
    google.fail(lambda _: worker.kill(), on="POST .*/events", after_acting=True)
    worker = subprocess.Popen(
        [*command, NOW.isoformat()], cwd=ROOT, env=os.environ | env | outside.env
    )
    assert worker.wait(120) == -9
    assert (len(google.live()), CalendarEvent.objects.get().agreed, said(rider)) == (1, None, [])

    rider.work()
    assert [event["id"] for event in google.live()] == [event_of(workout)]
    assert said(rider) == ["Added “VO2max · 75 min” on Tue 3 March."]
    assert len(google.writes()) == 1


def test_only_other_calendars_need_a_second_scope():
    assert PROVIDER.scopes_for({}) == [EVENTS]
    assert PROVIDER.scopes_for({"other_calendars": ["work"]}) == [EVENTS, BUSY_TIMES]


@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        (Response({"error": "invalid_grant"}, 400), Rejected),
        (Response({"error": "invalid_client"}, 401), Failed),
        (Response("", 503), Unavailable),
        (MALFORMED, Unavailable),
        (Response([]), Unavailable),
        (HANG, Unavailable),
    ],
)
def test_a_failed_exchange_of_the_code_names_its_cause(google, impatient, answer, problem):
    google.fail(answer, on="POST /token")
    with pytest.raises(problem):
        PROVIDER.exchange("code", "verifier")
