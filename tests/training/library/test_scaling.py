from itertools import pairwise

import numpy as np
import pytest

from tests.sweeps import sweep
from training.library import TEMPLATES, session
from training.metrics.load import score
from training.metrics.streams import Streams
from training.metrics.thresholds import Thresholds
from training.metrics.workouts import MAX_MINUTES, Prescription

ON_LAND = [key for key, each in TEMPLATES.items() if each.sport != "swimming"]
IN_THE_GYM = [key for key, each in TEMPLATES.items() if each.sport in ("strength", "mobility")]


def outline(key, minutes):
    return [(step.label, step.seconds / 60) for step in session(key, minutes).steps]


def ridden_load(steps):
    watts = 250 * np.concatenate([np.linspace(s.start, s.end, s.seconds) for s in steps])
    streams = Streams(time=np.arange(len(watts), dtype=np.int32), power=watts.astype(np.float32))
    return score(sport="cycling", thresholds=Thresholds(ftp=250), streams=streams).load


@pytest.mark.parametrize("key", ON_LAND)
@pytest.mark.parametrize("stride", sweep([13, 1], 1))
def test_it_lasts_exactly_as_long_as_asked_and_load_never_falls(key, stride):
    lengths = [*range(1, 60), *range(60, MAX_MINUTES, stride), MAX_MINUTES]
    sessions = [session(key, minutes) for minutes in lengths]
    for minutes, each in zip(lengths, sessions, strict=True):
        assert sum(step.seconds for step in each.steps) == 60 * minutes
        assert all(step.seconds > 0 and 0 < step.low <= step.high for step in each.steps)
    assert all(shorter.load <= longer.load for shorter, longer in pairwise(sessions))


@pytest.mark.parametrize("key", ON_LAND)
def test_planned_load_is_what_riding_the_steps_would_score(key):
    template = TEMPLATES[key]
    for minutes in (1, 2, 5, 10, 11, 13, 20, template.min_minutes, template.max_minutes, 300):
        planned = session(key, minutes)
        assert planned.load == pytest.approx(ridden_load(planned.steps), rel=0.01, abs=0.1)


@pytest.mark.parametrize("key", ON_LAND)
def test_shortening_keeps_the_intensity(key):
    def work(minutes):
        return {(s.low, s.high) for s in session(key, minutes).steps if s.role == "work"}

    assert work(20)
    assert work(20) <= work(MAX_MINUTES)


def test_spare_time_is_easy_riding():
    assert outline("ride_tempo_2x20", 90) == [
        ("Warm up", 10),
        ("Tempo", 20),
        ("Recover", 5),
        ("Tempo", 20),
        ("Easy riding", 30),
        ("Cool down", 5),
    ]


def test_a_strong_finish_stays_at_the_end():
    assert outline("run_long_finish", 120)[1:3] == [("Easy running", 85), ("Steady", 20)]


def test_less_time_means_fewer_repeats():
    for minutes, repeats in ((50, 5), (40, 4), (30, 3), (20, 2)):
        assert outline("ride_vo2_5x3", minutes).count(("VO2max", 3)) == repeats


def test_the_last_of_a_few_long_repeats_is_shortened_rather_than_lost():
    work = [step for step in outline("ride_threshold_2x20", 50) if step[0] == "Threshold"]
    assert work == [("Threshold", 20), ("Threshold", 11)]


def test_sets_have_a_longer_rest_between_them():
    steps = outline("ride_vo2_30_30", 45)
    assert (steps.count(("VO2max", 0.5)), steps.count(("Recover", 5))) == (20, 1)


def test_ten_minutes_are_too_few_for_efforts():
    assert [label for label, _ in outline("ride_sprint_8x15", 10)] == ["Warm up", "Cool down"]


@pytest.mark.parametrize("key", IN_THE_GYM)
def test_easing_a_routine_cuts_sets_and_nothing_else(key):
    template = TEMPLATES[key]
    whole = session(key, template.max_minutes).exercises
    eased = session(key, template.min_minutes).exercises
    assert whole == session(key, MAX_MINUTES).exercises
    assert [(e.name, e.reps, e.effort) for e in eased] == [
        (e.name, e.reps, e.effort) for e in whole
    ]
    assert sum(e.sets for e in eased) < sum(e.sets for e in whole)


def test_a_session_needs_a_minute():
    with pytest.raises(ValueError, match="at least a minute"):
        session("ride_endurance", 0)


def test_a_prescription_takes_its_load_from_its_steps():
    load = Prescription("vo2max", 60, template="ride_vo2_5x1").load
    assert load == session("ride_vo2_5x1", 60).load < Prescription("vo2max", 60).load


@pytest.mark.parametrize(
    ("minutes", "template", "load"), [(60, "", 81), (60, "unheard_of", 81), (0, "ride_vo2_5x1", 0)]
)
def test_a_prescription_without_steps_has_the_usual_load_of_its_kind(minutes, template, load):
    assert Prescription("vo2max", minutes, template=template).load == pytest.approx(load)
