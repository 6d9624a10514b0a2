"""The checks of days that a person planned."""

import datetime as dt
import random
from dataclasses import replace

import pytest

from agents.planning.rules.checks import Day, Session, check, repair_of
from training.metrics.workouts import Prescription

MONDAY = dt.date(2026, 3, 2)


def day(n, *sessions, free=None, barred=()):
    """Each session is a sport, a kind, minutes, and perhaps True for fixed. Ids are 10n, 10n+1."""
    made = [
        Session(10 * n + place, Prescription(kind, minutes, sport=sport), sport, *fixed)
        for place, (sport, kind, minutes, *fixed) in enumerate(sessions)
    ]
    return Day(MONDAY + dt.timedelta(n), made, free, barred)


def found(days, *args, **more):
    return [
        (each.kind, {pk: (new.kind, new.minutes) for pk, new in each.repair.items()})
        for each in check(days, *args, **more)
    ]


HARD, EASY = ("cycling", "threshold", 60), ("cycling", "endurance", 60)


@pytest.mark.parametrize(
    ("days", "moved", "findings"),
    [
        ([day(0, HARD, EASY, free=120)], [], []),
        ([day(0, HARD, EASY, free=100)], [], [("hours", {1: ("endurance", 40)})]),
        ([day(0, HARD, EASY, free=100)], [0], [("hours", {0: ("threshold", 40)})]),
        ([day(0, HARD, EASY, free=70)], [], [("hours", {1: ("rest", 0)})]),
        ([day(0, HARD, free=0)], [0], [("hours", {})]),
        ([day(0, ("cycling", "test", 60), free=45)], [], [("hours", {0: ("endurance", 45)})]),
        ([day(0, HARD), day(1, HARD)], [], [("hard_days", {10: ("endurance", 60)})]),
        ([day(0, HARD), day(1, HARD)], [10], [("hard_days", {0: ("endurance", 60)})]),
        ([day(0, (*HARD, True)), day(1, HARD)], [10], [("hard_days", {10: ("endurance", 60)})]),
        ([day(0, HARD), day(1, HARD), day(3, EASY)], [30], []),
        (
            [day(0, HARD), day(1, HARD), day(2, (*HARD, True))],
            [10],
            [("hard_days", {10: ("endurance", 60)})],
        ),
        ([day(0, HARD, ("swimming", "threshold", 45)), day(1, EASY)], [], []),
        ([day(0, HARD), day(1, ("swimming", "threshold", 45))], [], []),
        ([day(0, HARD, ("running", "tempo", 40))], [1], [("two_hard", {0: ("endurance", 60)})]),
        ([day(0, ("cycling", "race", 70, True), ("running", "race", 45, True))], [], []),
        ([day(0, HARD, barred={"cycling"})], [], [("restricted", {0: ("rest", 0)})]),
    ],
)
def test_each_finding_comes_with_its_repair(days, moved, findings):
    assert found(days, moved=moved) == findings


@pytest.mark.parametrize(
    ("longest", "days_ago", "minutes", "cut_to"),
    [
        (30, 1, 35, None),
        (30, 1, 36, 35),
        (100, 30, 110, None),
        (100, 30, 111, 110),
        (30, 31, 90, None),
    ],
)
def test_a_run_is_held_to_the_month_before(longest, days_ago, minutes, cut_to):
    runs = {MONDAY - dt.timedelta(days_ago): longest}
    expected = [("long_run", {0: ("endurance", cut_to)})] if cut_to else []
    assert found([day(0, ("running", "endurance", minutes))], runs) == expected


def test_a_run_that_is_cut_does_not_vouch_for_the_next():
    days = [day(n, ("running", "long", minutes)) for n, minutes in ((0, 60), (7, 120), (14, 120))]
    assert [each.minutes for each in repair_of(check(days)).values()] == [65, 70]


def test_a_repaired_plan_has_nothing_left_to_find():
    kinds = ("endurance", "long", "threshold", "vo2max", "test")
    for seed in range(100):
        rng = random.Random(seed)

        def session(rng=rng):
            sport = rng.choice(("cycling", "running", "swimming"))
            return sport, rng.choice(kinds), rng.randrange(20, 200, 5)

        days = [
            day(
                n,
                *(session() for _ in range(rng.randrange(3))),
                free=rng.choice((None, 0, 60, 240)),
            )
            for n in range(28)
        ]
        repair = repair_of(check(days))
        repaired = [
            replace(
                d, sessions=[replace(s, workout=repair.get(s.id, s.workout)) for s in d.sessions]
            )
            for d in days
        ]
        assert repair and check(repaired) == [], seed
