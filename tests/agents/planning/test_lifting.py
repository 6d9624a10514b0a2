import re
from itertools import product

import pytest
from django.utils.html import strip_tags

from agents.planning.rules.season.lifting import lift
from tests.agents.planning.scenes import with_season
from tests.untidy import live_until
from training import plan
from training.phases import PHASE_NAMES
from training.preferences import Preferences

EQUIPMENT = [(), ("dumbbells",), ("barbell", "dumbbells")]


def lifted(sports, equipment, phase="base", done=12, is_easy=False):
    liked = Preferences(sports, equipment)
    template = lift(liked, phase, 60, done=done, heavy_legs=True, is_easy=is_easy)
    return template.fitted(min(60, template.max_minutes))


def sets(session):
    return sum(each.sets for each in session.exercises)


def reps(session):
    return int(session.exercises[0].reps.split()[0])


@pytest.mark.parametrize("equipment", EQUIPMENT)
def test_strength_for_an_event_is_learned_then_heavy_and_then_fades(equipment):
    def at(phase, **more):
        return lifted(("running", "strength"), equipment, phase, **more)

    assert at("build", done=0).exercises[0].effort.startswith("Light")
    assert not at("build", done=5).exercises[0].effort.startswith("Heavy")
    assert at("build").exercises[0].effort.startswith("Heavy")
    assert reps(at("build")) < reps(at("base", done=5))
    for fading in (at("peak"), at("taper", is_easy=True), at("build", is_easy=True)):
        assert sets(fading) <= 0.6 * sets(at("build")) and fading.load < 0.6 * at("build").load


@pytest.mark.parametrize("equipment", EQUIPMENT)
def test_a_lifter_keeps_their_exercises_while_sets_and_reps_move_on(equipment):
    sessions = [lifted(("strength",), equipment, done=n) for n in range(40)]
    for half in (sessions[::2], sessions[1::2]):
        assert len({tuple(e.name for e in each.exercises) for each in half}) == 1
        assert [sets(each) for each in half[::5]] == [15, 15, 20, 20]
        wanted = [12, 10, 8, 6] if equipment else [8, 10, 12, 15]
        assert [reps(each) for each in half[::5]] == wanted
    easy = lifted(("strength",), equipment, done=20, is_easy=True)
    assert [e.name for e in easy.exercises] == [e.name for e in sessions[20].exercises]
    assert easy.load < 0.7 * sessions[20].load
    assert sessions[0].exercises[0].name != sessions[1].exercises[0].name


def test_legs_that_must_stay_fresh_still_get_light_work():
    liked = Preferences(("cycling", "strength"), ("barbell",))
    chosen = {lift(liked, "build", 45, done=n, heavy_legs=False, is_easy=False) for n in (10, 11)}
    assert {each.key for each in chosen} == {"strength_bodyweight", "strength_upper_barbell"}


def test_it_keeps_to_the_equipment_the_time_fresh_legs_and_dislikes():
    sports = [("strength",), ("cycling", "strength")]
    for own, equipment, phase, done, minutes, legs in product(
        sports, EQUIPMENT, PHASE_NAMES, (0, 5, 13, 40), (15, 30, 60), (True, False)
    ):
        asked = {"done": done, "heavy_legs": legs, "is_easy": False}
        chosen = lift(Preferences(own, equipment), phase, minutes, **asked)
        assert set(chosen.equipment) <= set(equipment) and chosen.min_minutes <= minutes
        assert legs or not chosen.heavy_legs
        liked = Preferences(own, equipment, disliked=(chosen.key,))
        assert lift(liked, phase, minutes, **asked) != chosen
        assert lift(Preferences(own, disliked=("strength",)), phase, minutes, **asked) is None


def test_a_lifters_season_progresses_and_never_talks_of_a_fitness_target(rider, owner):
    with_season(rider, sports=["strength"], equipment=["dumbbells"])
    lifts = [w.template for w in plan.workouts(rider.athlete).filter(kind="strength")]
    for half, stage in product(("lower", "upper"), ("3x12", "3x10", "4x8", "2x6")):
        assert f"lift_{half}_dumbbells_{stage}" in lifts
    live_until(rider, "21:00", 5)
    said = [each.text() for each in rider.log("weekly_plan")]
    said += [strip_tags(owner.get(url).text) for url in ("/", "/plan/")]
    assert len(said) > 2
    assert not [
        text for text in said if re.search(r"fitness (target|reaches|is \d)|target of", text, re.I)
    ]
