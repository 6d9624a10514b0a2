"""A day with steps that a person wrote."""

from dataclasses import replace

import pytest

from agents.planning import workouts
from agents.planning.workouts import Details
from agents.readiness.rules.caps import Cap, capped
from agents.readiness.rules.policy import Policy
from tests.written import FIVE_BY_FOUR, efforts
from training.library import text
from training.library.steps import duration
from training.metrics.thresholds import Thresholds
from training.metrics.workouts import Prescription
from training.prescribing import as_written, at_thresholds


def written(words=FIVE_BY_FOUR, name="Five by four"):
    return as_written(text.read(words, "cycling", Thresholds(ftp=250)).session, name)


def test_it_keeps_its_steps_through_the_log_and_at_any_length():
    workout = Prescription(**written().as_json())
    assert (workout, workout.kind, efforts(workout)) == (written(), "vo2max", [(240, 1.15)] * 5)
    assert efforts(replace(workout, minutes=45)) == [(240, 1.15)] * 3
    assert efforts(replace(workout, minutes=80)) == [(240, 1.15)] * 5
    for minutes in (20, 45, 80):
        assert duration(replace(workout, minutes=minutes).session.steps) == 60 * minutes


@pytest.mark.parametrize("zone", [2, 3])
def test_the_way_back_keeps_its_shape_below_the_ceiling(zone):
    eased, _ = capped(written(), [Cap("comeback", 0.6, zone, ())], Policy())
    assert (eased.name, eased.zone) == ("Five by four, eased", zone)
    assert max(step.high for step in eased.session.steps) <= (0.75, 0.9)[zone - 2]
    assert eased.load <= 0.6 * written().load


def test_watts_are_another_workout_for_another_rider():
    steady = written("- 60m 170w")
    weaker = at_thresholds(steady, Thresholds(ftp=170))
    assert (steady.kind, weaker.kind, round(weaker.load)) == ("endurance", "threshold", 100)


def test_a_call_eases_it_and_an_undo_brings_it_back(rider):
    workout = workouts.add_workout(rider.athlete, Details(rider.day(0), written()), rider.origin)
    rider.use_mode("auto")
    rider.slept_badly()
    rider.run()
    workout.refresh_from_db()
    assert workout.current.session.load < written().load == workout.original.load

    rider.answer(rider.athlete.changes.get(), "undo")
    workout.refresh_from_db()
    assert (workout.current, workout.current.session) == (written(), written().session)
