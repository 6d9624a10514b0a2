from dataclasses import replace
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.readiness.rules import receipts
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.sensitivity import Choices, policy_for
from agents.readiness.rules.signals import DAYTIME, SIGNALS, TRENDS
from agents.readiness.rules.snapshot import GoalAhead, Series
from tests.agents.readiness.rules.snapshots import (
    call,
    fitness_state,
    ill,
    series,
    signal,
    snapshot,
)
from training.metrics.symptoms import Symptoms

PERFECT = {"hrv": 85, "resting_hr": 44, "readiness": 95, "sleep_hours": 9}
BORDERLINE = {"hrv": 51, "resting_hr": 53.4}


def outcome(decision):
    return decision.verdict, [cap.kind for cap in decision.caps]


def test_no_data_at_all_is_a_go_of_low_confidence_with_every_signal_absent():
    decision = call()
    assert (decision.verdict, decision.confidence.level, decision.cue) == ("GO", "low", None)
    unlisted = ("rest_mode", "recovery", *TRENDS, *DAYTIME)
    absent = [(key, None) for key in SIGNALS if key not in unlisted]
    assert [(seen.key, seen.value) for seen in decision.signals] == absent
    assert len(absent) == 15


@pytest.mark.parametrize(
    ("today", "cap", "tipped"),
    [
        ({"hrv": 48, "resting_hr": 55}, "dip", ["hrv", "resting_hr"]),
        ({"hrv": 40, "resting_hr": 58}, "low_readiness", ["hrv", "resting_hr"]),
        ({"hrv": 35, "resting_hr": 50}, "dip", ["hrv"]),
        ({"hrv": 36, "resting_hr": 60}, "low_readiness", ["hrv", "resting_hr"]),
        ({"hrv": 38, "resting_hr": 45}, "dip", ["hrv"]),
        ({"resting_hr": 55}, "dip", ["resting_hr"]),
        ({"hrv": 4}, "low_readiness", ["hrv"]),
        ({"hrv_sdnn": 55}, "low_readiness", ["hrv"]),
        ({"readiness": 58, "hrv": 60}, "low_readiness", ["readiness"]),
        ({"sleep_hours": 4.5}, "dip", ["sleep_hours"]),
        ({"temperature": 0.8}, "dip", ["temperature"]),
        ({"temperature": 1.2}, "low_readiness", ["temperature"]),
        ({"rest_mode": 1, **PERFECT}, "low_readiness", ["rest_mode"]),
        ({"soreness": 4}, "dip", ["soreness"]),
        ({"fatigue": 5}, "low_readiness", ["fatigue"]),
        ({"soreness": 4, "sleep_hours": 5}, "low_readiness", ["sleep_hours", "soreness"]),
    ],
)
def test_what_each_recovery_signal_does(today, cap, tipped):
    decision = call(today)
    assert outcome(decision) == ("MODIFY", [cap])
    assert [seen.key for seen in decision.tipped] == tipped


def test_hrv_heart_rate_and_the_wearables_score_share_one_vote():
    decision = call({"hrv": 48, "resting_hr": 55, "readiness": 69})
    assert len(decision.tipped) == 3
    assert outcome(decision) == ("MODIFY", ["dip"])


def test_it_takes_two_very_bad_nights_for_numbers_to_say_rest():
    assert call({"hrv": 25}).verdict == "MODIFY"
    twice = Series("csv", (*series("hrv", 25).values, 25))
    assert call(wellness={"hrv": twice}).verdict == "REST"


def test_a_score_is_judged_on_the_athletes_own_scale():
    wide = Series("csv", (*[30, 45, 55, 65, 80] * 6, 45))
    assert call(wellness={"readiness": wide}).verdict == "GO"
    assert call(wellness={"readiness": Series("csv", (55,))}).verdict == "GO"
    assert call(wellness={"readiness": Series("csv", (20,))}).verdict == "MODIFY"


def test_sdnn_is_never_compared_with_rmssd():
    decision = call(wellness={"hrv_sdnn": series("hrv_sdnn", None), "hrv": Series("csv", (40,))})
    assert (decision.verdict, signal(decision, "hrv").baseline) == ("GO", None)


@pytest.mark.parametrize(
    ("symptoms", "verdict", "advice"),
    [
        (ill(fever=True), "REST", "Do not train with a fever"),
        (ill(), "REST", "until you know there is no fever"),
        (ill(fever=False), "MODIFY", "very easy"),
        (ill(fever=False, red_flags=("chest_pain",)), "REST", "see a doctor"),
        (ill(days=8, fever=False), "MODIFY", "see a doctor"),
        (Symptoms(pain="acute", pain_source="csv"), "REST", "sharp pain"),
    ],
)
def test_symptoms_beat_perfect_numbers_even_in_a_priority_week(symptoms, verdict, advice):
    decision = call(
        PERFECT, symptoms=symptoms, fitness_state=fitness_state(form=20), priority_week=True
    )
    assert (decision.verdict, decision.cue) == (verdict, None)
    assert advice in " ".join(decision.advice)


def test_form_tips_only_below_the_athletes_threshold():
    assert call(fitness_state=fitness_state(form=-30)).verdict == "GO"
    assert outcome(call(fitness_state=fitness_state(form=-30.1))) == ("MODIFY", ["fatigue"])
    assert (
        call(
            fitness_state=fitness_state(form=-21),
            policy=policy_for("regular", Choices(form_threshold=-20)),
        ).verdict
        == "MODIFY"
    )


def test_estimated_form_tips_nothing_until_there_are_fourteen_days():
    assert call(fitness_state=fitness_state(-40, days=13, basis="estimated")).verdict == "GO"
    assert call(fitness_state=fitness_state(-40, days=14, basis="estimated")).verdict == "MODIFY"
    assert call(fitness_state=fitness_state(-40, days=5)).verdict == "MODIFY"


@pytest.mark.parametrize(
    ("key", "parts"),
    [
        ("ramp", {"fitness_state": fitness_state(ramp=9)}),
        ("monotony", {"fitness_state": fitness_state(loads=[70, 72] * 3 + [70])}),
        ("efficiency", {"decoupling": (8, 7, 6)}),
        ("projection", {"fitness_state": fitness_state(), "goal": GoalAhead(30, 55)}),
    ],
)
def test_weak_signals_never_tip_alone_but_settle_a_borderline_morning(key, parts):
    assert call(**parts).verdict == call(BORDERLINE).verdict == "GO"
    decision = call(BORDERLINE, **parts)
    assert outcome(decision) == ("MODIFY", ["dip"])
    assert signal(decision, key).tipped


def test_a_clean_ride_clears_falling_efficiency():
    assert call(BORDERLINE, decoupling=(6, 7, 8, 2)).verdict == "GO"


def test_a_newcomer_is_eased_sooner():
    today = {"hrv": 50.5, "resting_hr": 53.6}
    assert call(today, policy_for("new", Choices())).verdict == "MODIFY"
    assert call(today, policy_for("seasoned", Choices())).verdict == "GO"


def test_a_very_good_morning_adds_a_cue_and_nothing_else():
    decision = call(PERFECT)
    assert outcome(decision) == ("GO", [])
    assert "stays as planned" in decision.cue
    assert call({"hrv": 60}).cue is None


def test_only_a_source_that_the_athlete_uses_can_lower_confidence():
    trained = partial(call, fitness_state=fitness_state())
    assert trained({"soreness": 2}).confidence.level == "high"
    late = trained({"soreness": 2, "hrv": None})
    assert (late.verdict, late.confidence.level) == ("GO", "medium")
    assert "HRV" in late.confidence.reason
    assert trained({"soreness": 2, "hrv": None}, night_is_over=False).confidence.level == "high"


mornings = st.fixed_dictionaries(
    {
        "hrv": st.floats(5, 120),
        "resting_hr": st.floats(35, 90),
        "sleep_hours": st.floats(2, 11),
        "readiness": st.floats(20, 100),
        "temperature": st.floats(-1, 2),
        "soreness": st.integers(1, 5),
        "fatigue": st.integers(1, 5),
    }
)


@settings(derandomize=True, deadline=None, database=None)
@given(mornings, st.floats(-60, 30))
def test_a_receipt_replays_from_its_json_alone(today, form):
    inputs = receipts.Inputs(snapshot(today, fitness_state=fitness_state(form)), Policy())
    receipt = receipts.issue(inputs)
    assert receipts.from_json(receipts.to_json(receipt)) == receipt
    assert receipts.replay(receipts.to_json(receipt)) == "same"
    assert bool(receipt.decision.tipped) == (receipt.decision.verdict != "GO")


def test_replay_tells_a_different_answer_from_older_rules():
    receipt = receipts.issue(receipts.Inputs(snapshot(), Policy()))
    forged = replace(receipt, decision=replace(receipt.decision, verdict="REST"))
    assert receipts.replay(receipts.to_json(forged)) == "differs"
    assert receipts.replay(receipts.to_json(replace(forged, rules_version=0))) == "older_rules"
