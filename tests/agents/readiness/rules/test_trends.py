"""Weeks of worse nights or check-ins, and one night that is only a glitch."""

import datetime as dt

import numpy as np
import pytest

from agents.readiness.rules import receipts
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals import SIGNALS
from agents.readiness.rules.snapshot import HISTORY_DAYS, Series
from agents.readiness.rules.tipping_points import tipping_points
from benchmarks import real_nights
from tests.agents.readiness.rules.snapshots import DAY, call, fitness_state, ill, signal, snapshot
from tests.paths import SHARED

NIGHTS = SHARED / "nights" / "lifesnaps.csv"
SEEDS = range(6)


def nights(badness, seed=0, **others):
    """Forty ordinary nights, then one for each figure: 1 is wholly bad, and None is not worn."""
    badness, random = [0] * 40 + list(badness), np.random.default_rng(seed)
    shared, own = random.normal(size=(2, len(badness)))
    hrv, pulse = 60 * np.exp(-0.1 * shared + 0.05 * own), 50 + 1.8 * shared + own
    measures = {
        "hrv": [b if b is None else v * (1 - 0.3 * b) for v, b in zip(hrv, badness, strict=True)],
        "resting_hr": [b if b is None else v + 8 * b for v, b in zip(pulse, badness, strict=True)],
    }
    last = -HISTORY_DAYS - 1
    return {key: Series("csv", tuple(each[last:])) for key, each in (measures | others).items()}


def after(badness, seed=0, **parts):
    return call(wellness=nights(badness, seed), **parts)


def felt(key, *values):
    return call(wellness={key: Series("check_in", tuple(v and float(v) for v in values))})


@pytest.mark.parametrize("seed", SEEDS)
def test_a_held_decline_stays_eased_against_the_normal_from_before_it(seed):
    for length in range(7, 90, 4):
        decision = after([1] * length, seed)
        trend = signal(decision, "resting_hr_trend")
        assert trend.tipped and decision.caps[0].zone_ceiling in (0, 2)
        assert abs((DAY - trend.since).days + 1 - length) <= 3
        assert (
            trend.baseline == signal(decision, "resting_hr").baseline == pytest.approx(50, abs=1.5)
        )


@pytest.mark.parametrize("seed", SEEDS)
def test_a_slide_is_seen_and_stays_seen(seed):
    slide = [day / 21 for day in range(21)]
    assert all(after(slide + [1] * days, seed).decline for days in range(4, 15, 2))


@pytest.mark.parametrize("seed", SEEDS)
def test_training_comes_back_within_three_days_of_the_nights(seed):
    assert after([1] * 21 + [0], seed).decline
    assert not any(after([1] * 21 + [0] * days, seed).decline for days in range(4, 30))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("well", [6, 14, 30])
def test_a_relapse_is_not_judged_against_the_first_decline(seed, well):
    assert after([1] * 28 + [0] * well + [1] * 9, seed).decline


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "story", [[0] * 80, [0, 0, 0, 0, 0, 1, 1] * 6, [-1] * 10 + [0] * 30, [-1.5] * 40]
)
def test_health_hard_weekends_a_holiday_and_a_better_level_are_no_decline(seed, story):
    assert not any(after(story[:days], seed).decline for days in range(len(story)))


def test_a_ring_worn_every_other_night_shows_it_too_and_one_left_off_shows_nothing():
    assert after([1, None] * 8).decline
    assert after([1] * 14 + [None], night_is_over=False).decline
    assert after([1] * 14 + [None] * 5).verdict == "GO"


def test_a_priority_week_does_not_keep_its_hard_work_through_a_decline():
    assert after([1] * 14, priority_week=True).caps[0].kind == "low_readiness"


def test_what_would_have_changed_it_and_what_ifs_cover_the_trend():
    morning = snapshot(wellness={"resting_hr": nights([1] * 14)["resting_hr"]})
    receipt = receipts.issue(receipts.Inputs(morning, Policy()))
    (point,) = [each for each in tipping_points(receipt) if each.seen.key == "resting_hr_trend"]
    assert point.verdict == "GO" and 50 < point.value < 57

    def with_a_week_of(bpm):
        return call(
            wellness=SIGNALS[point.seen.key].with_number(morning, point.seen, bpm).wellness
        ).verdict

    assert (with_a_week_of(point.value), with_a_week_of(point.value + 1)) == ("GO", "MODIFY")


@pytest.mark.parametrize("jump", [{"resting_hr": 75, "hrv": 58}, {"resting_hr": 51, "hrv": 15}])
def test_a_lone_glitch_is_doubtful_and_tips_nothing(jump):
    decision = call(jump, fitness_state=fitness_state())
    assert (decision.verdict, decision.confidence.level, decision.cue) == ("GO", "medium", None)
    assert sum(seen.note.startswith("Doubtful") for seen in decision.signals) == 1


@pytest.mark.parametrize(
    "backing", [{"hrv": 44}, {"temperature": 0.8}, {"fatigue": 4}, {"sleep_hours": 5}]
)
def test_a_jump_that_another_signal_backs_counts_in_full(backing):
    assert signal(call({"resting_hr": 75, "hrv": 58} | backing), "resting_hr").tipped


def test_a_jump_counts_in_full_when_repeated_with_an_illness_or_with_nothing_to_gainsay_it():
    twice = nights([0, 0])
    twice["resting_hr"] = Series("csv", (*twice["resting_hr"].values[:-2], 75, 75))
    assert call(wellness=twice).verdict != "GO"
    assert not signal(call({"resting_hr": 75, "hrv": 58}, symptoms=ill()), "resting_hr").doubt
    assert call({"resting_hr": 75}).verdict == "MODIFY"


@pytest.mark.parametrize("alone", [{"sleep_hours": 5}, {"readiness": 69}])
def test_beside_a_calm_heart_one_middling_signal_eases_nothing(alone):
    assert call(alone).verdict == "MODIFY"
    assert call(alone | {"hrv": 60, "resting_hr": 50}).verdict == "GO"


@pytest.mark.parametrize("hours", [[7.5, 7.5, 3], [7.5, 7.5, 0], [5, 5, 5]])
def test_hardly_any_sleep_or_a_third_short_night_eases_the_day_anyway(hours):
    assert call(wellness=nights([0, 0, 0], sleep_hours=[7.5] * 40 + [*map(float, hours)])).caps


def test_a_short_night_that_the_athlete_reports_eases_the_day_anyway():
    said = {"sleep_hours": Series("check_in", (*[7.5] * 40, 4.5))}
    assert call(wellness=nights([0]) | said).tipped[0].key == "sleep_hours"


def test_days_of_exhaustion_ease_the_morning_before_the_check_in_and_reach_rest():
    assert felt("fatigue", 5, 5, None).verdict == "GO"
    assert felt("fatigue", 5, 5, 5).verdict == felt("fatigue", 5, 5, 5, None).verdict == "REST"
    sore = felt("soreness", *[2] * 10, 4, 4, None, 4, None)
    assert sore.verdict == "MODIFY" and sore.decline[0].since == DAY - dt.timedelta(4)


@pytest.mark.parametrize(
    "values",
    [
        [5, 5, 5, 5, 2],
        [5, 5, 5, None, None, None, None],
        [2] * 10 + [4, 2] * 6 + [4, None],
        [4] * 12 + [None],
    ],
    ids=["better", "silent", "by turns", "as ever"],
)
def test_other_check_ins_are_no_decline(values):
    assert felt("fatigue", *values).verdict == "GO"


def test_weeks_of_tiredness_do_not_become_usual():
    assert felt("fatigue", *[2] * 10, *[4] * 50, None).decline[0].baseline == 2


@pytest.mark.skipif(not NIGHTS.exists(), reason="the real nights are not here")
def test_the_targets_hold_on_real_nights():
    assert real_nights.misses(real_nights.measure(real_nights.read(NIGHTS), Policy())) == []
