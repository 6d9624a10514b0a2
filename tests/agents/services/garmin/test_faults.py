"""Garmin's key, token and limit, and its failing in each of its ways."""

import datetime as dt

import pytest

from agents.services.catalogue import INTEGRATIONS
from athletes.clients.errors import Rejected, Unavailable
from tests.agents.services.garmin.days import connection_of, loads
from tests.agents.services.intervals.days import at, exchange, poll, told
from tests.fakes.garmin import error, now
from tests.fakes.server import BLOCKED, HANG, MALFORMED, Response

GARMIN = INTEGRATIONS["garmin"]
PASSING = {
    "503": Response(status=503),
    "hang": HANG,
    "html": MALFORMED,
    "wrong shape": Response({"status": 200}),
    **BLOCKED,
}
CALLS = ("/token", "/sleep", "/hrv", "/dailysummaries", "/search")
CASES = [(fault, "/search") for fault in PASSING] + [("html", call) for call in CALLS]
CASES += [("wrong shape", call) for call in CALLS]
CASES += [(fault, call) for fault in ("503", "page") for call in ("/token", "/download")]


def test_a_key_is_checked_by_asking_whose_it_is(garmin):
    assert GARMIN.identify(garmin.key) == garmin.name
    for key in ("wrong", "", "new\nline", "clé"):
        with pytest.raises(Rejected):
            GARMIN.identify(key)


def test_a_check_is_one_read_that_fails_as_a_sync_would(rider, garmin):
    exchange(rider)
    asked = len(garmin.requests)
    assert GARMIN.check(connection_of(rider)) == "The key works."
    assert len(garmin.requests) == asked + 1
    garmin.fail(Response(status=503))
    with pytest.raises(Unavailable):
        GARMIN.check(connection_of(rider))
    garmin.key, garmin.tokens = "another", {}
    with pytest.raises(Rejected):
        GARMIN.check(connection_of(rider))


def test_a_token_serves_a_day_and_is_bought_again_if_it_dies_early(rider, garmin):
    exchange(rider)
    poll(rider)
    assert len(garmin.seen("/token")) == 1
    rider.clock.shift(dt.timedelta(hours=24))
    poll(rider)
    assert len(garmin.seen("/token")) == 2
    garmin.tokens.clear()
    garmin.add_ride(at(rider))
    poll(rider)
    assert (len(garmin.seen("/token")), len(loads(rider))) == (3, 1)


@pytest.mark.parametrize("how", ["expired", "forbidden"])
def test_a_refused_key_stops_the_polls_until_a_new_one_is_pasted(rider, garmin, how):
    exchange(rider)
    if how == "expired":
        garmin.key, garmin.tokens = "next-years", {}
    else:
        garmin.fail(error(403, "ForbiddenException"))
    poll(rider)
    asked = len(garmin.requests)
    poll(rider)
    assert (connection_of(rider).state, len(garmin.requests)) == ("rejected", asked)
    assert len(told(rider, "Garmin did not accept the key")) == 1

    garmin.add_ride(at(rider))
    garmin.connect(rider)
    exchange(rider)
    assert len(loads(rider)) == 1


def test_the_wait_in_a_429s_body_is_kept_to(rider, garmin):
    garmin.add_ride(at(rider))
    garmin.window_s, garmin.counted = 600, [now()] * 100
    exchange(rider)
    assert round((connection_of(rider).held_until - rider.origin.now).total_seconds()) == 600
    exchange(rider, after_minutes=9)
    assert len(garmin.requests) == 1
    exchange(rider, after_minutes=2)
    assert (len(loads(rider)), garmin.refused, connection_of(rider).problem) == (1, 1, "")


@pytest.mark.parametrize(("fault", "call"), dict.fromkeys(CASES))
def test_a_passing_fault_is_tried_again_and_loses_nothing(rider, garmin, impatient, fault, call):
    garmin.add_ride(at(rider), seconds=120)
    garmin.night(rider.day(), hrv=60)
    garmin.fail(PASSING[fault], on=call)
    exchange(rider)
    assert rider.athlete.jobs.filter(error="Unavailable").count() == 1

    exchange(rider, after_minutes=1)
    assert rider.athlete.activities.get().recordings.get().streams
    assert (rider.athlete.wellness.count(), connection_of(rider).problem) == (1, "")


def test_a_list_that_never_ends_is_given_up(rider, garmin):
    listed = garmin.add_ride(at(rider))
    exchange(rider)
    garmin.fail(Response([listed] * 50), on="/search", times=99)
    poll(rider)
    assert "could not be read" in connection_of(rider).problem
