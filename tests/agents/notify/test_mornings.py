"""The optional morning message, through the real scheduler."""

import datetime as dt

import pytest
from django.core import mail

from agents.planning import goals
from tests.rider import csv
from tests.untidy import live_until
from tests.web.pages.charts import words


@pytest.fixture
def keen(rider, submit):
    """They tick the box on Tuesday, after that day's call."""
    rider.set(starting_fitness=50)
    rider.rode([50] * 42)
    rider.tick()
    submit("messages", by_email="on", by_slack="on", morning_message="on")
    rider.set(quiet_from=dt.time(22), quiet_until=dt.time(6))
    rider.tick()
    return rider


def subjects():
    return [each.subject for each in mail.outbox]


def test_it_is_off_by_default(rider):
    rider.plan("endurance", 90, 1)
    live_until(rider, "09:00", 1)
    assert subjects() == []


def test_it_comes_once_and_agrees_with_today(keen, owner):
    keen.plan("endurance", 90, 1, time=dt.time(18))
    live_until(keen, "09:00", 1)
    assert subjects() == ["Wed 4 March: GO. Nothing argues against the plan."]
    assert "Endurance · 90 min, at 18:00." in mail.outbox[0].body
    assert "GO Nothing argues against the plan." in words(owner.get("/"))
    keen.check_in(soreness=2)
    live_until(keen, "21:00")
    assert keen.log("recheck") and len(mail.outbox) == 1


def test_a_proposal_shares_its_message(keen):
    keen.plan("vo2max", 75, 1)
    live_until(keen, "06:10", 1)
    keen.slept_badly()
    live_until(keen, "09:00")
    (message,) = mail.outbox
    assert "Approve: " in message.body and "Wed 4 March: MODIFY. Keep today easy." in message.body
    assert message.body.count("HRV is 36 ms") == 1


def test_an_early_check_in_brings_it_forward_and_slack_learns_of_no_illness(keen, slack):
    keen.plan("rest", 0, 2)
    keen.plan("endurance", 60, 1)
    live_until(keen, "06:05", 1)
    keen.check_in(sick=True)
    live_until(keen, "09:00")
    (text,) = slack.texts
    assert "Soigneur advises less than usual today." in text and "gently" not in text
    assert "Rest, or move very gently." in mail.outbox[0].body and len(mail.outbox) == 1


def test_held_by_quiet_hours_it_gives_the_call_as_it_then_stands(keen):
    keen.set(quiet_until=dt.time(9))
    keen.plan("vo2max", 75, 1)
    live_until(keen, "08:00", 1)
    keen.slept_badly()
    live_until(keen, "08:55")
    assert subjects() == []
    live_until(keen, "09:05")
    (message,) = mail.outbox
    assert "MODIFY. Keep today easy." in message.body and "GO." not in message.body


def test_it_comes_before_an_early_workout_despite_quiet_hours(keen):
    keen.plan("endurance", 60, 1, time=dt.time(5, 30))
    live_until(keen, "05:00", 1)
    assert len(mail.outbox) == 1


@pytest.mark.parametrize("overtaken_by", ["the ride", "the next day"])
def test_it_is_dropped_once_it_is_of_no_use(keen, overtaken_by):
    keen.set(quiet_until=dt.time(9))
    keen.plan("endurance", 60, 1)
    live_until(keen, "08:00", 1)
    if overtaken_by == "the ride":
        keen.upload(csv([{"date": keen.day(), "sport": "ride", "minutes": 60, "load": 46}]))
    else:
        keen.go_to("09:00", 1)
    live_until(keen, "09:30")
    assert "overtaken" in keen.gates() and not any("Wed 4" in each for each in subjects())


def test_time_off_gets_none(keen):
    goals.add_time_off(keen.athlete, keen.day(1), keen.day(1), 0, "", keen.origin)
    keen.plan("rest", 0, 2)
    live_until(keen, "09:00", 2)
    assert subjects() == ["Thu 5 March: Rest day. Rest, as planned."]


def test_a_silence_gets_none(keen):
    for day in range(5):
        keen.plan("endurance", 60, day)
    live_until(keen, "09:00", 4)
    assert [each[:3] for each in subjects() if "GO" in each] == ["Wed", "Thu"]
