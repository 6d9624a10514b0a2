"""Each printed flip is read back as an athlete would read it, and tried on the real rules."""

import re
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from agents.readiness import tipping_point_wording, wording
from agents.readiness.rules import receipts
from agents.readiness.rules.decide import decide
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.sensitivity import BY_STYLE, Choices, policy_for
from agents.readiness.rules.signals import SIGNALS
from agents.readiness.rules.snapshot import Comeback, GoalAhead, Series
from agents.readiness.rules.tipping_points import CAUTION, tipping_points
from tests.agents.readiness.rules.snapshots import DAY, fitness_state, snapshot
from training.metrics.symptoms import Illness, Symptoms

NUMBER = re.compile(r"with (?:a fall in )?(.+?) of ([+−]?\d+(?:\.(\d+))?)(.*?) or (more|less)")
KEYS = {signal.label.lower(): key for key, signal in SIGNALS.items()} | {"hrv (sdnn)": "hrv"}
FEVER = Symptoms(Illness(DAY, DAY, "check_in", fever=True))

TODAY = {
    "hrv": st.floats(30, 75),
    "hrv_sdnn": st.floats(45, 110),
    "resting_hr": st.floats(46, 60),
    "sleep_hours": st.floats(5, 9),
    "readiness": st.floats(60, 95),
    "temperature": st.floats(-0.5, 0.9),
    "soreness": st.integers(1, 4).map(float),
    "fatigue": st.integers(1, 4).map(float),
}
COLD = Symptoms(Illness(DAY, DAY, "check_in", fever=False))
MORNINGS = st.builds(
    snapshot,
    st.fixed_dictionaries({}, optional=TODAY),
    fitness_state=st.none() | st.builds(fitness_state, st.floats(-40, 20), st.floats(-3, 10)),
    symptoms=st.sampled_from([*[Symptoms()] * 8, FEVER, COLD, Symptoms(pain="niggle")]),
    decoupling=st.lists(st.floats(3, 9), max_size=4).map(tuple),
    goal=st.none() | st.builds(GoalAhead, st.integers(0, 200), st.integers(40, 90).map(float)),
    priority_week=st.booleans(),
)
POLICIES = st.sampled_from([policy_for("regular", Choices(style)) for style in BY_STYLE])
UNITS = st.sampled_from(["metric", "imperial"])


def issued(morning, policy=None):
    return receipts.issue(receipts.Inputs(morning, policy or Policy()))


def said(morning, units="metric"):
    return [" ".join(line) for line in tipping_point_wording.lines(issued(morning), units)]


def seen_in(decision, key):
    return next(seen for seen in decision.signals if seen.key == key)


def decided_with(receipt, key, value):
    moved = SIGNALS[key].with_number(receipt.snapshot, seen_in(receipt.decision, key), value)
    return decide(moved, receipt.policy)


def has_flipped(receipt, decision):
    change = CAUTION[decision.verdict] - CAUTION[receipt.decision.verdict]
    return change > 0 if receipt.decision.verdict == "GO" else change < 0


def check_printed_flips(morning, policy, units):
    receipt = issued(morning, policy)
    for verdict, text in tipping_point_wording.lines(receipt, units):
        if not (found := NUMBER.match(text)):
            continue
        name, figure, decimals, unit, direction = found.groups()
        key, factor = KEYS[name.lower()], 1.8 if "°F" in unit else 1
        value, step = float(figure.replace("−", "-")), 10 ** -len(decimals or "")
        before = value - step if direction == "more" else value + step

        at_flip = decided_with(receipt, key, round(value / factor, 9))
        assert (at_flip.verdict, has_flipped(receipt, at_flip)) == (verdict, True), text
        assert not has_flipped(receipt, decided_with(receipt, key, round(before / factor, 9))), text
        if key != "projection":
            assert figure in wording.fact(seen_in(at_flip, key), units).value.replace(
                "−0.0", "+0.0"
            )


@settings(max_examples=120, deadline=None, suppress_health_check=[HealthCheck.too_slow])
@given(MORNINGS, POLICIES, UNITS)
def test_a_flip_as_printed_flips_the_call_and_the_step_before_does_not(morning, policy, units):
    check_printed_flips(morning, policy, units)


@pytest.mark.full
@settings(max_examples=3000, deadline=None, suppress_health_check=[HealthCheck.too_slow])
@given(MORNINGS, POLICIES, UNITS)
def test_the_same_over_thousands_of_mornings(morning, policy, units):
    check_printed_flips(morning, policy, units)


@settings(max_examples=60, deadline=None, suppress_health_check=[HealthCheck.too_slow])
@given(MORNINGS, POLICIES, st.randoms())
def test_no_nearer_value_flips_it_and_no_flip_is_left_out(morning, policy, random):
    receipt = issued(morning, policy)
    stated = {point.seen.key: point.value for point in tipping_points(receipt)}
    for seen in receipt.decision.signals:
        if isinstance(seen.value, float):
            values = SIGNALS[seen.key].range.values()
            if seen.key in stated:
                low, high = sorted([seen.value, stated[seen.key]])
                values = [value for value in values if low < value < high]
            for value in random.sample(values, min(len(values), 6)):
                assert not has_flipped(receipt, decided_with(receipt, seen.key, value)), seen.key


def test_every_signal_can_be_supposed_otherwise():
    assert all(bool(each.range) != bool(each.states) for each in SIGNALS.values())


@pytest.mark.parametrize(
    ("key", "value"),
    [("form", -30), ("ramp", 7), ("monotony", 2.6), ("efficiency", 6.5), ("projection", 70)],
)
def test_moving_one_training_signal_leaves_the_others(key, value):
    loads = (60, 0, 90, 50, 0, 150, 80) * 4
    morning = snapshot(
        fitness_state=fitness_state(-7.3, 2.1, loads=loads),
        decoupling=(4.0, 3.0),
        goal=GoalAhead(40, 65),
    )
    receipt = issued(morning)
    expected = {seen.key: seen.value for seen in receipt.decision.signals} | {key: value}
    moved = {seen.key: seen.value for seen in decided_with(receipt, key, float(value)).signals}
    assert moved == pytest.approx(expected)


@pytest.mark.parametrize("fitness", [59.993, 12.345, 101.7])
def test_form_on_the_threshold_is_not_below_it(fitness):
    def at(form):
        tired = replace(fitness_state(form), fitness=fitness, fatigue=fitness - form)
        return said(snapshot(fitness_state=replace(tired, fitness_week_ago=fitness)))

    assert at(-38.2) == ["GO with form of −30 or more"]
    assert at(-30.3) == ["GO with form of −30 or more (before rounding, yours was −30.3)"]
    assert "MODIFY with form of −31 or less" in at(-5)


def test_temperature_flips_in_the_athletes_own_degrees():
    warm = snapshot({"temperature": 1.2})
    assert re.fullmatch(r"GO with temperature of \+\d\.\d °C or less", *said(warm))
    assert re.fullmatch(r"GO with temperature of \+\d\.\d °F or less", *said(warm, "imperial"))


def test_a_go_says_what_symptoms_would_have_done():
    assert said(snapshot()) == [
        "MODIFY with any illness or a niggle",
        "REST with a fever or sharp pain",
    ]


def test_someone_ill_is_offered_no_number_and_no_milder_illness():
    assert said(snapshot({"hrv": 60}, symptoms=FEVER)) == ["GO had you not been ill"]
    assert said(snapshot(symptoms=Symptoms(pain="acute"))) == ["GO had you been free of pain"]
    assert said(snapshot(symptoms=replace(FEVER, pain="acute"))) == []


def test_rest_mode_and_a_return_to_training_flip_too():
    resting = replace(snapshot(), wellness={"rest_mode": Series("oura_api", (1.0,))})
    assert said(resting) == ["GO had rest mode been off"]
    returning = snapshot(comeback=Comeback("illness", 1, "check_in"))
    assert said(returning) == ["GO had your return to training been over"]
