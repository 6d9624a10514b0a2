"""What every client of an outside service shares."""

import datetime as dt
import gzip
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection as database
from django.utils import timezone
from django.utils.http import http_date

from agents.services.google.sign_in import PROVIDER
from athletes.clients import breaker, http, tokens
from athletes.clients.errors import Failed, Unavailable
from athletes.models import Connection
from athletes.transactions import atomic_for
from tests.fakes.google import FakeGoogle
from tests.fakes.server import Fake, Response, route
from tests.rider import NOW, Rider

DOWN = Response(status=503)


class Echo(Fake):
    hosts = ("service.example",)

    @route("GET", "/")
    def root(self, request):
        return "up"


@pytest.fixture
def service(outside, db, clock):
    return outside.add(Echo())


def call(**options):
    return http.call("oura", "GET", "https://service.example/", **options)


def fail(service, answer, times):
    service.fail(answer, times=times)
    for _ in range(times):
        with pytest.raises(Unavailable):
            call()


def test_the_breaker_opens_lets_one_trial_through_and_closes(service, clock):
    fail(service, DOWN, 5)
    with pytest.raises(Unavailable, match="paused") as refusal:
        call()
    assert (refusal.value.retry_after, len(service.requests)) == (breaker.PAUSE, 5)
    assert call(breaker_name="another").ok

    clock.shift(breaker.PAUSE)
    fail(service, DOWN, 1)
    with pytest.raises(Unavailable, match="paused"):
        call()

    clock.shift(breaker.PAUSE)
    with http.guarded("oura"), pytest.raises(Unavailable, match="paused"):
        call()
    fail(service, DOWN, 4)
    assert call().ok


def test_one_athletes_quota_does_not_open_the_breaker(service):
    fail(service, Response(status=429), 6)
    assert call().ok


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"Retry-After": "90"}, 90),
        ({"Retry-After": http_date(NOW.timestamp() + 90)}, 90),
        ({"X-RateLimit-Reset": int(NOW.timestamp()) + 90}, 90),
        ({"X-RateLimit-Reset": 90}, 90),
        ({"Retry-After": "9999999"}, 86400),
        ({"Retry-After": "soon"}, None),
    ],
)
def test_it_reads_how_long_to_wait(service, headers, seconds):
    service.fail(Response(status=429, headers=headers))
    with pytest.raises(Unavailable) as refusal:
        call()
    assert refusal.value.retry_after == (seconds and dt.timedelta(seconds=seconds))


@pytest.mark.parametrize(
    ("asked", "wait"), [({}, None), ({"Retry-After": 90}, dt.timedelta(0, 90))]
)
def test_a_502_is_no_spent_quota_whatever_headers_it_carries(service, asked, wait):
    usual = {"X-RateLimit-Reset": int(NOW.timestamp()) + 11 * 3600, "X-RateLimit-Remaining": 4000}
    service.fail(Response(status=502, headers=usual | asked))
    with pytest.raises(Unavailable) as refusal:
        call()
    assert refusal.value.retry_after == wait


@pytest.mark.parametrize(("headers", "least"), [({}, 15), ({"Retry-After": 600}, 600)])
def test_retries_are_spread_out_and_never_sooner_than_asked(outside, rider, headers, least):
    google, waits = outside.add(FakeGoogle()), set()
    google.fail(Response(status=429, headers=headers), times=3)
    for _ in range(3):
        google.connect(rider)
        rider.work()
        job = rider.athlete.jobs.filter(kind="sync").latest("pk")
        waits.add((job.due_at - timezone.now()).total_seconds())
    assert len(waits) == 3
    assert all(least <= wait <= least + 15 for wait in waits)


def test_no_call_is_made_inside_a_door(service, rider):
    with atomic_for(rider.athlete, rider.origin), pytest.raises(RuntimeError, match="transaction"):
        call()
    assert not service.requests


def test_a_redirect_is_not_followed(service, outside):
    service.fail(Response(status=302, headers={"Location": f"{outside.url}/service.example/"}))
    assert (call().status, len(service.requests)) == (302, 1)


@pytest.mark.parametrize("is_packed", [False, True])
def test_a_reply_is_limited_in_size_as_unpacked(service, is_packed):
    body = bytes(1024**2 + 1)
    packed = Response(gzip.compress(body), headers={"Content-Encoding": "gzip"})
    service.fail(packed if is_packed else Response(body), times=2)
    assert call().body == body
    with pytest.raises(Failed, match="more than 1 MB"):
        call(max_bytes=1024**2)


def test_a_reply_that_trickles_in_is_given_up_on(service, settings):
    settings.SERVICE_TIMEOUT = 0.2
    service.fail(Response(bytes(500), seconds_per_byte=0.02))
    with pytest.raises(Unavailable, match="did not answer"):
        call()


@pytest.mark.both_databases
def test_two_workers_that_find_a_token_expired_refresh_it_once(committed, outside, clock):
    google = outside.add(FakeGoogle())
    original = google.connect(Rider("ada", clock)).secrets
    clock.shift(dt.timedelta(hours=2))
    google.fail(lambda request: time.sleep(0.2), on="POST /token")
    both_have_read = threading.Barrier(2)

    def token(_):
        try:
            stale = Connection.objects.get()
            both_have_read.wait()
            return tokens.access_token(stale, PROVIDER)
        finally:
            database.close()

    with ThreadPoolExecutor() as pool:
        first, second = pool.map(token, range(2))
    stored = Connection.objects.get().secrets
    assert first == second == stored["access_token"] != original["access_token"]
    assert (google.refreshes, stored["refresh_token"]) == (1, original["refresh_token"])
