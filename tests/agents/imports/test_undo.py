import datetime as dt
import itertools

import pytest

from agents.imports.lifecycle import undo_import
from agents.planning import workouts
from athletes.models import Measure
from athletes.thresholds import set_threshold
from athletes.transactions import Refused
from ops.management import documents
from tests import fit_writer
from tests.agents.account.scenes import exported
from tests.rider import NOW, Rider, csv, now_is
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


def test_what_is_left_of_an_activity_is_scored_again(rider, monkeypatch):
    monkeypatch.setattr(undo, "SLICE", 1)
    rider.upload(csv([{"date": rider.day(-n), "minutes": 60, "load": 10} for n in (1, 2, 3)]))
    rider.upload(*(fit_writer.ride(NOW - dt.timedelta(n)) for n in (1, 2, 3)))
    undo_number(rider, 1)
    assert [row["load"] for row in everything(rider)[0]] == [10, 10, 10]


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))), ids=str)
def test_what_several_imports_brought_stays_until_the_last_of_them_is_undone(rider, order):
    same = [*files(rider, 40), fit_writer.ride(NOW - dt.timedelta(3), seconds=60)]
    for _ in order:
        rider.upload(*same)
    brought = everything(rider)
    for index in order:
        assert everything(rider) == brought
        undo_number(rider, index)
    assert everything(rider) == [[], [], [], []]


def test_a_correction_stays_while_a_later_import_repeats_it(rider):
    rider.upload(*files(rider, 40))
    first = everything(rider)
    for _ in range(2):
        rider.upload(*files(rider, 60))
    corrected = everything(rider)
    undo_number(rider, 1)
    assert everything(rider) == corrected
    undo_number(rider, 2)
    assert everything(rider) == first
    assert rider.log("import")[-1].summary == "Undid an import of what was already there."


def test_an_account_that_was_restored_twice_survives_one_undo(rider, clock):
    rider.set(starting_fitness=33, sex="female")
    rider.upload(*files(rider, 40))
    rider.check_in(soreness=2)
    rider.athlete.goals.create(name="Hill climb", date=rider.day(90))
    set_threshold(rider.athlete, Measure.FTP, 200, rider.day(-100), rider.origin)
    newcomer, archive = Rider("bea", clock), exported(rider)

    def account():
        athlete = newcomer.athlete
        settings = athlete.starting_fitness, athlete.sex, athlete.thresholds.count()
        return everything(newcomer), settings, athlete.goals.count()

    empty = account()
    for _ in range(2):
        newcomer.upload(archive)
    restored = account()
    undo_number(newcomer, 0)
    assert account() == restored != empty
    undo_number(newcomer, 1)
    assert account() == empty


def test_the_oldest_of_many_imports_can_be_reached_and_undone(rider, owner):
    for n in range(1, 13):
        rider.upload(csv([{"date": rider.day(-n), "load": n}]))
    report = f"/import/{rider.athlete.imports.earliest('pk').pk}/"
    assert "?page=2" in owner.get("/import/").text
    assert f'href="{report}"' in owner.get("/import/?page=2").text
    assert "This import was undone" in owner.post(f"{report}undo/", follow=True).text
    assert rider.athlete.activities.count() == 11


def test_the_page_of_a_large_undo_shows_its_progress(rider, owner, monkeypatch):
    monkeypatch.setattr(undo, "SLICE", 1)
    rider.rode([50] * 24)
    report = f"/import/{rider.athlete.imports.get().pk}/"
    assert "25% taken back" in owner.post(f"{report}undo/", follow=True).text
    assert "Undoing" in owner.get("/import/").text
    rider.athlete.jobs.filter(kind="undo_import").update(state="failed")
    assert "Undo it again to finish" in owner.get(report).text
    assert "50% taken back" in owner.post(f"{report}undo/", follow=True).text
    rider.work()
    assert "This import was undone" in owner.get(report).text
    assert (rider.athlete.activities.count(), len(rider.log("import"))) == (0, 2)


def test_an_import_that_only_repeated_another_can_be_undone(rider, owner):
    for _ in range(2):
        rider.rode([50])
    assert "Undo this import" in owner.get(f"/import/{rider.athlete.imports.latest('pk').pk}/").text
