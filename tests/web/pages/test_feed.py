"""The calendar feed, read as a calendar app would: without logging in."""

import datetime as dt
import logging

import pytest
from django.test import Client
from icalendar import Calendar

from config.redaction import HideTokens


def switch(owner, enabled):
    return owner.post("/plan/feed/", {"enabled": enabled}, follow=True).context["address"]


def read(address):
    response = Client().get(address)
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return Calendar.from_ical(response.content)


@pytest.fixture
def address(owner):
    return switch(owner, "true")


def test_workouts_are_timed_or_all_day_and_the_rest_are_left_out(rider, owner, address):
    rider.plan("tempo", 60, 1)
    # After the clocks go forward.
    rider.plan("long", 180, 27, time=dt.time(9))
    rider.plan("rest", 0, 2)
    owner.post(f"/workouts/{rider.plan('vo2max', 60, 3).pk}/cancel/")
    calendar = read(address)
    all_day, timed = calendar.events
    assert (all_day.start, all_day.end) == (rider.day(1), rider.day(2))
    assert timed.start == dt.datetime(2026, 3, 30, 7, tzinfo=dt.UTC)
    assert timed.duration == dt.timedelta(hours=3)
    assert [zone.tz_name for zone in calendar.timezones] == ["Europe/Paris"]


def test_a_moved_workout_keeps_its_uid_and_counts_up(rider, owner, address):
    workout = rider.plan("tempo", 60, 1)
    (before,) = read(address).events
    rider.go_to("09:00")
    owner.post(f"/workouts/{workout.pk}/move/", {"day": rider.day(2), "revision": 1})
    (after,) = read(switch(owner, "true")).events
    assert (after.uid, after.sequence) == (before.uid, before.sequence + 1)
    assert after["last-modified"].dt > before["last-modified"].dt


def test_renewing_or_turning_off_ends_an_address(owner, address):
    renewed = switch(owner, "true")
    assert (Client().get(address).status_code, Client().get(renewed).status_code) == (404, 200)
    assert switch(owner, "false") is None
    assert Client().get(renewed).status_code == 404


def test_illness_and_readings_leave_no_trace(rider, address):
    rider.plan("vo2max", 75)
    before = Client().get(address).content
    rider.slept_badly()
    rider.check_in(sick=True, fever=True)
    rider.run()
    assert Client().get(address).content == before


def test_a_name_stays_text(rider, address):
    rider.plan("tempo", 60, name="Hills;\r\nBEGIN:VEVENT")
    (event,) = read(address).events
    assert event["summary"] == "Tempo · 60 min: Hills; BEGIN:VEVENT"


def test_the_secret_stays_out_of_the_servers_log(address):
    record = logging.makeLogRecord({"msg": "Not Found: %s", "args": (address,)})
    HideTokens().filter(record)
    assert "/feed/…/" in record.getMessage()
    assert address.split("/")[-2] not in record.getMessage()


@pytest.mark.parametrize("zone", ["Europe/Paris", "UTC"])
def test_an_empty_plan_is_still_a_valid_calendar(rider, address, zone):
    type(rider.athlete).objects.update(timezone=zone)
    (component,) = read(address).subcomponents
    assert (component.name, component["tzid"]) == ("VTIMEZONE", zone)
    assert component.subcomponents
