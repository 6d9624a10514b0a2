import datetime as dt

import pytest

from tests.training.readers.wearable_exports import START, apple_statistic, apple_workout
from tests.training.readers.xml_reading import read
from tests.xml_writers import apple_file
from training.readers.records import ActivityRecord
from training.readers.xml import text

PULSE = apple_statistic("HeartRate", "count/min", average=148, maximum=166)
DISTANCE = apple_statistic("DistanceWalkingRunning", "km", sum=8.1)
RUN = ActivityRecord(
    "running", START, moving_s=2700, elapsed_s=2700, distance_m=8100, average_hr=148
)


def workouts(*elements):
    return read(apple_file(*elements)).activities


def part(*statistics):
    return f'<WorkoutActivity uuid="A" duration="5">{"".join(statistics)}</WorkoutActivity>'


def test_a_workout_is_an_activity():
    route = '<WorkoutRoute sourceName="Watch"><FileReference path="/a.gpx"/></WorkoutRoute>'
    event = '<WorkoutEvent type="HKWorkoutEventTypeLap" duration="5" durationUnit="min"/>'
    assert workouts(apple_workout(inside=event + PULSE + DISTANCE + route)) == [RUN]


def test_its_intervals_count_only_where_it_has_no_totals():
    lap = part(apple_statistic("DistanceWalkingRunning", "m", sum=4050), PULSE)
    empty = '<WorkoutActivity uuid="B"/>'
    assert workouts(apple_workout(inside=lap + empty + DISTANCE + PULSE)) == [RUN]
    assert workouts(apple_workout(inside=lap + lap)) == [RUN]


@pytest.mark.parametrize("unit, metres", [("km", 5000), ("mi", 8046.7), ("yd", 4.6), ("ly", None)])
def test_an_older_export_has_the_distance_on_the_workout(unit, metres):
    [run] = workouts(apple_workout(more=f'totalDistance="5" totalDistanceUnit="{unit}"'))
    assert run.distance_m == metres


def test_only_a_bicycles_power_is_taken():
    power = apple_statistic("RunningPower", "W", average=300)
    assert workouts(apple_workout(inside=power))[0].average_power is None
    ride = apple_workout(kind="Cycling", inside=power.replace("Running", "Cycling"))
    assert workouts(ride)[0].average_power == 300


@pytest.mark.parametrize(
    "kind, sport",
    [
        *(("TraditionalStrengthTraining", "strength"), ("CrossCountrySkiing", "skiing")),
        *(("DownhillSkiing", "downhill"), ("SwimBikeRun", "multisport"), ("Other", "other")),
    ],
)
def test_sports(kind, sport):
    assert workouts(apple_workout(kind=kind))[0].sport == sport


def test_a_run_that_the_watch_and_an_app_both_saved_is_one():
    app = apple_workout(START + dt.timedelta(seconds=20), "Other", 44, DISTANCE)
    fragment = apple_workout(START + dt.timedelta(minutes=30), minutes=5)
    again = apple_workout(START + dt.timedelta(minutes=46))
    first, second = workouts(again, app, apple_workout(inside=PULSE), fragment)[::-1]
    assert (first, second.start) == (RUN, START + dt.timedelta(minutes=46))


def test_a_workout_may_lie_across_the_pieces_that_are_read(monkeypatch):
    monkeypatch.setattr(text, "HEAD_BYTES", 2000)
    monkeypatch.setattr(text, "CHUNK_BYTES", 37)
    days = [START + dt.timedelta(n) for n in range(20)]
    found = workouts(*(apple_workout(day, inside=PULSE + DISTANCE) for day in days))
    assert [(each.start, each.distance_m) for each in found] == [(day, 8100) for day in days]


def test_an_impossible_workout_is_counted_and_left_out():
    contents = read(
        apple_file('<Workout duration="30"/>', apple_workout(minutes=0), apple_workout())
    )
    assert (len(contents.activities), contents.skipped) == (1, 2)
