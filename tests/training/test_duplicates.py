"""The same ride, arriving in more than one way."""

import datetime as dt
import gzip
import itertools
import json

import pytest

from athletes.models import Measure
from athletes.thresholds import set_threshold
from tests import fit_writer, xml_writers
from tests.agents.imports.archives import zipped
from tests.paths import SHARED
from tests.rider import NOW, csv
from training import manual
from training.models import Recording

REAL_FILES = SHARED / "activities"
START = dt.datetime(2026, 3, 1, 9, 30, 12, tzinfo=dt.UTC)
STRAVA = (
    b"Activity ID,Activity Date,Activity Name,Activity Type,Activity Description,Elapsed Time,"
    b"Distance,Filename,Elapsed Time,Moving Time,Distance\n"
    b'1,"Mar 1, 2026, 9:30:12 AM",Sunday hills,Ride,,3600,30,activities/1.fit.gz,3600,3500,30000\n'
)
OLD_STRAVA = (
    b"id,date,name,type,description,elapsed_time,distance,commute,gear,filename\n"
    b"1,2026-03-01 09:30:12,Sunday hills,Ride,,3600,30000,false,,activities/1.fit.gz\n"
)


def garmin(clock_time):
    return (
        "Activity Type,Date,Favorite,Title,Distance,Calories,Time,Avg HR,Training Stress Score®\n"
        f"Cycling,2026-03-01 {clock_time},false,Away,30.00,700,01:00:00,140,70.0\n"
    ).encode()


def loads(rider):
    return [
        (a.sport, round(a.load), a.load_source) for a in rider.athlete.activities.order_by("start")
    ]


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))), ids=str)
def test_a_file_a_copy_and_a_list_row_count_once_in_any_order(rider, order):
    files = [
        fit_writer.ride(START, power=250),
        xml_writers.gpx(START, seconds=3600, power=None),
        STRAVA,
    ]
    rider.upload(*(files[n] for n in order))
    assert loads(rider) == [("cycling", 100, "power")]
    assert rider.athlete.activities.get().recordings.count() == 3


def test_a_strava_archive_names_its_rides_and_adds_nothing_twice(rider):
    archive = zipped(
        {"activities.csv": STRAVA, "activities/1.fit.gz": gzip.compress(fit_writer.ride(START))}
    )
    rider.upload(archive)
    assert rider.athlete.activities.get().name == "Sunday hills"
    assert [(r.added, r.updated, r.skipped) for r in rider.upload(archive)] == [(0, 0, 1)] * 2


def test_the_old_and_new_strava_layouts_give_one_activity_with_one_distance(rider):
    rider.upload(OLD_STRAVA, STRAVA)
    assert rider.athlete.activities.get().distance_m == 30000


@pytest.mark.parametrize(
    ("clock_time", "count"), [("10:30:12", 1), ("04:30:12", 1), ("17:47:00", 2)]
)
def test_a_lists_clock_time_matches_even_if_the_athlete_was_abroad(rider, clock_time, count):
    rider.upload(garmin(clock_time), fit_writer.ride(START))
    assert rider.athlete.activities.count() == count
    assert rider.athlete.activities.filter(start=START).exists()


def test_a_hard_and_an_easy_ride_an_hour_apart_stay_two_and_add_up(rider):
    easy = fit_writer.ride(START + dt.timedelta(hours=2), power=125)
    rider.upload(fit_writer.ride(START, power=250), easy)
    assert loads(rider) == [("cycling", 100, "power"), ("cycling", 25, "power")]


def test_two_commutes_each_find_their_own_file(rider):
    row = {"date": "2026-03-01", "sport": "ride"}
    rider.upload(csv([row | {"minutes": 20, "name": "In"}, row | {"minutes": 21, "name": "Home"}]))
    rider.upload(
        fit_writer.ride(START + dt.timedelta(hours=8), seconds=1260),
        fit_writer.ride(START, seconds=1200),
    )
    assert [a.name for a in rider.athlete.activities.order_by("start")] == ["In", "Home"]


def test_the_athlete_can_choose_split_and_merge_and_an_import_does_not_undo_it(rider):
    files = fit_writer.ride(START, power=250), garmin("10:30:12")
    rider.upload(*files)
    row = Recording.objects.get(source="garmin")

    ride = manual.choose_recording(rider.athlete, row.pk, rider.origin)
    rider.upload(*files)
    assert loads(rider) == [("cycling", 70, "reported")]
    other = manual.split_recording(rider.athlete, row.pk, rider.origin)
    rider.upload(*files)
    assert sorted(load for _, load, _ in loads(rider)) == [70, 100]
    manual.merge_activities(rider.athlete, ride.pk, other.pk, rider.origin)
    assert loads(rider) == [("cycling", 100, "power")]


def test_a_threshold_rescores_only_what_it_bears_on_and_no_past_entry(rider):
    rider.upload(*(fit_writer.ride(NOW - dt.timedelta(n), power=250) for n in (20, 5)))
    rider.upload(fit_writer.ride(NOW - dt.timedelta(4), sport="running", power=300))
    set_threshold(rider.athlete, Measure.FTP, 250, rider.day(-30), rider.origin)
    rider.run()
    before, run = rider.log(), loads(rider)[-1]

    set_threshold(rider.athlete, Measure.FTP, 500, rider.day(-10), rider.origin)
    rider.work()
    assert loads(rider) == [("cycling", 100, "power"), ("cycling", 25, "power"), run]
    assert run[2] == "heart_rate"
    assert [entry.summary for entry in rider.log("activity")] == [
        "Scored 1 of your activities again."
    ]
    assert rider.log()[: len(before)] == before


@pytest.mark.skipif(not REAL_FILES.exists(), reason="the real device files are not here")
@pytest.mark.parametrize("step", [1, -1])
def test_the_real_files_make_one_activity_for_each_that_was_done(rider, step):
    files = json.loads((REAL_FILES / "manifest.json").read_text())["files"]
    sessions = [
        s
        for f in files
        for s in f["expected"]["sessions"]
        if s["start"] and s["sport"] != "transition"
    ]
    rider.upload(*[(REAL_FILES / file["name"]).read_bytes() for file in files][::step])
    assert Recording.objects.count() == len(sessions)
    # A run on two watches, a ride as FIT and GPX, and a triathlon's bike leg on a head unit.
    assert rider.athlete.activities.count() == len(sessions) - 3
