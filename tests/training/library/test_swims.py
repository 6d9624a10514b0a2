import re

import pytest

from training.library import TEMPLATES, paced, progression, steps, swims, targets
from training.metrics.load import score
from training.metrics.thresholds import Thresholds
from training.prescribing import gentlest

SWIMS = [each for each in TEMPLATES.values() if each.sport == "swimming"]
PACES = (50, 80, 120, 180, 300)


@pytest.mark.parametrize("pace", PACES)
def test_a_swim_is_whole_lengths_and_lasts_exactly_its_minutes(pace):
    for template in (paced(each, swim_pace=pace) for each in SWIMS):
        for minutes in (1, 2, 5, 13, 20, template.min_minutes, 61, template.max_minutes):
            session = template.fitted(minutes)
            assert steps.duration(session.steps) == 60 * minutes
            assert all(step.seconds > 0 and step.metres % 50 == 0 for step in session.steps)
            assert all(step.metres or step.label == "Rest" for step in session.steps)


@pytest.mark.parametrize("pace", PACES)
def test_it_holds_the_sets_that_its_name_promises(pace):
    for template in (paced(each, swim_pace=pace) for each in SWIMS):
        if named := re.search(r"(\d+) × (\d+) m", template.name):
            swum = template.fitted(template.min_minutes).steps
            brisk = [s.metres for s in swum if s.role == "work" and s.low >= 0.86]
            assert sum(brisk) >= int(named[1]) * int(named[2]), template.key


def test_a_faster_swimmer_goes_further_and_a_weak_one_has_somewhere_to_start():
    fast, slow = (paced(TEMPLATES["swim_long"], swim_pace=p).fitted(100) for p in (100, 180))
    assert fast.metres >= 4000 > slow.metres
    for kind in ("recovery", "endurance", "long", "tempo", "threshold"):
        assert paced(progression("swimming", kind)[0], swim_pace=180).min_minutes <= 25
    assert max(s.metres for s in gentlest("swimming", "endurance", 20, 180).session.steps) == 50


def test_planned_load_is_what_swimming_each_step_would_score():
    session = paced(TEMPLATES["swim_threshold_8x100"], swim_pace=105).fitted(45)
    known = Thresholds(swim_pace=105)
    scored = [
        score(sport="swimming", thresholds=known, moving_s=s.seconds, distance_m=s.metres).load
        for s in session.steps
        if s.metres
    ]
    assert session.load == pytest.approx(sum(scored), rel=0.02)


def test_targets_are_for_100_m_and_never_from_running_pace():
    step = TEMPLATES["swim_threshold_8x100"].fitted(30).steps[2]
    assert (
        targets(step, "swimming", Thresholds(swim_pace=100), miles=True).pace == "1:42–1:38 /100 m"
    )
    assert targets(step, "swimming", Thresholds(pace=300)).pace is None


def test_steps_stored_before_there_were_distances_still_load():
    old = '{"steps":[{"label":"A","seconds":60,"low":0.5,"high":0.6,"role":"work","rpe":[1,2]}],'
    stored = old + '"exercises":[],"load":1.0}'
    assert steps.from_json(stored).metres == 0
    assert steps.to_json(steps.from_json(stored)) == stored


def test_the_sets_in_words():
    assert swims.sets_in_words(TEMPLATES["swim_threshold_8x100"].fitted(30)) == (
        "1,200 m: 200 m warm up; 8 × 100 m threshold; 100 m easy swimming; 100 m cool down."
    )
