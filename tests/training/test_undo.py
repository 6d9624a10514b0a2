import datetime as dt
import itertools

import pytest

from agents.actions import workouts
from agents.actions.importing.lifecycle import undo_import
from agents.management import documents
from athletes.doors import Refused
from tests import fit_writer
from tests.rider import NOW, csv, now_is
from training import undo


def undo_number(rider, index):
    undo_import(rider.athlete, rider.athlete.imports.order_by("pk")[index].pk, rider.origin)


def everything(rider):
    subjects = (documents.activities, documents.wellness_days, documents.fitness, documents.planned)
    return [subject(rider.athlete, rider.day()) for subject in subjects]


def files(rider, number):
    return [
        csv(
            [
                {"date": rider.day(-n), "sport": "ride", "minutes": 60, "load": number}
                for n in (1, 1 + number)
            ]
        ),
        csv(
            [
                {
                    "date": rider.day(-n),
                    "hrv": number,
                    f"{'readiness' if number > 50 else 'resting_hr'}": 50,
                }
                for n in (0, number)
            ]
        ),
        csv([{"date": rider.day(n), "workout": "tempo", "minutes": number} for n in (1, number)]),
    ]


@pytest.mark.both_databases
def test_undo_puts_everything_back_and_the_files_can_be_imported_again(rider):
    rider.upload(*files(rider, 40))
    before = everything(rider)
    second = [*files(rider, 60), fit_writer.ride(NOW - dt.timedelta(1))]
    rider.upload(*second)
    after = everything(rider)
    assert all(old != new for old, new in zip(before, after, strict=True))

    undo_number(rider, 1)
    assert everything(rider) == before
    assert rider.log("import")[-1].summary.startswith("Undid the import of 1 activity, 2 days")
    with pytest.raises(Refused, match="already been undone"):
        undo_number(rider, 1)
    rider.upload(*second)
    assert everything(rider) == after


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))), ids=str)
def test_undoing_every_import_in_any_order_leaves_nothing(rider, order):
    for number in (40, 60, 70):
        rider.upload(*files(rider, number))
    for index in order:
        undo_number(rider, index)
    assert everything(rider) == [[], [], [], []]


def test_undoing_an_earlier_import_keeps_what_a_later_one_brought(rider):
    for number in (40, 60):
        rider.upload(*files(rider, number))
    undo_number(rider, 0)
    activities, wellness, _, plan = everything(rider)
    assert [row["load"] for row in activities] == [60, 60]
    assert (wellness[-1]["hrv"], wellness[-1]["resting_hr"], wellness[-1]["readiness"]) == (
        60,
        None,
        50,
    )
    assert [row["minutes"] for row in plan] == [60, 60]


def test_a_workout_edited_since_is_kept(rider):
    rider.upload(csv([{"date": rider.day(1), "workout": "tempo", "minutes": 60}]))
    workout = rider.athlete.workouts.get()
    longer = workouts.Details(workout.date, workouts.Prescription("tempo", 90))
    workouts.edit_workout(rider.athlete, workout.pk, longer, rider.origin, revision=1)
    undo_number(rider, 0)
    assert (now_is(workout), workout.cancelled) == (("tempo", 90), False)


def test_a_large_undo_leaves_its_rescoring_to_a_job(rider, monkeypatch):
    monkeypatch.setattr(undo, "RESCORE_SLICE", 1)
    rider.upload(csv([{"date": rider.day(-n), "minutes": 60, "load": 10} for n in (1, 2, 3)]))
    rider.upload(*(fit_writer.ride(NOW - dt.timedelta(n)) for n in (1, 2, 3)))
    undo_number(rider, 1)
    rider.work()
    assert [row["load"] for row in everything(rider)[0]] == [10, 10, 10]
