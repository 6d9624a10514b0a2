"""Nights and days arriving from Garmin."""

from itertools import permutations

import pytest

from tests.agents.services.garmin.days import connection_of
from tests.agents.services.intervals.days import at, exchange, poll
from tests.agents.services.wearables import call_of, fact, stored, wear
from tests.fakes.garmin import FakeGarmin
from tests.fakes.intervals import FakeIntervals
from tests.fakes.server import Response
from tests.rider import steady_nights

NIGHT = {"sleep_hours": 7.5, "hrv": 60, "resting_hr": 50}


def test_a_bad_night_eases_the_morning_and_says_where_it_came_from(rider, garmin):
    wear(rider, garmin, days=90)
    garmin.night(rider.day(), sleep_hours=7.5, hrv=36, resting_hr=60)
    rider.plan("vo2max", 75)
    rider.work()
    assert rider.athlete.wellness.filter(source="garmin_api", request_id="9a7d-CDG").count() == 91
    assert call_of(rider).decision.verdict == "MODIFY"
    assert (fact(rider, "HRV").value, fact(rider, "HRV").sources) == ("36 ms", ("garmin_api",))


def test_the_day_is_followed_as_it_goes_at_four_requests_a_poll(rider, garmin):
    garmin.night(rider.day(), **NIGHT)
    exchange(rider)
    assert stored(rider) == NIGHT
    garmin.night(rider.day(), stress=58, body_battery=21, nap_minutes=25)
    asked, logged = len(garmin.requests), len(rider.log("sync"))
    poll(rider)
    assert stored(rider) == NIGHT | {"day_stress": 58, "body_battery": 21, "nap_minutes": 25}
    assert (len(garmin.requests) - asked, len(rider.log("sync"))) == (4, logged)


def test_an_account_with_no_watch_has_no_nights_and_no_problem(rider, garmin):
    garmin.add_ride(at(rider))
    exchange(rider)
    assert (rider.athlete.wellness.count(), rider.athlete.activities.count()) == (0, 1)
    assert connection_of(rider).synced_at and not connection_of(rider).problem
    assert not rider.gates()


def test_a_resting_heart_rate_waits_for_the_night(rider, garmin):
    garmin.night(rider.day(), resting_hr=71)
    exchange(rider)
    assert stored(rider) is None
    garmin.night(rider.day(), **NIGHT)
    poll(rider)
    assert stored(rider) == NIGHT


def test_a_night_that_is_deleted_there_is_taken_back(rider, garmin):
    wear(rider, garmin, days=3)
    exchange(rider)
    garmin.night(rider.day(-1), sleep_hours=None, hrv=None)
    poll(rider)
    assert stored(rider, -2) and stored(rider, -1) is None


def test_what_came_before_a_failure_is_kept_and_the_rest_follows(rider, garmin):
    wear(rider, garmin, days=60)
    garmin.night(rider.day(), **NIGHT)
    garmin.fail(Response(status=503), on="/dailysummaries")
    exchange(rider)
    assert stored(rider) == {"sleep_hours": 7.5, "hrv": 60}
    exchange(rider, after_minutes=1)
    assert (stored(rider), rider.athlete.wellness.count()) == (NIGHT, 61)


@pytest.mark.parametrize("order", [*permutations(["garmin", "intervals"])], ids="-".join)
def test_a_night_that_comes_two_ways_is_never_mixed(rider, outside, order):
    fakes = {"garmin": outside.add(FakeGarmin()), "intervals": outside.add(FakeIntervals())}
    wear(rider, fakes["garmin"], days=30)
    fakes["garmin"].night(rider.day(), **NIGHT)
    days = [*(night["date"] for night in steady_nights(rider.day())), rider.day()]
    relayed = {"hrv": 30, "restingHR": 66, "sleepSecs": 5 * 3600}
    fakes["intervals"].wellness = [{"id": str(day), **relayed} for day in days]
    for name in order:
        fakes[name].connect(rider)
        exchange(rider)
    rider.run()

    rows = rider.athlete.wellness.filter(date=rider.day())
    assert {row.source: {name: row.values[name] for name in NIGHT} for row in rows} == {
        "garmin_api": NIGHT,
        "intervals_api": {"hrv": 30, "resting_hr": 66, "sleep_hours": 5},
    }
    seen = [fact(rider, label) for label in ("HRV", "Resting heart rate", "Sleep")]
    assert {each.sources for each in seen} == {("garmin_api",)}
    assert (seen[0].value, seen[0].baseline) == ("60 ms", "60 ms")
