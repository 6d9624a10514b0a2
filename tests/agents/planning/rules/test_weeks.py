"""How a week is fitted to the athlete's time, wishes and state."""

import pytest

from agents.planning.rules.season.build import build_season
from agents.planning.rules.season.inputs import Availability
from agents.readiness.rules.policy import Policy
from tests.agents.planning.rules import properties
from tests.agents.planning.rules.athletes import day, request
from tests.agents.planning.rules.ridden import Ridden, week_from
from training.library import TEMPLATES
from training.metrics.workouts import Prescription
from training.preferences import Preferences, Restriction

RUNNER = Preferences(("running",))


def loading_weeks(ridden):
    return [ridden.on(week_from(monday)) for monday in ridden.mondays("loading")]


def test_the_long_session_goes_on_the_roomiest_day():
    ridden = Ridden(request(minutes=(60, 60, 200, 60, 0, 90, 90)))
    assert {week[2].kind for week in loading_weeks(ridden)} == {"long"}


def test_seven_free_days_still_leave_a_rest_day():
    ridden = Ridden(request(minutes=(90,) * 7, fitness=60))
    assert all("rest" in [workout.kind for workout in week] for week in loading_weeks(ridden))


def test_sessions_last_whole_five_minutes():
    ridden = Ridden(request(minutes=(0, 62, 77, 58, 0, 183, 121)))
    assert {workout.minutes % 5 for workout in ridden.on(ridden.dates)} == {0}


def test_a_holiday_is_the_recovery_week():
    away = Availability((0, 60, 75, 60, 0, 180, 120), dict.fromkeys(week_from(day(7)), 0))
    ridden = Ridden(request(availability=away, targets=()))
    assert ridden.minutes(week_from(day(7))) == 0
    assert ridden.mondays("recovery")[:2] == [day(7), day(35)]


def test_a_settled_day_is_left_alone_and_counts_in_its_week():
    club = Prescription("threshold", 120, "Club ride")
    plain, ridden = (
        Ridden(request(fitness=30)),
        Ridden(request(fitness=30, fixed={day(9): (club,)})),
    )
    assert ridden.season.days[9].sessions == ()
    assert not ridden.is_hard(day(8))
    assert not ridden.is_hard(day(10))
    week = week_from(day(7))
    assert ridden.minutes(week) == pytest.approx(plain.minutes(week), abs=10)


def test_hard_days_do_not_meet_across_the_first_day():
    assert Ridden(request(first_day=day(1))).is_hard(day(1))
    joined = request(first_day=day(1), day_before=(Prescription("vo2max", 60),))
    assert not Ridden(joined).is_hard(day(1))


def test_starting_fatigue_clears_before_training_starts():
    days = build_season(request(first_day=day(1), fatigue=100)).days
    tired = [each for each in days if each.form < -30]
    assert tired == list(days[: len(tired)])
    assert {each.workouts[0].kind for each in tired} == {"rest"}


def test_tight_limits_of_the_athletes_own_are_kept():
    policy = Policy(form_threshold=-12, ramp_limit=2)
    ridden = Ridden(request(policy=policy, minutes=(0, 90, 90, 90, 0, 300, 240)))
    assert not list(properties.every_call_is_go(ridden))
    assert not list(properties.ramp_is_within_the_limit(ridden))
    assert ridden.morning(day(97)).fitness > 45


def test_a_runner_who_may_not_run_rides_and_then_returns_with_short_runs():
    ban = Restriction("running", day(7), day(27))
    ridden = Ridden(request(preferences=Preferences(("running", "cycling"), restrictions=(ban,))))
    assert {w.sport for w in ridden.on(map(day, range(7, 28))) if w.minutes} == {"cycling"}
    assert 0 < max(w.minutes for w in ridden.on(week_from(day(28))) if w.sport == "running") <= 40


def test_a_disliked_kind_has_a_stand_in():
    ridden = Ridden(request(model="polarised", preferences=Preferences(disliked=("vo2max",))))
    assert "vo2max" not in {workout.kind for workout in ridden.on(ridden.dates)}
    assert sum(map(ridden.is_hard, week_from(day(0)))) == 2


@pytest.mark.parametrize(
    ("liked", "kind"),
    [(("cycling",), "recovery"), (("mobility",), "mobility"), (("rest",), "rest")],
)
def test_recovery_is_of_the_kind_that_the_athlete_prefers(liked, kind):
    season = build_season(request(weeks=8, preferences=Preferences(recovery=liked)))
    assert {each.workouts[0].kind for each in season.days[56:59]} == {"rest", kind}


def test_running_grows_cautiously():
    ridden = Ridden(request(weeks=30, minutes=(120,) * 6 + (180,), fitness=20, preferences=RUNNER))
    weeks = loading_weeks(ridden)
    for index, monday in enumerate(ridden.mondays("loading")[1:], 1):
        week, before = weeks[index], weeks[:index]
        assert sum(w.load for w in week) <= 1.2 * max(sum(w.load for w in b) for b in before)
        longest = max(w.minutes for b in before for w in b)
        assert max(w.minutes for w in week) <= max(
            longest + 10, 40 + ridden.morning(monday).fitness
        )


def test_a_newcomer_starts_with_easy_sessions():
    ridden = Ridden(request(fitness=0))
    assert {w.kind for w in ridden.on(map(day, range(14)))} == {"rest", "endurance"}


def test_a_lifter_lifts_most_days_with_heavy_legs_twice_at_most():
    lifter = Preferences(("strength",), ("barbell", "dumbbells"))
    ridden = Ridden(request(minutes=(60,) * 7, fitness=15, preferences=lifter, targets=()))
    for week in loading_weeks(ridden):
        lifts = [TEMPLATES[workout.template] for workout in week if workout.kind == "strength"]
        assert len(lifts) == 4
        assert 1 <= sum(lift.heavy_legs for lift in lifts) <= 2
        assert {workout.kind for workout in week} <= {"strength", "mobility", "rest"}
