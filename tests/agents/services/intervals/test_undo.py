"""Undoing an import of what intervals.icu has sent as well."""

from agents.account import service_data
from agents.imports.lifecycle import undo_import
from agents.services.catalogue import INTEGRATIONS
from tests.agents.account.scenes import exported
from tests.agents.services.intervals.days import at, exchange, the_plan
from tests.rider import csv


def test_undoing_an_import_keeps_what_intervals_icu_also_sent(rider, icu):
    icu.add_activity(at(rider), moving_time=3600, icu_training_load=50)
    icu.wellness = [{"id": str(rider.day()), "hrv": 61}]
    exchange(rider)
    archive = exported(rider)
    service_data.erase(rider.athlete, INTEGRATIONS["intervals"], rider.origin)
    rider.upload(archive)
    assert rider.athlete.imports.get().recordings.exists()
    exchange(rider)
    undo_import(rider.athlete, rider.athlete.imports.get().pk, rider.origin)
    assert rider.athlete.activities.get().load == 50
    assert rider.athlete.wellness.get().values == {"hrv": 61}


def test_undoing_an_import_keeps_a_workout_that_is_also_planned_there(rider):
    rider.upload(csv([{"date": rider.day(n), "workout": "tempo", "minutes": 60} for n in (1, 2)]))
    workout = rider.athlete.workouts.earliest("date")
    rider.athlete.remote_workouts.create(workout=workout, is_ours=False, remote_id="7")
    undo_import(rider.athlete, rider.athlete.imports.get().pk, rider.origin)
    assert the_plan(rider) == [(1, "tempo", 60)]
