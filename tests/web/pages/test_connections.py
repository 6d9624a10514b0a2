"""Connecting, and what the pages say about a connection."""

import copy
import datetime as dt
import logging
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection as database
from django.test import Client
from django.urls import reverse

from agents.jobs import worker
from agents.services.google.sign_in import BUSY_TIMES, EVENTS
from athletes import connections
from athletes.clients import breaker
from athletes.consent import has_consent
from athletes.models import Lane, Purpose
from config.redaction import HideTokens
from tests.agents.services.browsing import page_of, press, sign_in, way_back
from tests.fakes.google import FakeGoogle
from tests.fakes.intervals import FakeIntervals
from tests.fakes.oura import FakeOura
from tests.fakes.server import BLOCKED, HANG, MALFORMED, Response
from tests.fakes.whoop import FakeWhoop
from tests.rider import Rider

FAKES = {"oura": FakeOura, "whoop": FakeWhoop, "google": FakeGoogle}
each_sign_in = pytest.mark.parametrize("service", FAKES)


@pytest.fixture
def oura(outside):
    return outside.add(FakeOura())


@pytest.fixture
def google(outside):
    return outside.add(FakeGoogle())


@pytest.fixture
def intervals(outside):
    return outside.add(FakeIntervals())


@each_sign_in
def test_signing_in_connects_and_syncs(outside, rider, owner, service):
    fake = outside.add(FAKES[service]())
    assert "Not synced yet" in sign_in(owner, service)
    asked = fake.seen("GET .*/auth")[0].query
    assert asked["code_challenge_method"] == "S256"
    assert f">{asked['redirect_uri']}<" in page_of(owner, service)
    assert (len(asked["state"]) == 8) == (service == "whoop")

    rider.work()
    connection = rider.athlete.connections.get()
    assert (connection.scopes, connection.remote_id) == ([*fake.usual_scopes], str(fake.user_id))
    allowed = rider.log("connection")[0].content.reasoning[0].text
    overview = owner.get(reverse("connections")).text
    assert "Last synced Tue 3 March, 08:00" in overview
    assert allowed in overview
    assert connection.secrets["access_token"] not in overview + page_of(owner, service)


def test_declining_changes_nothing(google, rider, owner):
    assert "Access was declined" in sign_in(owner, "google", "Deny", calendar_writes="on")
    assert not rider.athlete.connections.exists()
    assert not has_consent(rider.athlete, Purpose.CALENDAR_WRITES)


def test_a_sign_in_expires(oura, rider, owner):
    address = way_back(owner, "oura")
    rider.clock.shift(dt.timedelta(minutes=16))
    assert "took too long" in owner.get(address, follow=True).text
    assert not oura.seen("POST")


def test_a_callback_counts_once_and_only_where_it_began(oura, outside, rider, owner, clock):
    outside.add(FakeWhoop())
    address, other = way_back(owner, "oura"), Client()
    other.force_login(Rider("bea", clock).athlete)
    bare = address.partition("?")[0]
    strays = [f"{address}x", f"{bare}?code=a&state=é", bare, address.replace("oura", "whoop")]
    for client, stray in [(other, address), *((owner, stray) for stray in strays)]:
        assert "did not begin in this browser" in client.get(stray, follow=True).text
    assert not oura.seen("POST")

    assert "Oura is connected" in owner.get(address, follow=True).text
    exchanges = len(oura.seen("POST"))
    assert "already used" in owner.get(address, follow=True).text
    assert (len(oura.seen("POST")), len(rider.log("connection"))) == (exchanges, 1)


@each_sign_in
@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (Response(status=503), "is having trouble"),
        (HANG, "did not answer"),
        (MALFORMED, "could not be read"),
        (Response({"error": "invalid_grant"}, 400), "did not accept the sign-in"),
        (Response({"error": "invalid_client"}, 401), "client id and secret"),
    ],
)
def test_a_failed_exchange_says_why_and_keeps_the_old_connection(
    outside, impatient, rider, owner, service, answer, said
):
    fake = outside.add(FAKES[service]())
    before = fake.connect(rider).secrets
    fake.fail(answer, on="POST", times=2)
    assert said in sign_in(owner, service, again="")
    assert rider.athlete.connections.get().secrets == before


@pytest.mark.parametrize("is_new_app", [True, False])
def test_ouras_code_goes_once_to_a_server_that_knows_the_app(oura, rider, owner, is_new_app):
    oura.is_new_app = is_new_app
    assert "Oura is connected" in sign_in(owner, "oura")
    hosts = ["moi.ouraring.com"] + ["api.ouraring.com"] * (not is_new_app)
    assert [request.host for request in oura.seen("POST")] == hosts


def test_a_code_that_oura_refuses_is_offered_nowhere_else(oura, rider, owner):
    address = way_back(owner, "oura")
    oura.codes.clear()
    assert "did not accept the sign-in" in owner.get(address, follow=True).text
    assert len(oura.seen("POST")) == 1


def test_oura_returns_to_localhost_which_passes_the_browser_on(oura, rider, owner):
    address = way_back(owner, "oura")
    assert address.startswith("http://localhost:8000/")
    # A browser keeps each name's cookies apart.
    onward = Client().get(address, headers={"Host": "localhost:8000"}).url
    assert onward == address.replace("localhost", "127.0.0.1")
    assert (
        "Oura is connected"
        in owner.get(onward, headers={"Host": "127.0.0.1:8000"}, follow=True).text
    )


@pytest.mark.both_databases
@pytest.mark.parametrize("works", [True, False])
def test_a_callback_that_arrives_twice_at_once_runs_once(committed, oura, clock, works):
    rider, first, second = Rider("ada", clock), Client(), Client()
    first.force_login(rider.athlete)
    address, second.cookies = way_back(first, "oura"), copy.deepcopy(first.cookies)
    exchanging = threading.Event()

    def slowly(request):
        exchanging.set()
        time.sleep(0.3)
        return None if works else Response({"error": "invalid_grant"}, 400)

    def again():
        exchanging.wait(10)
        with closing(database):
            return second.get(address, follow=True).text

    oura.fail(slowly, on="POST")
    with ThreadPoolExecutor() as pool:
        shown = pool.submit(again)
        first.get(address)
    assert ("Oura is connected" if works else "did not go through") in shown.result()
    assert (len(oura.seen("POST")), bool(oura.access_tokens)) == (1, works)


@each_sign_in
def test_the_guide_gives_a_privacy_policy_and_terms_that_anyone_can_read(owner, service):
    for name, words in [("privacy_policy", "What is kept"), ("terms", "not medical advice")]:
        assert f"http://127.0.0.1:8000{reverse(name)}<" in page_of(owner, service)
        assert words in Client().get(reverse(name)).text


@pytest.mark.parametrize("block", BLOCKED)
@pytest.mark.parametrize(
    ("service", "call"),
    [(service, call) for service in FAKES for call in ("GET", "POST")] + [("intervals", "GET")],
)
def test_a_proxys_403_ends_no_connection(outside, rider, owner, service, call, block):
    fake = outside.add({**FAKES, "intervals": FakeIntervals}[service]())
    fake.connect(rider)
    if call == "POST":
        fake.expire()
    fake.fail(BLOCKED[block], on=call)
    worker.work(rider.athlete.pk, Lane.SLOW)
    assert "blocked on its way" in connections.working(rider.athlete, service).problem
    rider.clock.shift(60)
    worker.work(rider.athlete.pk, Lane.SLOW)
    assert connections.working(rider.athlete, service).problem == ""


def test_unticked_scopes_are_explained(outside, rider, owner):
    whoop = outside.add(FakeWhoop())
    whoop.unticked = {"offline"}
    assert "cannot do without “Stay connected" in sign_in(owner, "whoop")
    assert not rider.athlete.connections.exists()

    whoop.unticked = {"read:sleep"}
    assert "Not allowed: Read how long you slept" in sign_in(owner, "whoop")
    assert "read:sleep" not in rider.athlete.connections.get().scopes


def test_oura_may_prefix_its_scopes(oura, rider, owner):
    oura.fail(Response({**oura.issue(["daily"]), "scope": "extapi:daily"}), on="POST")
    sign_in(owner, "oura")
    assert rider.athlete.connections.get().scopes == ["daily"]


def test_googles_options_are_chosen_first_and_outlast_reconnecting(google, rider, owner):
    assert 'value="Gym, Workout"' in page_of(owner, "google")
    sign_in(owner, "google", adopt=" Lifting, ,Lifting", calendar_writes="on")
    connection = rider.athlete.connections.get()
    assert connection.options == {"adopt": ["Lifting"], "other_calendars": []}
    assert has_consent(rider.athlete, Purpose.CALENDAR_WRITES)

    shown = press(owner, "connection", "google", adopt="<b>", other_calendars="work@example.org")
    assert "Not allowed: See when you are busy" in shown
    assert "<b>" not in shown
    assert not has_consent(rider.athlete, Purpose.CALENDAR_WRITES)

    assert "Not allowed" not in sign_in(owner, "google", again="")
    connection.refresh_from_db()
    assert connection.scopes == [EVENTS, BUSY_TIMES]
    assert connection.options == {"adopt": ["<b>"], "other_calendars": ["work@example.org"]}


@pytest.mark.parametrize("button", ["connect", "connection"])
def test_a_calendars_name_is_not_its_id(google, rider, owner, button):
    if button == "connection":
        google.connect(rider)
    shown = press(owner, button, "google", adopt="Swim", other_calendars="Family")
    assert "“Family” is not a calendar’s id" in shown
    assert 'value="Swim"' in shown


def test_a_key_is_trimmed_and_checked_before_it_is_kept(intervals, rider, owner):
    assert " checked" not in page_of(owner, "intervals")
    for wrong in ("mistyped", "ключ"):
        shown = press(owner, "connect", "intervals", key=wrong)
        assert "did not accept the API key" in shown
        assert wrong not in shown
    intervals.fail(Response(status=502))
    assert "having trouble" in press(owner, "connect", "intervals", key=intervals.key)
    assert not rider.athlete.connections.exists()

    shown = press(owner, "connect", "intervals", key=f" {intervals.key}\n", read_plan="on")
    assert intervals.key not in shown
    intervals.key = "regenerated"
    press(owner, "connect", "intervals", key="regenerated", again="")
    connection = rider.athlete.connections.get()
    assert (connection.secrets, connection.remote_id) == ({"key": "regenerated"}, "i4711")
    assert [name for name, is_on in connection.options.items() if is_on] == ["read_plan"]


def test_sync_now_asks_once_however_often_it_is_pressed(google, rider, owner):
    assert "is not connected" in press(owner, "sync_now", "google")
    google.connect(rider)
    rider.work()
    for _ in range(2):
        assert "Syncing…" in press(owner, "sync_now", "google")
    rider.work()
    assert len(google.seen("GET .*/events")) == 2
    assert "Syncing…" not in page_of(owner, "google")


def test_the_overview_shows_a_problem_and_an_open_breaker(google, rider, owner):
    google.connect(rider)
    google.fail(Response(status=503))
    rider.work()
    assert "is having trouble (HTTP 503)" in owner.get(reverse("connections")).text
    for _ in range(breaker.FAILURES_TO_OPEN):
        breaker.note_failure("google", "Google Calendar")
    assert "are paused until Tue 08:05" in owner.get(reverse("connections")).text
    assert "resumes by itself" in press(owner, "sync_now", "google")


def test_today_asks_for_a_reconnection_until_it_is_made(google, rider, owner):
    google.connect(rider)
    google.revoke()
    rider.work()
    assert "Reconnect Google Calendar" in owner.get(reverse("today")).text
    assert "Needs reconnecting" in owner.get(reverse("connections")).text
    sign_in(owner, "google", again="")
    assert "Reconnect Google Calendar" not in owner.get(reverse("today")).text


def test_today_also_says_when_messages_no_longer_arrive(rider, owner):
    connections.connect(rider.athlete, "slack", rider.origin, secrets={})
    rider.athlete.connections.update(state="rejected")
    assert f'{reverse("messages")}">Reconnect Slack' in owner.get(reverse("today")).text


def test_a_wearable_without_consent_says_so(oura, rider, owner):
    oura.connect(rider)
    assert "have not consented" not in page_of(owner, "oura")
    rider.consent("biometrics", False)
    assert "have not consented" in page_of(owner, "oura")
    assert "have not consented" in owner.get(reverse("connections")).text


@each_sign_in
def test_without_the_sites_keys_there_is_only_the_guide(owner, service):
    shown = press(owner, "connect", service)
    assert "is not set up on this site" in shown
    assert f"{service.upper()}_CLIENT_SECRET" in shown
    assert 'class="primary"' not in shown


def test_the_demo_sends_no_key_anywhere(intervals, settings, owner):
    settings.DEMO = True
    assert "connects to nothing" in press(owner, "connect", "intervals", key=intervals.key)
    assert not intervals.requests


@pytest.mark.parametrize(
    ("address", "suits_google", "is_public"),
    [
        ("https://coach.example.org", True, True),
        ("http://coach.example.org", False, False),
        ("https://192.168.1.20", False, False),
        ("https://coach.local", False, False),
        ("http://localhost:8000", True, False),
        ("http://127.0.0.1:8000", True, False),
    ],
)
def test_the_guides_say_what_an_address_rules_out(
    settings, owner, address, suits_google, is_public
):
    settings.SOIGNEUR_URL = address
    assert ("will not send you back" not in page_of(owner, "google")) == suits_google
    suits_oura = address != "http://coach.example.org"
    assert ("will not send you back" not in page_of(owner, "oura")) == suits_oura
    for service in ("oura", "whoop"):
        shown = page_of(owner, service)
        assert address + reverse("webhook", args=[service]) in shown
        assert ("no public HTTPS address" not in shown) == is_public


@pytest.mark.parametrize(
    "address",
    [
        "/connections/oura/callback/?code=s3cret&state=s3cret",
        "/accounts/login/?next=/connections/oura/callback/%3Fcode%3Ds3cret%26state%3Ds3cret",
        "/oauth/revoke?access_token=s3cret",
        "/webhooks/oura/?challenge=1&verification_token=s3cret",
    ],
)
def test_codes_and_tokens_stay_out_of_the_servers_log(address):
    try:
        raise OSError(f"Could not fetch {address}")
    except OSError:
        record = logging.LogRecord("", 0, "", 0, "GET %s", (address,), sys.exc_info())
    HideTokens().filter(record)
    written = logging.Formatter().format(record)
    assert written.count(address.partition("?")[0]) == 2
    assert "s3cret" not in written


@each_sign_in
def test_a_connection_waits_while_the_site_has_lost_its_keys(
    outside, rider, owner, settings, service
):
    fake = outside.add(FAKES[service]())
    fake.connect(rider)
    rider.work()
    fake.requests.clear()
    settings.SERVICE_KEYS = dict.fromkeys(outside.keys, "")
    page = owner.get(reverse("connection", args=[service])).text
    assert ">Stopped<" in page and "no longer has its keys" in page and "Sync now" not in page
    rider.wait(days=2)
    assert not fake.requests

    settings.SERVICE_KEYS = outside.keys
    rider.wait(hours=1)
    assert fake.requests and connections.working(rider.athlete, service).problem == ""
