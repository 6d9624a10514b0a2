"""Whole archives of Fitbit, Polar and Apple Health, and the shared cases."""

import datetime as dt
import itertools

import pytest

from tests import fit_writer
from tests.agents.imports.archives import zipped
from tests.paths import SHARED
from tests.rider import csv
from tests.training.readers import wearable_exports as made
from tests.training.readers.wearable_exports import START, as_json
from tests.xml_writers import apple_file

CASES = SHARED / "cases"
RIDE = {
    "fit": fit_writer.ride(START + dt.timedelta(seconds=40), seconds=1500),
    "apple": apple_file(made.apple_workout(kind="Cycling", minutes=26)),
    "fitbit": as_json([made.fitbit_exercise(name="Sport", minutes=28)]),
    "polar": as_json(made.polar_session(sport="83", seconds=1560, HEART_RATE=140)),
}


def stored(rider):
    return {(str(day.date), day.source): day.values for day in rider.athlete.wellness.all()}


def test_a_takeout_gives_each_night_and_exercise_once(rider, owner):
    files = {
        "Global Export Data/exercise-0.json": as_json([made.fitbit_exercise()]),
        "Global Export Data/sleep-2026-03-01.json": as_json([made.fitbit_sleep("2026-03-01", 450)]),
        "Global Export Data/resting_heart_rate-2026-03-01.json": as_json(
            [made.fitbit_resting("03/01/26", 53.0)]
        ),
        "Global Export Data/steps-2026-03-01.json": b'[{"dateTime": "03/01/26", "value": "9"}]',
        "Health Fitness Data_GoogleData/UserExercises_2026-01-01.csv": made.google_exercises(
            START + dt.timedelta(seconds=1)
        ).encode(),
        "Heart Rate Variability/Daily Heart Rate Variability Summary - 2026-03-01.csv": (
            b"timestamp,rmssd,nremhr,entropy\n2026-03-01T00:00:00,44.1,57.2,2.8\n"
        ),
        "Mindfulness/Mindfulness Goals.csv": b"date,minutes\n2026-03-01,10\n",
    }
    archive = zipped({f"Takeout/Fitbit/{name}": data for name, data in files.items()})
    for _ in range(2):
        assert not any(report.error for report in rider.upload(archive))
    night = {"hrv": 44.1, "resting_hr": 53, "sleep_hours": 7.5}
    assert stored(rider) == {("2026-03-01", "fitbit"): night}
    run = rider.athlete.activities.get()
    assert (run.date, run.moving_s, run.distance_m) == (dt.date(2026, 3, 2), 2640, 8100)
    assert run.load > 0
    assert "Fitbit export" in owner.get("/fitness/").text


def test_a_polar_archive_gives_nights_and_a_scored_session(rider):
    recovery = {"meanNightlyRecoveryRri": 1200, "meanNightlyRecoveryRmssd": 61}
    sleep = {"evaluation": {"asleepDuration": "PT7H30M"}}
    session = made.polar_session(sport="2", seconds=1800, LEFT_CRANK_CURRENT_POWER=125)
    files = {
        "nightly_recovery_1.json": [{"night": "2026-03-01", **recovery}],
        "sleep_result_1.json": [{"night": "2026-03-01", **sleep}],
        "sleep_score_1.json": [{"night": "2026-03-01", "sleepScoreResult": {"sleepScore": 80}}],
        "training-session_1.json": session,
    }
    archive = zipped({name: as_json(document) for name, document in files.items()})
    for _ in range(2):
        assert not any(report.error for report in rider.upload(archive))
    night = {"hrv": 61, "resting_hr": 50, "sleep_hours": 7.5}
    assert stored(rider) == {("2026-03-01", "polar"): night}
    ride = rider.athlete.activities.get()
    assert (round(ride.load), ride.load_source) == (50, "power")


@pytest.mark.parametrize("first, second", list(itertools.permutations(RIDE, 2)))
def test_a_ride_that_comes_from_two_places_counts_once(rider, first, second):
    for source in (first, second):
        rider.upload(RIDE[source])
    ride = rider.athlete.activities.get()
    assert ride.recordings.count() == 2
    assert (ride.load_source == "power") == ("fit" in (first, second))


def test_a_good_score_out_of_ten_does_not_ease_the_day(rider):
    rider.upload(csv([{"date": rider.day(), "readiness": 8}]))
    assert rider.athlete.wellness.get().values == {"readiness": 80}
    assert rider.decision().verdict == "GO"


@pytest.mark.skipif(not CASES.exists(), reason="the shared cases are not here")
def test_the_shared_cases(rider):
    rider.clock.shift(dt.timedelta(30))
    names = ["elite-hrv.csv", "hrv4training-decimal-commas.csv", "fitbit-hrv.csv"]
    names += ["polar-nightly-recovery.json", "apple-workout.xml"]
    reports = rider.upload(*((CASES / name).read_bytes() for name in names))
    assert [(each.added, each.warnings) for each in reports] == [(n, []) for n in (2, 2, 2, 1, 1)]
    heart = {key: (day["hrv"], day.get("resting_hr")) for key, day in stored(rider).items()}
    assert heart == {
        ("2026-03-01", "elite_hrv"): (50, 49),
        ("2026-03-02", "elite_hrv"): (33, 55),
        ("2026-03-14", "hrv4training"): (80, 48),
        ("2026-03-15", "hrv4training"): (70, 50),
        ("2026-03-01", "fitbit"): (44.1, None),
        ("2026-03-02", "fitbit"): (39.5, None),
        ("2026-03-01", "polar"): (61, 50),
    }
    run = rider.athlete.activities.get()
    assert (run.sport, run.moving_s, run.distance_m) == ("running", 2700, 8100)
