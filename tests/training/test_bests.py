"""Curves across activities, and the athlete's last word on a record."""

import datetime as dt
import io
import json
import re
import zipfile
from dataclasses import replace

import pytest
from django.urls import reverse
from pytest import approx

from agentlog.reading import OWNER, read
from agents.account import download
from agents.debrief.gathering import context_of
from athletes.models import Measure
from athletes.thresholds import set_threshold
from athletes.transactions import Refused, atomic_for
from tests.rider import NOW, Rider
from tests.training.metrics.outings import outing, ride, run
from training import bests, manual, retention, trimming
from training.readers.records import ActivityRecord

HARD = ride(20), ride(21, power=300, heart_rate=170), ride(10)


def did(rider, *parts, sport="cycling", days_ago=1, **details):
    done = outing("running" if sport == "running" else "cycling", *parts)
    start = NOW - dt.timedelta(days_ago)
    record = ActivityRecord(sport=sport, start=start, moving_s=done.moving_s, streams=done.streams)
    return manual.add_activity(rider.athlete, replace(record, **details), rider.origin)


def curve(rider, sport="cycling", first=-90, last=0):
    found = bests.curve(rider.athlete, sport, rider.day(first), rider.day(last))
    return {best.seconds: best for best in found}


def strike(rider, activity, seconds):
    bests.strike(rider.athlete, activity.pk, seconds, rider.origin)


def highest(rider, sport="cycling"):
    return max(best.value for best in curve(rider, sport).values())


def exported(rider):
    archive = zipfile.ZipFile(io.BytesIO(b"".join(download.begin(rider.athlete, rider.origin))))
    return json.loads(archive.read(next(n for n in archive.namelist() if "/activities/" in n)))


def test_a_curve_has_the_periods_bests_from_5_seconds_to_5_hours(rider, django_assert_num_queries):
    did(rider, ride(10, power=400), days_ago=31)
    long, hard = did(rider, ride(365), days_ago=30), did(rider, *HARD, days_ago=2)
    did(rider, ride(30, power=450), sport="e_biking", days_ago=3)
    with django_assert_num_queries(1):
        found = curve(rider, first=-30, last=-2)

    assert (min(found), max(found)) == (5, 18_000)
    assert found[300] == (300, approx(300, rel=0.02), rider.day(-2), hard.pk)
    assert found[18_000] == (18_000, approx(180, rel=0.01), rider.day(-30), long.pk)
    assert not curve(rider, "e_biking")


def test_a_games_hills_do_not_count_on_a_treadmill(rider):
    did(rider, run(20, climb=0.15), sport="running", days_ago=2, is_virtual=True)
    assert curve(rider, "running")[600].value == approx(3, rel=0.01)
    did(rider, run(20, climb=0.15), sport="running")
    assert curve(rider, "running")[600].value == approx(3.9, rel=0.02)


@pytest.mark.parametrize("seconds", [5, 300, 1200])
def test_a_struck_effort_goes_from_every_duration_and_can_be_put_back(rider, seconds):
    activity = did(rider, *HARD)
    before = curve(rider)
    strike(rider, activity, seconds)

    assert highest(rider) < 215 and curve(rider)[1200].value == approx(180, rel=0.02)
    assert rider.athlete.activities.get().load == activity.load
    for _ in range(2):
        bests.put_back(rider.athlete, activity.pk, 1, rider.origin)
    assert curve(rider) == before
    assert [each.summary[:8] for each in rider.log("activity")].count("Put back") == 1


def test_striking_a_burst_spares_the_effort_around_it(rider):
    hard = ride(10, power=300)
    strike(rider, did(rider, ride(20), hard, ride(0.2, power=900), hard), 5)

    assert highest(rider) < 350 and curve(rider)[1200].value == approx(297, abs=3)


def test_it_stays_struck_through_a_trim_a_new_threshold_and_an_export(rider):
    activity = did(rider, run(10), run(5, speed=5), run(20), sport="running")
    strike(rider, activity, 60)
    trimming.trim(rider.athlete, activity.pk, 240, 9999, rider.origin)
    set_threshold(rider.athlete, Measure.PACE, 270, rider.day(-9), rider.origin)
    rider.work()
    (other := Rider("bo", None)).upload(json.dumps(exported(rider)).encode())
    copy = other.athlete.activities.get()

    assert highest(rider, "running") == highest(other, "running") < 3.2
    assert copy.best_heart_rates["1200"] == approx(145, abs=1)
    bests.put_back(other.athlete, copy.pk, 1, other.origin)
    assert highest(other, "running") > 4.9


def test_an_earlier_releases_export_gets_its_heart_rates_and_keeps_its_load(rider):
    did(rider, *HARD)
    part = exported(rider)
    del part["activities"][0]["best_heart_rates"]
    part["activities"][0]["load"] = 77
    (other := Rider("bo", None)).upload(json.dumps(part).encode())
    copy = other.athlete.activities.get()

    assert (copy.load, copy.best_heart_rates["1200"]) == (77, approx(170, abs=1))


def test_a_struck_effort_takes_its_records_and_its_proposed_ftp_with_it(rider):
    for days_ago in range(20, 25):
        did(rider, ride(25, power=220), days_ago=days_ago)
    activity = did(rider, *HARD)
    rider.work()
    proposal = rider.athlete.agent_actions.get(operation="set_ftp", state="pending")
    first = rider.athlete.debriefs.get().entry
    assert context_of(activity).records
    strike(rider, activity, 300)
    rider.work()
    activity.refresh_from_db()

    assert rider.athlete.agent_actions.get(operation="set_ftp") == proposal
    assert not rider.athlete.agent_actions.filter(state="pending").exists()
    assert not context_of(activity).records
    assert read(rider.athlete.debriefs.get().entry, OWNER) != read(first, OWNER)


def test_once_the_samples_are_deleted_the_efforts_go_together(rider):
    activity = did(rider, *HARD)
    strike(rider, activity, 300)
    before = curve(rider)
    with atomic_for(rider.athlete, rider.origin):
        retention.delete_streams(rider.athlete.activities.all())
    strike(rider, activity, 60)

    assert not curve(rider) and rider.athlete.activities.get().best_heart_rates is None
    bests.put_back(rider.athlete, activity.pk, 2, rider.origin)
    with pytest.raises(Refused, match="samples have been deleted"):
        bests.put_back(rider.athlete, activity.pk, 1, rider.origin)
    assert curve(rider) == before


def test_the_page_strikes_once_for_two_taps_and_puts_it_back(rider, owner):
    activity = did(rider, *HARD)

    def post(name, **fields):
        return owner.post(reverse(name, args=[activity.pk]), fields, follow=True).text

    page = owner.get(reverse("activity", args=[activity.pk])).text
    assert '<option value="1200">20 min at 30' in page
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', page)[1]
    for _ in range(2):
        page = post("strike_effort", seconds=1200, csrfmiddlewaretoken=token)

    assert page.count(">Put it back<") == 1 and 180 < highest(rider) < 215
    assert "Choose one of the efforts" in post("strike_effort", seconds="long")
    assert "no best effort of that length" in post("strike_effort", seconds=7)
    assert "Put it back" not in post("put_back_effort", number=1) and highest(rider) > 300
