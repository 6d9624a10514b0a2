from itertools import pairwise

import pytest

from training import library
from training.events import EVENTS
from training.library import TEMPLATES, paced, series
from training.metrics.workouts import KINDS, Prescription
from training.prescribing import as_it_comes, prescribe

SERIES = sorted({each.series for each in TEMPLATES.values() if each.kind != "strength"} - {""})


def race_efforts(template):
    steps = template.fitted(template.min_minutes).steps
    return {round(step.middle, 2) for step in steps if step.label.startswith("Race p")}


def test_whatever_an_event_asks_for_is_in_the_library():
    for event in EVENTS.values():
        for sport, demands in event.training.items():
            hard = [name for names in demands.hard.values() for name in names]
            for name in filter(None, (*hard, demands.rehearsal, demands.hills)):
                found = series(name) or library.progression(sport, name)
                assert {each.sport for each in found} == {sport}, (event.key, name)
    assert series("unheard_of") == series("") == ()


@pytest.mark.parametrize("name", SERIES)
def test_a_series_goes_from_easiest_to_hardest(name):
    steps = series(name)
    loads = [each.fitted(each.min_minutes).load for each in steps]
    assert 4 <= len(steps) <= 6 and loads == sorted(loads)
    if KINDS[steps[0].kind].hard:
        assert 20 <= steps[0].min_minutes <= 25 and steps[2].min_minutes <= 60
        assert all(a.min_minutes < b.min_minutes for a, b in pairwise(steps))
    if steps[0].kind == "long":
        assert all("as you will on race day" in each.purpose for each in steps)


def test_race_pace_is_the_athletes_own_within_reason():
    base = TEMPLATES["run_marathon_pace_2x20"]
    assert race_efforts(paced(base)) == {0.87}
    assert race_efforts(paced(base, race_effort=0.832)) == {0.83}
    assert race_efforts(paced(base, race_effort=1.4)) == {0.94}
    assert race_efforts(paced(TEMPLATES["ride_long_race_pace_3x60"], race_effort=0.95)) == {0.76}


def test_the_kind_of_a_ride_at_race_power_follows_its_effort():
    base = TEMPLATES["ride_race_pace_3x12"]
    kinds = [paced(base, race_effort=each).kind for each in (0.7, 0.9, 0.97)]
    assert kinds == ["tempo", "sweet_spot", "threshold"]


def test_a_key_says_how_to_make_a_paced_workout_again():
    for base in TEMPLATES.values():
        own = paced(base, race_effort=1.01, swim_pace=143.4)
        assert library.find(own.key) is own and own.family == base.key and len(own.key) <= 60
        assert (own is base) == (not base.race_percent and base.sport != "swimming")
        workout = prescribe(own, own.min_minutes)
        assert Prescription(**workout.as_json()).session == workout.session


@pytest.mark.parametrize(
    "key", ["run_long+r90", "run_half_pace_3x8+r300", "swim_long+p9", "as_it_comes+cycling+long+0"]
)
def test_a_key_with_a_pace_that_cannot_be_finds_none(key):
    assert library.find(key) is None


@pytest.mark.parametrize("sport", ["cycling", "running", "swimming", "rowing"])
def test_a_commitment_is_one_step_by_feel_with_the_load_of_its_intensity(sport):
    workout = Prescription(**as_it_comes(sport, "long", 180, "Club", 0.8).as_json())
    (step,) = workout.session.steps
    assert (step.by_feel, step.seconds, workout.is_commitment) == (True, 3 * 3600, True)
    assert workout.load == pytest.approx(3 * 64)


@pytest.mark.parametrize(("minutes", "load"), [(60, 81), (120, 162), (300, 281.25)])
def test_a_long_race_is_less_intense(minutes, load):
    assert Prescription("race", minutes).load == pytest.approx(load)
