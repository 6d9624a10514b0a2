"""The checks of days that a person planned."""

import datetime as dt
import random
from dataclasses import replace

import pytest

from agents.planning.rules.checks import Day, Session, check, repair_of, repaired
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


LONG, RUN = ("cycling", "long", 180), ("running", "endurance", 45)


@pytest.mark.parametrize(
    ("free", "there", "minutes"),
    [
        (220, [], [180, 40]),
        (150, [], [120, 30]),
        (60, [], [40, 20]),
        (40, [], [20, 20]),
        (35, [], [35, 0]),
        (15, [], [180, 45]),
        (210, [EASY], [120, 30, 60]),
        (120, [EASY], [100, 20, 0]),
        (120, [HARD], [40, 20, 60]),
        (70, [EASY], [50, 20, 0]),
        (70, [(*EASY, True)], [180, 45, 60]),
        (70, [HARD], [180, 45, 60]),
    ],
)
def test_a_moved_brick_shrinks_as_a_whole(free, there, minutes):
    days = [day(0, LONG, RUN, *there, free=free)]
    [finding] = check(days, moved=[0], following=[1])
    assert [each.workout.minutes for each in repaired(days, finding.repair)[0].sessions] == minutes


def test_an_easy_session_that_gives_way_may_leave_the_moved_one_whole():
    days = [day(0, ("cycling", "threshold", 30), ("cycling", "endurance", 80), free=90)]
    assert found(days, moved=[0]) == [("hours", {1: ("endurance", 60)})]


@pytest.mark.parametrize("seed", range(5))
def test_a_moves_repair_fits_the_day_and_rests_nothing_that_was_put_there(seed):
    chance = random.Random(seed)
    for _ in range(400):
        kinds = chance.choices(["long", "endurance", "recovery"], k=chance.randint(1, 4))
        sessions = [("cycling", k, chance.randint(10, 200), chance.random() < 0.1) for k in kinds]
        roles = ["moved", *chance.choices(["moved", "following", "there"], k=len(kinds) - 1)]
        ids = {role: [n for n, each in enumerate(roles) if each == role] for role in set(roles)}
        ids.pop("there", None)
        before = day(0, *sessions, free=chance.randint(0, 300))
        repair = repair_of(check([before], **ids))
        [after] = repaired([before], repair)
        for old, new in zip(before.sessions, after.sessions, strict=True):
            assert new.workout.minutes < old.workout.minutes or old.id not in repair
            assert new == old or not old.is_fixed
            assert new.workout.minutes or old.id not in ids["moved"]
        if repair and not all(sessions[n][3] for n in ids["moved"]):
            assert not check([after], **ids)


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
