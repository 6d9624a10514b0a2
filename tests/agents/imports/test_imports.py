import datetime as dt

import pytest

from agents.planning import workouts
from athletes.models import Measure
from athletes.thresholds import set_threshold
from tests import fit_writer
from tests.rider import NOW, csv, now_is
from training.metrics.packing import unpack
from training.models import Recording

YESTERDAY = NOW - dt.timedelta(1)


def counts(report):
    return report.added, report.updated, report.skipped


def test_a_ride_is_scored_and_dated_by_the_athletes_own_day(rider):
    (report,) = rider.upload(
        fit_writer.ride(dt.datetime(2026, 3, 1, 23, 30, tzinfo=dt.UTC), power=250)
    )
    ride = rider.athlete.activities.get()
    assert (counts(report), ride.date, ride.load_source) == (
        (1, 0, 0),
        dt.date(2026, 3, 2),
        "power",
    )
    assert ride.load == pytest.approx(100, abs=0.1)
    assert len(unpack(Recording.objects.get().streams).power) == 3600


def test_good_files_land_beside_bad_ones_in_one_entry(rider):
    reports = rider.upload(b"", fit_writer.ride(YESTERDAY, seconds=60), b"\x89PNG\r\n\x1a\n\0\0")
    assert [bool(report.error) for report in reports] == [True, False, True]
    (entry,) = rider.log("import")
    assert entry.summary == "Imported 1 activity from 3 files. 2 files could not be used."


def test_importing_twice_adds_nothing(rider):
    commute = {"date": rider.day(-3), "sport": "ride", "minutes": 20}
    files = [
        fit_writer.ride(YESTERDAY, seconds=60),
        csv([commute, commute]),
        csv([{"date": rider.day(), "hrv": 60}]),
        csv([{"date": rider.day(), "workout": "tempo", "minutes": 60}]),
    ]
    assert [counts(r) for r in rider.upload(*files)] == [(1, 0, 0), (2, 0, 0), (1, 0, 0), (1, 0, 0)]
    assert [counts(r) for r in rider.upload(*files)] == [(0, 0, 1), (0, 0, 2), (0, 0, 1), (0, 0, 1)]


def test_one_ride_from_two_devices_and_a_list_counts_once_and_the_richest_speaks(rider):
    row = {"date": rider.day(-1), "sport": "ride", "name": "Hills", "minutes": 58, "load": 99}
    watch = fit_writer.ride(YESTERDAY + dt.timedelta(seconds=20), power=None)
    rider.upload(csv([row]), watch, fit_writer.ride(YESTERDAY))
    ride = rider.athlete.activities.get()
    assert (ride.name, ride.load_source, ride.recordings.count()) == ("Hills", "power", 3)


def test_a_corrected_row_updates_its_activity_and_a_blank_wipes_nothing(rider):
    rider.upload(csv([{"date": rider.day(-1), "minutes": 60, "load": 50}]))
    (report,) = rider.upload(csv([{"date": rider.day(-1), "load": 80}]))
    ride = rider.athlete.activities.get()
    assert (counts(report), ride.load, ride.moving_s) == ((0, 1, 0), 80, 3600)


def test_a_partial_wellness_file_keeps_the_other_values(rider):
    rider.upload(
        csv([{"date": rider.day(), "hrv": 60}]), csv([{"date": rider.day(), "sleep_hours": 7}])
    )
    assert rider.athlete.wellness.get().values == {"hrv": 60, "sleep_hours": 7}


def test_wellness_is_refused_without_consent(rider):
    rider.consent("biometrics", False)
    (report,) = rider.upload(csv([{"date": rider.day(), "hrv": 60}]))
    assert "consent" in report.error
    assert not rider.athlete.wellness.exists()


def test_activities_in_the_future_are_left_out_with_a_warning(rider):
    (report,) = rider.upload(csv([{"date": rider.day(n), "load": 50} for n in (-1, 30)]))
    assert counts(report) == (1, 0, 1)
    assert "future" in report.warnings[0]


def test_importing_the_plan_again_keeps_the_coachs_change(rider):
    plan = csv([{"date": rider.day(), "workout": "vo2max", "minutes": 75}])
    rider.upload(plan)
    rider.slept_badly()
    rider.run()
    rider.answer(rider.athlete.changes.get(), "approve")
    rider.upload(plan)
    assert now_is(rider.athlete.workouts.get()) == ("recovery", 45)


def test_a_changed_plan_row_replaces_only_its_own_workout_and_the_log_says_which(rider):
    by_hand = rider.plan("endurance", 30)
    day = {"date": rider.day(), "minutes": 60}
    rider.upload(csv([day | {"workout": "strength"}, day | {"workout": "tempo"}]))
    (report,) = rider.upload(csv([day | {"workout": "threshold"}]))
    assert counts(report) == (0, 1, 0)
    assert [w.kind for w in rider.athlete.workouts.order_by("pk")] == [
        by_hand.kind,
        "strength",
        "threshold",
    ]
    assert "Tempo · 60 min on Tue 3 March became Threshold" in rider.log("import")[-1].text()


def test_each_ride_is_scored_with_the_ftp_of_its_day(rider):
    rider.upload(*(fit_writer.ride(NOW - dt.timedelta(n), power=200) for n in (20, 5)))
    for offset, ftp in [(-30, 200), (-10, 400)]:
        set_threshold(rider.athlete, Measure.FTP, ftp, rider.day(offset), rider.origin)
    rider.work()
    loads = rider.athlete.activities.order_by("date").values_list("load", flat=True)
    assert list(loads) == pytest.approx([100, 25], abs=0.1)


def test_importing_the_plan_again_keeps_what_the_athlete_did_to_it(rider):
    plan = csv([{"date": rider.day(n), "workout": "tempo", "minutes": 60} for n in (1, 2)])
    rider.upload(plan)
    moved, cancelled = rider.athlete.workouts.order_by("date")
    later = workouts.Details(rider.day(5), moved.current)
    workouts.edit_workout(rider.athlete, moved.pk, later, rider.origin, revision=1)
    workouts.cancel_workout(rider.athlete, cancelled.pk, rider.origin)
    assert counts(rider.upload(plan)[0]) == (0, 0, 2)


def test_renaming_a_timed_row_does_not_count_it_twice(rider):
    row = {"date": rider.day(-1), "time": "08:00", "minutes": 60}
    rider.upload(csv([row | {"name": "Ride"}]), csv([row | {"name": "Hills"}]))
    assert rider.athlete.activities.get().name == "Hills"
