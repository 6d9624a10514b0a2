"""The whole history, in the background."""

import datetime as dt

from agents.jobs import schedule
from agents.readiness.current import current_call
from athletes import connections
from tests.agents.services.browsing import page_of
from tests.agents.services.garmin.days import backfills, fetch_history, loads, next_slice
from tests.agents.services.intervals.days import at, exchange, poll, told
from tests.agents.services.wearables import fact, wear
from tests.fakes.server import Response


def add_rides(rider, garmin, offsets):
    for offset in offsets:
        garmin.add_ride(at(rider, offset, "18:00"), seconds=60)


def test_it_all_comes_newest_first_within_the_limit_and_shows_how_far(rider, new_garmin, owner):
    add_rides(rider, new_garmin, [*range(-1, -121, -1), -400, -4000])
    exchange(rider)
    assert rider.athlete.activities.earliest("date").date == rider.day(-10)
    assert "10 activities so far, back to 21 February 2026" in page_of(owner, "garmin")

    fetch_history(rider)
    assert len(loads(rider)) == len(new_garmin.seen("/download")) == 122
    assert new_garmin.busiest <= 70
    (entry,) = told(rider, "Fetched")
    assert entry.summary == "Fetched 122 activities of your whole history from Garmin."
    assert "Fetching" not in page_of(owner, "garmin")


def test_the_call_is_looked_at_again_once_the_last_months_are_in(rider, new_garmin):
    add_rides(rider, new_garmin, range(-10, -400, -10))
    exchange(rider)
    rechecks = rider.athlete.jobs.filter(kind="inputs_changed", cause="import")
    assert not rechecks.exists()
    next_slice(rider)
    next_slice(rider)
    assert (rechecks.count(), len(loads(rider))) == (1, 30)


def test_it_misses_nothing_as_the_list_shifts_or_a_day_fills_a_page(rider, new_garmin):
    add_rides(rider, new_garmin, range(-1, -16, -1))
    for n in range(55):
        new_garmin.add_activity(at(rider, -20) + dt.timedelta(minutes=15 * n), seconds=600)
    exchange(rider)
    del new_garmin.activities[:5]
    add_rides(rider, new_garmin, [-3])
    fetch_history(rider)
    assert len(loads(rider)) == 70
    poll(rider)
    assert rider.athlete.activities.get(date=rider.day(-3)).recordings.count() == 2


def test_under_a_tighter_limit_it_waits_as_told_and_loses_no_file(rider, new_garmin):
    new_garmin.window_s = 900
    add_rides(rider, new_garmin, range(-1, -121, -1))
    fetch_history(rider)
    assert loads(rider) == [(2, "power")] * 120
    assert new_garmin.refused


def test_it_stands_aside_for_the_morning_call(rider, new_garmin):
    """Even if the limit were for a quarter of an hour, and the history had used it all."""
    new_garmin.window_s = 900
    add_rides(rider, new_garmin, range(-1, -201, -1))
    wear(rider, new_garmin)
    rider.go_to("06:05", 1)
    while rider.origin.now < at(rider, 0, "06:24"):
        schedule.tick(rider.origin.now)
        exchange(rider, after_minutes=0.3)
    assert new_garmin.refused
    new_garmin.night(rider.day(), sleep_hours=7, hrv=44, resting_hr=55)
    downloads = len(new_garmin.seen("/download"))
    for time in ("06:25:01", "06:26", "06:30:01"):
        rider.go_to(time)
        rider.tick()
    assert current_call(rider.athlete, rider.day()) and fact(rider, "HRV").value == "44 ms"
    assert len(new_garmin.seen("/download")) == downloads
    rider.wait(minutes=2)
    assert len(new_garmin.seen("/download")) > downloads


def test_one_that_gave_up_is_taken_up_by_a_later_poll(rider, new_garmin):
    add_rides(rider, new_garmin, range(-1, -16, -1))
    exchange(rider)
    new_garmin.fail(Response(status=400), on="/search")
    next_slice(rider)
    assert told(rider, "Gave up on fetching past activities from Garmin")
    poll(rider)
    assert len(loads(rider)) == 15


def test_disconnecting_ends_it_with_an_entry_for_what_had_landed(rider, new_garmin):
    add_rides(rider, new_garmin, range(-1, -16, -1))
    exchange(rider)
    connections.disconnect(rider.athlete, "garmin", rider.origin, delete_data=False)
    asked = len(new_garmin.requests)
    exchange(rider, after_minutes=1)
    assert (len(new_garmin.requests), backfills(rider).count()) == (asked, 0)
    assert told(rider, "Fetched 10 activities before you disconnected from Garmin")


def add_nights(rider, garmin, offsets):
    for offset in offsets:
        garmin.night(rider.day(offset), sleep_hours=7, hrv=60, resting_hr=50)


def test_older_nights_follow_across_gaps_in_one_entry(rider, new_garmin, owner):
    add_nights(rider, new_garmin, [*range(-200, 0), -500, -1200])
    add_rides(rider, new_garmin, [-1000])
    exchange(rider)
    next_slice(rider)
    assert "Fetching older nights, back to 5 November 2025" in page_of(owner, "garmin")
    fetch_history(rider)
    assert [len(day.values.keys() & {"hrv"}) for day in rider.athlete.wellness.all()] == [1] * 202
    assert told(rider, "Fetched wellness data for 112 earlier days from Garmin")
    assert (len(rider.log("sync")), new_garmin.refused) == (2, 0)


def test_no_night_is_fetched_that_the_athlete_would_not_keep(rider, new_garmin):
    rider.set(retention_days=100)
    add_nights(rider, new_garmin, range(-200, 0))
    fetch_history(rider)
    assert rider.athlete.wellness.earliest("date").date == rider.day(-100)


def test_older_nights_stop_with_consent_and_go_on_with_it(rider, new_garmin):
    add_nights(rider, new_garmin, range(-200, 0))
    exchange(rider)
    rider.consent("biometrics", False)
    asked = len(new_garmin.seen("/sleep"))
    fetch_history(rider)
    poll(rider)
    assert len(new_garmin.seen("/sleep")) == asked
    rider.consent("biometrics", True)
    poll(rider)
    fetch_history(rider)
    assert rider.athlete.wellness.count() == 200
