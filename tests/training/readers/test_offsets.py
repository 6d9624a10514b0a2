"""The local clock, from each source that gives it."""

import datetime as dt
import io

import pytest

from tests import fit_writer, xml_writers
from tests.training.readers.exports import read
from tests.training.readers.wearable_exports import (
    START,
    apple_workout,
    google_exercises,
    polar_session,
)
from training.readers.fit import read_fit
from training.readers.xml import read_xml

WEST = dt.timezone(dt.timedelta(hours=-8))


def offset_in(data, reader=read):
    [activity] = reader(data).activities
    return activity.utc_offset_minutes


def in_xml(data):
    return [each.utc_offset_minutes for each in read_xml(io.BytesIO(data)).activities]


@pytest.mark.parametrize(
    ("hours", "minutes"),
    [
        *[(-8, -480), (5.75, 345), (14, 840), (-12, -720), (0, 0), (2.001, 120)],
        *[(None, None), (14.25, None), (-13, None), (2.1, None), (24 * 365, None)],
    ],
)
def test_a_fit_files_offset_must_be_that_of_a_time_zone(hours, minutes):
    assert offset_in(fit_writer.ride(START, seconds=60, hours_ahead=hours), read_fit) == minutes


@pytest.mark.parametrize("local", [0, 3600, None])
def test_a_local_time_in_1989_is_none(local):
    writer = fit_writer.FitWriter().records(START, range(60), power=200)
    assert offset_in(writer.activity(START, local).finish(), read_fit) is None


@pytest.mark.parametrize("write", [xml_writers.tcx, xml_writers.gpx])
def test_xml_times_tell_unless_they_are_in_utc(write):
    assert in_xml(write(START.astimezone(WEST))) == [-480]
    assert in_xml(write(START)) == [None]


@pytest.mark.parametrize(
    ("zone", "minutes"), [("Asia/Tokyo", 540), ("", None), ("Asia", None), ("../x", None)]
)
def test_apple_has_the_workouts_zone_and_not_that_of_the_export(zone, minutes):
    entry = f'<MetadataEntry key="HKTimeZone" value="{zone}"/>'
    later = apple_workout(START + dt.timedelta(1))
    night = f"<Record>{entry}</Record>"
    assert in_xml(xml_writers.apple_file(apple_workout(inside=entry), night, later)) == [
        minutes,
        None,
    ]


def test_polar_and_google_state_it():
    assert offset_in(polar_session(HEART_RATE=140)) == 60
    assert offset_in(google_exercises()) == 60


@pytest.mark.parametrize(("sport", "minutes"), [("cycling", -480), ("virtual_ride", None)])
def test_garmins_archive_has_both_times(sport, minutes):
    utc = int(START.timestamp()) * 1000
    entry = {"activityId": 1, "activityType": sport, "duration": 3_600_000}
    entry |= {"startTimeGmt": utc, "startTimeLocal": float(utc - 8 * 3_600_000)}
    assert offset_in({"summarizedActivitiesExport": [entry]}) == minutes


@pytest.mark.parametrize(("local", "minutes"), [("2022-05-29T17:53:35", 120), ("2022-05-29", None)])
def test_intervals_has_both_times(local, minutes):
    row = f"{local},Ride,3600,2022-05-29T15:53:35Z"
    assert offset_in(f"start_date_local,type,moving_time,start_date\n{row}\n") == minutes
