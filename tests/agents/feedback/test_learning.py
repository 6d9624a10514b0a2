import datetime as dt
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.feedback.rules import learning
from agents.planning.rules import selection
from agents.readiness.rules.decide import decide
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.safety import SAFETY_CAPS, rests_on_safety
from agents.readiness.rules.sensitivity import (
    BY_EXPERIENCE,
    BY_STYLE,
    CUT_OFFS,
    Choices,
    policy_for,
)
from agents.readiness.rules.snapshot import Comeback
from tests.agents.readiness.rules.snapshots import DAY, fitness_state, series, snapshot
from training.library import TEMPLATES
from training.metrics.symptoms import Report, symptoms_on
from training.preferences import Preferences

ATHLETES = [(experience, style) for experience in BY_EXPERIENCE for style in BY_STYLE]
NIGHTS = {
    "hrv": st.floats(20, 70),
    "resting_hr": st.floats(45, 70),
    "sleep_hours": st.floats(3, 9),
    "readiness": st.floats(20, 90),
    "temperature": st.floats(0, 1.5),
}
ILL = {"sick": True, "ill_since": DAY.isoformat(), "red_flags": []}
REPORTS = [{}, {}, ILL | {"fever": False}, ILL | {"fever": True}]


@st.composite
def mornings(draw):
    wellness = {}
    for key, values in NIGHTS.items():
        two_nights = series(key, draw(values))
        wellness[key] = replace(two_nights, values=(*two_nights.values, draw(values)))
    form = draw(st.floats(-70, 10))
    return snapshot(
        wellness=wellness,
        symptoms=replace(
            symptoms_on(DAY, [Report(DAY, "check_in", draw(st.sampled_from(REPORTS)))]),
            pain=draw(st.sampled_from([None, None, "niggle", "acute"])),
        ),
        fitness_state=replace(fitness_state(form), forms=(form,) * draw(st.integers(1, 5))),
        comeback=draw(
            st.none() | st.builds(Comeback, st.just("break"), st.integers(0, 9), st.just("csv"))
        ),
    )


def steps(dial, default):
    values = [default]
    while value := learning.next_step(dial, values[-1], default):
        values.append(value)
    return values


def safety(decision):
    caps = [(c.kind, c.multiplier, c.zone_ceiling) for c in decision.caps if c.kind in SAFETY_CAPS]
    tipped = {seen.key for seen in decision.tipped if seen.key in ("illness", "pain")}
    return caps, tipped, decision.advice, rests_on_safety(decision)


@pytest.mark.parametrize("dial", CUT_OFFS.values(), ids=CUT_OFFS)
def test_the_steps_are_small_and_come_to_an_end(dial):
    for experience, style in ATHLETES:
        default = getattr(policy_for(experience, Choices(style)), dial.key)
        values = steps(dial, default)
        assert len(values) > 1
        assert values[1] <= 1.08 * default
        assert values[-1] <= min(dial.high, 1.2001 * default)


@settings(max_examples=300, deadline=None)
@given(mornings(), st.sampled_from(ATHLETES), st.data())
def test_no_steps_change_what_a_safety_rule_says(morning, athlete, data):
    experience, style = athlete
    default = policy_for(experience, Choices(style))
    tuning = {
        key: data.draw(st.sampled_from(steps(dial, getattr(default, key))))
        for key, dial in CUT_OFFS.items()
    }
    learnt = policy_for(experience, Choices(style, tuning=tuning))
    assert safety(decide(morning, learnt)) == safety(decide(morning, default))


COUNTS = st.dictionaries(st.sampled_from(sorted(TEMPLATES)), st.integers(1, 9), max_size=40)


@settings(max_examples=40, deadline=None)
@given(st.floats(-45, 0), st.integers(45, 60), st.booleans(), COUNTS, COUNTS)
def test_no_answers_win_a_workout_that_the_day_suits_less(form, hrv, key_next, accepted, vetoed):
    caps = decide(snapshot({"hrv": hrv}, fitness_state=fitness_state(form)), Policy()).caps
    ask = selection.SelectionInputs(
        DAY, 60, caps, Policy(), Preferences(), key_session_next=key_next
    )
    plain = selection.rank(ask)[0]
    learnt = selection.rank(replace(ask, accepted=accepted, vetoed=vetoed))[0]
    assert all(learnt.scores[name] >= plain.scores[name] for name in ("readiness", "stimulus"))


def test_answers_decide_between_close_workouts():
    ask = selection.SelectionInputs(DAY, 60, (), Policy(), Preferences())
    first, second, *_ = selection.rank(ask)
    assert (
        selection.rank(replace(ask, accepted={second.workout.template: 2}))[0].workout
        == second.workout
    )
    ranked = selection.rank(replace(ask, vetoed={first.workout.template: 1}))
    loser = next(each for each in ranked if each.workout == first.workout)
    assert "rejected before" in loser.why_it_lost_to(ranked[0])


def test_more_accepts_than_vetoes_are_no_pattern():
    days = [DAY + dt.timedelta(n) for n in range(6)]
    assert learning.is_pattern({*days[:3]}, {*days[4:]})
    assert not learning.is_pattern({*days[:3]}, {*days[3:]})
