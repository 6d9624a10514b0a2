"""Undoing an import of what intervals.icu has sent as well."""

from agents.actions import erasing
from agents.actions.importing.lifecycle import undo_import
from athletes.models import Service
from tests.privacy.scenes import exported
from tests.rider import csv
from tests.services.intervals_days import at, choose, exchange, poll
from tests.services.test_intervals_reading import the_plan


def test_undoing_an_import_keeps_what_intervals_icu_also_sent(rider, icu):
    icu.add_activity(at(rider), moving_time=3600, icu_training_load=50)
    icu.wellness = [{"id": str(rider.day()), "hrv": 61}]
    exchange(rider)
    archive = exported(rider)
    erasing.erase(rider.athlete, Service.INTERVALS, rider.origin)
    rider.upload(archive)
    assert rider.athlete.imports.get().recordings.exists()
    exchange(rider)
    undo_import(rider.athlete, rider.athlete.imports.get().pk, rider.origin)
    assert rider.athlete.activities.get().load == 50
    assert rider.athlete.wellness.get().values == {"hrv": 61}


def test_undoing_an_import_keeps_a_workout_that_is_also_planned_there(rider, icu):
    icu.add_event(rider.day(1), "Tempo", moving_time=3600)
    choose(rider, read_plan=True)
    theirs = rider.athlete.workouts.get().original
    row = {"date": rider.day(2), "workout": theirs.kind, "minutes": 60, "name": "Tempo"}
    rider.upload(csv([row | {"sport": theirs.sport}]))
    icu.add_event(rider.day(2), "Tempo", moving_time=3600)
    poll(rider)
    assert len(before := the_plan(rider)) == 2
    undo_import(rider.athlete, rider.athlete.imports.get().pk, rider.origin)
    assert the_plan(rider) == before
