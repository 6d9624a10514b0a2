"""A workout's page, its form and its files."""

import pytest

from tests.web.pages.plans import from_library, start_plan, unchanged
from training import plan
from training.library import TEMPLATES, session
from training.metrics.workouts import Prescription
from web.workout_pictures import picture_of
from web.workout_steps import Repeat, instructions_for

INTERVALS = "ride_threshold_4x5"


def edit(owner, workout, **changes):
    url = f"/workouts/{workout.pk}/edit/"
    owner.post(url, unchanged(owner.get(url).context["form"]) | changes)
    workout.refresh_from_db()
    return workout.current


def unfolded(parts):
    for part in parts:
        if isinstance(part, Repeat):
            yield from unfolded([*part.work, *(*part.between, *part.work) * (part.times - 1)])
        else:
            yield part


def test_steps_are_folded_and_carry_the_athletes_targets(rider, owner):
    page = owner.get(f"/workouts/{from_library(rider, INTERVALS, 60).pk}/").text
    for text in ("4 times", "3 min between", "161–167 bpm", TEMPLATES[INTERVALS].purpose):
        assert text in page
    assert page.count("240–255 W") == 1


def test_every_library_workout_has_a_picture_and_folds_without_losing_a_step(rider):
    for key, template in TEMPLATES.items():
        for minutes in (template.min_minutes, template.max_minutes):
            workout = Prescription(template.kind, minutes, template=key)
            assert not picture_of(workout).is_sketch
            shown = instructions_for(rider.athlete, workout.session, rider.day())
            if not shown.exercises:
                labels = [step.label for step in session(key, minutes).steps]
                assert [line.label for line in unfolded(shown.parts)] == labels, key


def test_a_strength_session_lists_its_exercises(rider, owner):
    page = owner.get(f"/workouts/{from_library(rider, 'strength_single_leg', 50).pk}/")
    assert "Side plank" in page.text
    assert [fmt for fmt, _ in page.context["formats"]] == ["fit"]


@pytest.mark.parametrize(
    ("fmt", "mark"),
    [("zwo", b"<workout_file"), ("mrc", b"PERCENT"), ("erg", b"WATTS"), ("fit", b".FIT")],
)
def test_a_download_has_a_safe_name(rider, owner, fmt, mark):
    workout = from_library(rider, INTERVALS, 60, name='../Côte "du"\r\nX: y')
    file = owner.get(f"/workouts/{workout.pk}/download/{fmt}/")
    assert file["Content-Disposition"] == f'attachment; filename="2026-03-03-cote-du-x-y.{fmt}"'
    assert mark in file.content


def test_there_is_no_file_without_steps_or_in_the_wrong_format(rider, owner):
    bare, gym = rider.plan("tempo", 60), from_library(rider, "strength_core", 30)
    for workout, fmt in ((bare, "fit"), (gym, "zwo"), (gym, "exe")):
        assert owner.get(f"/workouts/{workout.pk}/download/{fmt}/").status_code == 404


def test_new_minutes_or_a_new_date_keep_the_steps_and_a_new_kind_drops_them(rider, owner):
    workout = from_library(rider, INTERVALS, 60)
    kept = Prescription("threshold", 70, workout.name, "cycling", INTERVALS)
    assert edit(owner, workout, minutes=70) == kept
    assert (edit(owner, workout, date=rider.day(2)), workout.date) == (kept, rider.day(2))
    assert edit(owner, workout, kind="tempo") == Prescription("tempo", 70, "", "cycling")


def test_a_library_workout_brings_its_kind_sport_and_name(rider, owner):
    form = {"kind": "endurance", "template": INTERVALS, "minutes": 60, "date": rider.day()}
    assert "takes from" in owner.post("/workouts/new/", form | {"minutes": 5}).text
    owner.post("/workouts/new/", form)
    expected = Prescription("threshold", 60, TEMPLATES[INTERVALS].name, "cycling", INTERVALS)
    assert rider.athlete.workouts.get().current == expected


def test_protecting_can_be_taken_back(rider, owner):
    workout = rider.plan("tempo", 60)
    for revision, protected in ((1, True), (2, False)):
        form = {"protected": protected, "revision": revision}
        owner.post(f"/workouts/{workout.pk}/protect/", form)
        assert rider.athlete.workouts.get().protected is protected


def test_a_disliked_workout_leaves_the_plan_until_it_is_allowed_again(rider, owner):
    start_plan(owner, rider)
    workout = plan.workouts(rider.athlete).filter(kind="endurance").first()
    owner.post(f"/workouts/{workout.pk}/dislike/")
    assert not plan.workouts(rider.athlete).filter(template=workout.template).exists()

    form = unchanged(owner.get("/plan/preferences/").context["form"])
    assert form["disliked_workouts"] == [workout.template]
    owner.post("/plan/preferences/", form | {"disliked_workouts": []})
    assert plan.settings_of(rider.athlete).disliked == []


def test_safety_advice_is_on_every_page_that_shows_a_workout(rider, owner):
    workout = rider.plan("tempo", 60)
    rider.check_in(sick=True, fever=True)
    choice = owner.post("/train-now/", {"minutes": 60, "place": "indoors"}).url
    own = f"/workouts/{workout.pk}/"
    for url in ("/plan/", "/plan/month/", own, f"{own}edit/", "/train-now/", choice):
        assert "notice error advice" in owner.get(url).text, url
