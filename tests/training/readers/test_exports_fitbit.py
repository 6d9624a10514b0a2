import datetime as dt

import pytest

from tests.training.readers.exports import read, values_by_day
from tests.training.readers.wearable_exports import (
    START,
    fitbit_exercise,
    fitbit_resting,
    fitbit_sleep,
    google_exercises,
)
from training.readers.records import ActivityRecord, UnrecognisedFile


@pytest.mark.parametrize(
    "file, values",
    [
        ("timestamp,rmssd,nremhr,entropy\n2026-03-01T00:00:00,44.1,53.2,2.8\n", {"hrv": 44.1}),
        (
            "timestamp,average heart rate variability milliseconds,non rem heart rate beats per "
            "minute,entropy,deep sleep root mean square of successive differences milliseconds\n"
            "2026-03-01T00:00:00Z,44.1,53,2.8,39\n",
            {"hrv": 44.1},
        ),
        (
            "timestamp,beats per minute,data source\n2026-03-01T00:00:00Z,53.012,Fitbit App\n"
            "2026-03-02T00:00:00Z,0.0,Fitbit App\n",
            {"resting_hr": 53},
        ),
        ([fitbit_resting("03/01/26", 53.012), fitbit_resting("03/02/26", 0.0)], {"resting_hr": 53}),
        ("date,readiness_score_value,readiness_state\n2026-03-01,9,LOW\n", {"readiness": 9}),
        ("timestamp,score,type,readiness level\n2026-03-01,71,HIGH,HIGH\n", {"readiness": 71}),
    ],
)
def test_daily_values(file, values):
    contents = read(file)
    assert (contents.source, values_by_day(contents)) == ("fitbit", {"2026-03-01": values})
    assert (contents.warnings, contents.skipped) == ([], 0)


@pytest.mark.parametrize(
    "file",
    [
        "timestamp,rmssd,coverage,low_frequency,high_frequency\n2026-03-01T01:05:00,38,0.9,5,3\n",
        "timestamp,beats per minute\n2026-03-01T00:00:00Z,90\n2026-03-01T00:00:05Z,91\n",
        "timestamp,beats per minute\n2026-03-01T17:00:00Z,140\n",
        [{"dateTime": "03/01/26 00:00:05", "value": {"bpm": 90, "confidence": 2}}],
        [{"dateTime": "03/01/26 00:00:00", "value": "1234"}],
        [fitbit_resting("03/02/26", 0.0)],
    ],
)
def test_the_readings_of_a_moment_are_not_taken_for_the_days(file):
    with pytest.raises(UnrecognisedFile):
        read(file)


def test_a_night_is_the_main_sleep_and_never_a_nap():
    logs = [
        fitbit_sleep("2026-03-01", 450),
        fitbit_sleep("2026-03-01", 200, "18:00", mainSleep=False),
        fitbit_sleep("2026-03-02", 70, "15:00"),
        fitbit_sleep("2026-03-03", 150, "05:00"),
    ]
    assert values_by_day(read(logs)) == {
        "2026-03-01": {"sleep_hours": 7.5},
        "2026-03-03": {"sleep_hours": 2.5},
    }


def test_googles_nights_end_on_the_athletes_clock_and_follow_the_later_algorithm():
    contents = read(
        "sleep_id,minutes_asleep,end_utc_offset,sleep_end,algorithm_version\n"
        "1,480,+09:00,2026-02-28T22:00:00Z,sleep_session_v1\n"
        "2,450,+09:00,2026-02-28T22:05:00Z,sleep_session_v2\n"
        "3,420,-08:00,2026-03-02 15:00:00+0000,sleep_session_v1\n"
        "4,60,-08:00,2026-03-04 00:30:00+0000,sleep_session_v2\n"
    )
    assert values_by_day(contents) == {
        "2026-03-01": {"sleep_hours": 7.5},
        "2026-03-02": {"sleep_hours": 7},
    }


def test_an_exercise_starts_in_utc_with_the_month_first_and_names_its_unit():
    later = START + dt.timedelta(1)
    logs = [
        fitbit_exercise(distance=5, distanceUnit="Mile"),
        fitbit_exercise(later, "Outdoor Bike", distance=20.5, distanceUnit="Kilometer"),
    ]
    figures = {"moving_s": 2640, "elapsed_s": 2700, "average_hr": 150}
    assert read(logs).activities == [
        ActivityRecord("running", START, distance_m=8046.7, **figures),
        ActivityRecord("cycling", later, distance_m=20_500, **figures),
    ]


def test_googles_exercises_are_in_millimetres():
    assert read(google_exercises()).activities == [
        ActivityRecord(
            "running",
            START,
            moving_s=2700,
            elapsed_s=2700,
            distance_m=8100,
            average_hr=150,
            utc_offset_minutes=60,
        )
    ]


def test_a_run_that_the_tracker_and_an_app_both_logged_is_one():
    from_an_app = fitbit_exercise(
        START + dt.timedelta(minutes=1), minutes=43, distance=8, distanceUnit="Kilometer"
    )
    walk_home = fitbit_exercise(START + dt.timedelta(minutes=45), "Walk", 20)
    found = read([fitbit_exercise(), from_an_app, walk_home]).activities
    assert [(each.sport, each.elapsed_s, each.distance_m) for each in found] == [
        ("running", 2700, 8000),
        ("walking", 1200, None),
    ]
