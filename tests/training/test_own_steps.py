"""A workout keeps the steps that it was given, whatever becomes of the library."""

from dataclasses import replace
from itertools import product

import pytest

from agents.planning import moves
from tests.web.pages.plans import from_library
from training import library
from training.library import TEMPLATES, steps

KEY = "ride_threshold_4x5"


@pytest.fixture
def edit_library():
    before = dict(TEMPLATES)

    def edit(*, remove=False):
        other = TEMPLATES["ride_vo2_5x4"]
        TEMPLATES[KEY] = replace(TEMPLATES[KEY], recipe=other.recipe, purpose="Something else.")
        if remove:
            del TEMPLATES[KEY]
        library.session.cache_clear()

    yield edit
    TEMPLATES.clear()
    TEMPLATES.update(before)
    library.session.cache_clear()


def as_shown(owner, workout):
    workout.refresh_from_db()
    page = owner.get(f"/workouts/{workout.pk}/")
    file = owner.get(f"/workouts/{workout.pk}/download/zwo/")
    assert file.status_code == 200
    return workout.current.load, page.context["instructions"], file.content


@pytest.mark.parametrize("remove", [False, True])
def test_editing_the_library_changes_no_planned_or_past_day(rider, owner, edit_library, remove):
    past, ahead = (from_library(rider, KEY, 70, offset) for offset in (-3, 2))
    before = [as_shown(owner, each) for each in (past, ahead)]
    edit_library(remove=remove)
    moves.move(rider.athlete, ahead.pk, rider.day(4), rider.origin, revision=ahead.revision)
    assert [as_shown(owner, each) for each in (past, ahead)] == before


def test_a_new_workout_gets_the_library_as_it_is(rider, edit_library):
    old = from_library(rider, KEY, 70)
    edit_library()
    new = from_library(rider, KEY, 70, 1)
    assert new.current.session.purpose == "Something else." != old.current.session.purpose


def test_undoing_a_cap_brings_back_the_steps_that_it_had(rider, edit_library):
    workout = from_library(rider, KEY, 70)
    planned = workout.current.session
    rider.use_mode("auto")
    rider.slept_badly()
    rider.run()
    workout.refresh_from_db()
    assert workout.current.session.load < planned.load == workout.original.load

    edit_library()
    rider.answer(rider.athlete.changes.get(), "undo")
    workout.refresh_from_db()
    assert workout.current.session == planned


def test_stored_steps_read_back_the_same_and_fill_the_time():
    for key, minutes in product(TEMPLATES, (1, 5, 47, 300)):
        session = library.session(key, minutes)
        assert steps.from_json(steps.to_json(session)) == session
        assert steps.duration(session.steps) == 60 * minutes
