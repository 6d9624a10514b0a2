"""Activities arriving from Garmin."""

from itertools import permutations
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse

from tests import fit_writer
from tests.agents.services.garmin.days import loads
from tests.agents.services.intervals.days import at, exchange, poll, told
from tests.fakes.garmin import FakeGarmin, error
from tests.fakes.intervals import FakeIntervals
from tests.fakes.server import Response
from training import manual


def test_a_new_ride_is_scored_from_its_file_and_fetched_once(rider, garmin):
    garmin.add_ride(at(rider), activityName="Dawn\x00 patrol")
    exchange(rider)
    activity = rider.athlete.activities.get()
    assert (activity.name, loads(rider)) == ("Dawn patrol", [(20, "power")])
    assert activity.recordings.get().source == "garmin_api"
    (entry,) = told(rider, "Fetched “Dawn patrol” of Tue 3 March from Garmin.")
    assert rider.athlete.jobs.filter(kind="inputs_changed", key=str(entry.seq)).exists()
    poll(rider)
    assert (len(told(rider, "Fetched")), len(garmin.seen("/download"))) == (1, 1)


def test_garmins_own_load_is_never_taken(rider, garmin):
    bare = fit_writer.ride(at(rider, -1), seconds=3600, power=None, heart_rate=None)
    garmin.add_activity(at(rider, -1), bare)
    garmin.add_activity(at(rider, -2))
    exchange(rider)
    assert len(loads(rider)) == 2
    for activity in rider.athlete.activities.all():
        assert (activity.moving_s, activity.recordings.get().reported_load) == (3600, None)
        assert activity.load is None or activity.load > 20
    assert len(garmin.seen("/download")) == 1


@pytest.mark.parametrize("order", [*permutations(["garmin", "intervals", "file"])], ids="-".join)
def test_one_ride_from_garmin_intervals_and_a_file_is_one_activity(rider, outside, order):
    start = at(rider)
    file = fit_writer.ride(start, seconds=720, power=250)
    garmin, icu = outside.add(FakeGarmin()), outside.add(FakeIntervals())
    garmin.add_activity(start, file, seconds=720)
    icu.add_activity(start, file, moving_time=720, elapsed_time=720, source="GARMIN_CONNECT")
    ways = {"garmin": garmin.connect, "intervals": icu.connect, "file": lambda r: r.upload(file)}
    for way in order:
        ways[way](rider)
        exchange(rider)
        assert loads(rider) == [(20, "power")]
    recordings = rider.athlete.activities.get().recordings.all()
    assert {each.source for each in recordings} == {"garmin_api", "intervals_api", "fit"}


def test_a_watch_and_a_head_unit_on_one_ride_count_once(rider, garmin):
    for time in ("06:00", "06:01", "07:00"):
        garmin.add_ride(at(rider, 0, time))
    exchange(rider)
    assert len(loads(rider)) == 2


def brick(rider, garmin):
    writer = fit_writer.FitWriter()
    for sport, time in (("cycling", "06:00"), ("running", "06:10")):
        writer.records(at(rider, 0, time), range(600), heart_rate=150)
        writer.session(at(rider, 0, time), timer=600, elapsed=600, sport=sport)
    file = writer.finish()
    return garmin.add_activity(at(rider), file, "multi_sport", 1200, isParent=True), file


def test_a_multisport_activity_is_its_legs_as_when_its_file_is_uploaded(rider, garmin):
    _, file = brick(rider, garmin)
    exchange(rider)
    rider.upload(file)
    legs = rider.athlete.activities.order_by("start")
    assert [(leg.sport, leg.recordings.count()) for leg in legs] == [("cycling", 2), ("running", 2)]


def test_a_correction_at_garmin_follows_but_brings_back_nothing_deleted(rider, garmin):
    kept, deleted = garmin.add_ride(at(rider, -1)), garmin.add_ride(at(rider, -2))
    exchange(rider)
    manual.delete_activity(
        rider.athlete, rider.athlete.activities.earliest("date").pk, rider.origin
    )
    for each in (kept, deleted):
        each |= {"activityName": "Club race", "eventType": {"typeKey": "race"}}
    kept["activityType"]["typeKey"] = "e_bike_fitness"
    poll(rider)
    recording = rider.athlete.activities.get().recordings.get()
    assert (recording.name, recording.sport) == ("Club race", "e_biking")
    assert recording.listed_as_race


def test_a_ride_abroad_keeps_its_own_day(rider, garmin):
    garmin.add_ride(at(rider).astimezone(ZoneInfo("Pacific/Honolulu")))
    exchange(rider)
    activity = rider.athlete.activities.get()
    assert (activity.utc_offset_minutes, activity.date) == (-600, rider.day(-1))


NO_FILE = {
    "missing": error(404, "NotFoundException"),
    "withheld": error(403, "ForbiddenException"),
    "empty": Response(b""),
    "damaged": Response(b"PK\x03\x04 nonsense"),
    "too large": Response(bytes(17 * 1024**2)),
}


@pytest.mark.parametrize("fault", NO_FILE)
def test_without_a_readable_file_the_summary_is_scored(rider, garmin, fault):
    garmin.add_ride(at(rider), normPower=250, avgPower=250)
    garmin.fail(NO_FILE[fault], on="/download")
    exchange(rider)
    assert loads(rider)[0][0] == 20
    assert "no file that could be read" in told(rider, "Fetched “")[0].text()


def test_a_month_longer_than_a_page_comes_whole_and_within_the_limit(rider, garmin):
    for offset in range(-29, 0):
        for hour in range(10, 14):
            garmin.add_activity(at(rider, offset, f"{hour}:00"), seconds=600)
    garmin.activities[-1]["activityId"] = "../odd"
    exchange(rider)
    assert len(loads(rider)) == 10
    for _ in range(11):
        exchange(rider, after_minutes=0.3)
    assert (len(loads(rider)), garmin.refused) == (115, 0)
    assert len(told(rider, "Left out activities from Garmin")) == 1


def test_garmin_is_credited_where_its_data_shows(rider, garmin, owner):
    pages = [reverse(name) for name in ("today", "activities", "fitness", "log")]
    assert not any("Garmin devices" in owner.get(page).text for page in pages)
    garmin.add_ride(at(rider))
    exchange(rider)
    assert all("data from Garmin devices." in owner.get(page).text for page in pages)
    page = owner.get(reverse("activity", args=[rider.athlete.activities.get().pk]))
    assert "· Garmin</p>" in page.text
