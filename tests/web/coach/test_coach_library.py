"""A coach's own workouts, and their athletes' copies."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from athletes.models import Measure
from athletes.thresholds import set_threshold
from tests.rider import Rider
from tests.web.coach.coach import Coach, text
from tests.written import FIVE_BY_FOUR, IN_WATTS, efforts, names
from training.models import OwnWorkout


@pytest.fixture
def bea(rider, clock):
    bea = Rider("bea", clock)
    set_threshold(bea.athlete, Measure.FTP, 310, bea.day(), bea.origin)
    return bea


@pytest.fixture
def kim(rider, bea):
    kim = Coach("kim", rider, bea)
    kim.browser.post("/library/new/", {"steps": IN_WATTS, "name": "Three by ten"})
    return kim


def give(kim, *riders):
    return kim.post("library", athletes=[each.athlete.pk for each in riders], everything="on")


def test_steps_are_written_once_and_measured_against_each_athlete(rider, bea, kim):
    form = {"kind": "endurance", "athletes": [rider.athlete.pk, bea.athlete.pk]}
    assert "Line 1" in kim.post("write", **form, date=rider.day(1), steps="- hard 115%")
    kim.post("write", **form, date=rider.day(1), steps=IN_WATTS)
    kim.post("write", **form, date=rider.day(2), template=kim.account.own_workouts.get().key)
    assert [each.kind for each in rider.athlete.workouts.all()] == ["threshold"] * 2
    assert [each.kind for each in bea.athlete.workouts.all()] == ["tempo"] * 2


def test_an_override_takes_steps_and_shows_nothing_of_the_athletes_library(rider, kim):
    workout, private = rider.plan("tempo", 60, 1), rider.write("- 1h 70%", "Private")
    form = {"kind": "tempo", "minutes": 60, "date": rider.day(1), "revision": 1}
    where = ("override", rider.athlete.pk, workout.pk)
    assert "Private" not in kim.post(*where, **form, template=private.key)
    kim.post(*where, **form, steps=FIVE_BY_FOUR)
    workout.refresh_from_db()
    assert efforts(workout.current) == [(240, 1.15)] * 5


def test_giving_again_brings_copies_up_to_date_unless_they_were_edited(rider, bea, kim):
    give(kim, rider, bea)
    assert "ada has them all already" in give(kim, rider)
    assert [each.athlete.own_workouts.get().kind for each in (rider, bea)] == ["threshold", "tempo"]
    assert "1 workout in your library" in rider.log("coaching")[-1].summary

    bea.write("- 1h 70%", "My way", bea.athlete.own_workouts.get().pk)
    source = kim.account.own_workouts.get()
    kim.browser.post(f"/library/{source.pk}/edit/", {"steps": FIVE_BY_FOUR, "name": "Five by four"})
    give(kim, rider, bea)
    assert (names(rider), names(bea)) == (["Five by four"], ["Five by four", "My way"])


def test_only_their_own_workouts_go_and_only_to_their_own_athletes(rider, bea, kim, clock):
    cy = Rider("cy", clock)
    assert "not on your roster" in give(kim, cy)
    kim.post("library", athletes=[rider.athlete.pk], workouts=[cy.write("- 1h 70%").pk])
    assert not names(rider)


@pytest.mark.both_databases
def test_copies_outlive_the_coachs_account_and_go_with_the_athletes(rider, bea, kim, command):
    give(kim, rider, bea)
    for name in ("kim", "bea"):
        assert command("close_account", name, "--yes").code == 0
    assert [(row.athlete, row.copy_of) for row in OwnWorkout.objects.all()] == [
        (rider.athlete, None)
    ]


def test_a_coach_who_does_not_train_imports_workouts(kim):
    file = SimpleUploadedFile("Five by four.txt", FIVE_BY_FOUR.encode())
    report = kim.browser.post("/import/", {"files": file}).url
    kim.work()
    assert "Imported 1 library workout" in text(kim.browser.get(report))
    assert "Five by four" in text(kim.browser.get("/library/"))
