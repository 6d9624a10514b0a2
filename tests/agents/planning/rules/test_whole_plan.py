"""Every check at once, and the repair of them all."""

import random

import pytest

from agents.planning.rules.checks import repaired
from agents.planning.rules.whole_plan import WholePlan
from tests.agents.planning.rules.test_checks import EASY, HARD, MONDAY, day
from training.metrics import fitness


def plan_of(days, level=40, runs=None, limit=-30):
    return WholePlan([day(-1), *days], runs or {}, fitness.Day(MONDAY, 0, level, level), limit)


def lowest_form(plan, repair):
    today, lowest = plan.so_far, 0
    for n, each in enumerate(repaired(plan.days, repair)[1:]):
        load = sum(session.workout.load for session in each.sessions)
        today = fitness.after(today, load) if n else fitness.topped_up(today, load)
        lowest = min(lowest, today.form)
    return lowest


CAMP = [day(n, ("cycling", "endurance", 180) if n % 3 else HARD) for n in range(7)]


def test_a_spell_past_the_limit_is_one_finding_and_easy_rides_give_first():
    plan = plan_of(CAMP)
    [finding] = plan.findings()
    assert f"as low as −{-int(lowest_form(plan, {}) // 1)}." in finding.text
    assert {new.kind for new in finding.repair.values()} == {"endurance"}
    # No more is taken than it needs.
    assert -30 <= lowest_form(plan, finding.repair) < -29


def test_the_limit_is_the_athletes_own():
    assert not plan_of(CAMP, limit=-60).findings()
    assert not plan_of(CAMP, level=80).findings()


def test_a_race_may_tire_but_training_straight_after_it_is_found():
    race = [day(0, EASY), day(1, ("cycling", "race", 600, True))]
    assert not plan_of([*race, day(2, ("cycling", "recovery", 30)), day(3)]).findings()
    [finding] = plan_of([*race, day(2, ("cycling", "long", 180))]).findings()
    assert list(finding.repair) == [20]


def test_a_finding_does_not_count_on_another_being_repaired():
    runs = [day(n, ("running", "long", minutes)) for n, minutes in ((0, 90), (2, 95), (4, 100))]
    plan = plan_of([runs[0], day(1), runs[1], day(3), runs[2]], runs={day(-5).date: 50})
    assert [each.ids for each in plan.findings()] == [(0,)]
    assert [new.minutes for new in plan.repair().values()] == [55, 60, 65]


@pytest.mark.parametrize("seed", range(25))
def test_repairing_them_all_leaves_only_what_nothing_can_mend(seed):
    chance = random.Random(seed)
    kinds = ["endurance", "endurance", "long", "threshold", "vo2max", "recovery", "test"]

    def session():
        sport, minutes = chance.choice(["cycling", "running"]), chance.randrange(25, 200)
        return sport, chance.choice(kinds), minutes, chance.random() < 0.1

    days = [
        day(n, *(session() for _ in range(chance.randrange(3))), free=chance.choice([None, 90]))
        for n in range(chance.randrange(1, 60))
    ]
    plan = plan_of(days, chance.randrange(10, 70), {day(-3).date: 40})
    repair = plan.repair()
    for each in (s for d in days for s in d.sessions if s.id in repair):
        assert not each.is_fixed and repair[each.id].minutes <= each.workout.minutes
    after = plan_of(repaired(days, repair), plan.so_far.fitness, plan.runs_done)
    assert not any(each.repair for each in after.findings())
    assert bool(repair) == any(each.repair for each in plan.findings())
