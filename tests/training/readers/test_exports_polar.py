import datetime as dt
import json

import numpy as np
import pytest

from tests.training.readers.exports import read, values_by_day
from tests.training.readers.wearable_exports import (
    START,
    older_polar_exercise,
    older_polar_session,
    polar_session,
)
from training.readers.records import UnreadableFile, UnrecognisedFile


def test_a_nights_pulse_comes_from_the_time_between_beats():
    nights = [
        {"night": "2026-03-01", "meanNightlyRecoveryRri": 1200, "meanNightlyRecoveryRmssd": 61},
        {"night": "2026-03-02", "meanNightlyRecoveryRri": 1100, "meanBaselineRmssd": 58},
    ]
    assert values_by_day(read(nights)) == {
        "2026-03-01": {"hrv": 61, "resting_hr": 50},
        "2026-03-02": {"resting_hr": 54.5},
    }


@pytest.mark.parametrize("asleep", ["PT7H30M", "PT27000S", "PT7H29M59.5S", "PT450M"])
def test_sleep_is_the_time_asleep(asleep):
    changes = [{"offsetFromStart": "PT0S", "state": "NONREM2"}]
    night = {
        "night": "2026-03-01",
        "evaluation": {"sleepSpan": "PT8H", "asleepDuration": asleep},
        "sleepResult": {"hypnogram": {"sleepStateChanges": changes}},
    }
    assert values_by_day(read([night])) == {"2026-03-01": {"sleep_hours": 7.5}}


@pytest.mark.parametrize(
    "session",
    [
        polar_session(sport="38", HEART_RATE=140.0, SPEED=36.0, LEFT_CRANK_CURRENT_POWER=100),
        polar_session(
            sport="2",
            **{"HEART_RATE": 140, "SPEED": 36},
            **{"LEFT_CRANK_CURRENT_POWER": 90, "RIGHT_CRANK_CURRENT_POWER": 110},
        ),
        older_polar_session(
            older_polar_exercise(
                sport="ROAD_BIKING", heartRate=140, speed=36.0, leftPedalCrankBasedPower=100
            )
        ),
    ],
)
def test_a_session_has_its_samples_in_our_units(session):
    [ride] = read(session).activities
    assert (ride.sport, ride.start, ride.distance_m) == ("cycling", START, 1800)
    assert (ride.moving_s, ride.elapsed_s, ride.average_hr) == (600, 600, 148)
    assert ride.streams.time.tolist() == list(range(600))
    for name, value in {"heart_rate": 140, "speed": 10, "power": 200}.items():
        assert getattr(ride.streams, name) == pytest.approx(value)


def test_a_missing_sample_is_not_a_zero():
    session = polar_session(seconds=4, HEART_RATE=["NaN", 0, 140, 141], SPEED=[9, 9, "NaN", 9])
    streams = read(session | {"distanceMeters": "NaN"}).activities[0].streams
    assert np.isnan(streams.heart_rate).tolist() == [True, True, False, False]
    assert np.isnan(streams.speed).tolist() == [False, False, True, False]


def test_a_session_typed_into_flow_has_no_samples_and_perhaps_no_zone():
    session = polar_session(sport="15") | {"name": "Legs"}
    del session["exercises"], session["timezoneOffsetMinutes"]
    [typed] = read(session).activities
    assert (typed.sport, typed.name, typed.moving_s, typed.streams) == (
        "strength",
        "Legs",
        600,
        None,
    )
    assert (typed.start, typed.date, typed.time) == (None, dt.date(2026, 3, 2), dt.time(0, 30))


def test_a_triathlon_gives_its_legs():
    sports = ("OPEN_WATER_SWIMMING", "CYCLING", "TRAIL_RUNNING", "OTHER_INDOOR")
    starts = [START + dt.timedelta(minutes=12 * n) for n in range(4)]
    legs = read(older_polar_session(*map(older_polar_exercise, starts, sports))).activities
    assert [leg.sport for leg in legs] == ["swimming", "cycling", "running", "other"]
    assert [leg.start for leg in legs] == starts


@pytest.mark.parametrize("number, sport", [("7", "downhill"), (103, "swimming"), ("999", "other")])
def test_a_sport_is_known_by_its_number(number, sport):
    assert read(polar_session(sport=number)).activities[0].sport == sport


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_session_that_an_editor_saved_is_read(encoding):
    assert read(json.dumps(polar_session()).encode(encoding)).activities[0].start == START


def test_a_damaged_session_says_where():
    with pytest.raises(UnreadableFile, match="damaged in startTime"):
        read(polar_session() | {"startTime": "soon"})
    with pytest.raises(UnreadableFile, match="damaged in its JSON"):
        read(json.dumps(polar_session())[:-20])


def test_a_planned_session_and_a_days_steps_are_passed_over():
    target = {"exportVersion": "1.0", "startTime": "2026-03-01T18:00:00.000", "done": False}
    day = {"date": "2026-03-01", "summary": {"startTime": "00:00", "sleepDuration": "PT7H"}}
    for other in (target | {"exercises": [{"duration": "PT1H"}]}, day):
        with pytest.raises(UnrecognisedFile):
            read(other)
