"""Every hard ride of the library, on a road, against rides that were something else."""

import numpy as np
import pytest

from tests.untidy import LTHR, as_written, on_the_road, pulse_for, steady
from training.library import TEMPLATES
from training.library.effort import Profile
from training.metrics.workouts import KINDS, intensity_of
from training.pairing.intervals import Work, work_in
from training.prescribing import prescribe
from training.sports import get_sport

HARD = [
    prescribe(each, each.min_minutes + 15)
    for each in TEMPLATES.values()
    if each.sport == "cycling" and KINDS[each.kind].hard
]
SEEDS = range(10)


def profile(effort, sensor):
    if sensor == "heart_rate":
        efforts, hearts = get_sport("cycling").heart_response
        effort = np.interp(pulse_for(effort) / LTHR, hearts, efforts)
    return Profile.of(sensor, effort, "cycling")


def found(sensor, ridden):
    return [
        (workout.template, work_in(profile(on_the_road(ridden(workout), seed), sensor), workout))
        for workout in HARD
        for seed in SEEDS
    ]


def share(results, *kinds):
    told = [work for _, work in results if work is not None]
    return sum(work in kinds for work in told) / len(told)


@pytest.mark.parametrize("sensor", ["power", "heart_rate"])
def test_intervals_that_were_ridden_are_found(sensor):
    results = found(sensor, as_written)
    assert {key for key, work in results if work == Work.ABSENT} == set()
    assert share(results, Work.AS_WRITTEN) >= 0.8


def test_intervals_that_fell_a_tenth_short_are_still_an_attempt():
    results = found("power", lambda workout: as_written(workout, 0.9))
    assert share(results, Work.ATTEMPTED, Work.AS_WRITTEN) >= 0.95


@pytest.mark.parametrize("sensor", ["power", "heart_rate"])
def test_an_endurance_ride_is_never_taken_for_them(sensor):
    results = found(sensor, lambda workout: steady(workout.minutes, 0.66))
    assert {key for key, work in results if work == Work.AS_WRITTEN} == set()
    assert share(results, Work.ATTEMPTED) <= 0.05


@pytest.mark.parametrize("sensor", ["power", "heart_rate"])
def test_nor_is_a_steady_ride_of_the_same_load_taken_for_threshold_work(sensor):
    results = found(sensor, lambda w: steady(w.minutes, min(0.8, intensity_of(w.load, w.minutes))))
    above_tempo = [each for each in results if TEMPLATES[each[0]].kind in ("threshold", "vo2max")]
    assert share(above_tempo, Work.ATTEMPTED, Work.AS_WRITTEN) <= 0.1
