"""Nothing hard or long follows a race within its recovery, whoever chooses the workout."""

import pytest

from agentlog.reading import OWNER, read
from agents.planning import goals, outcomes, selecting, workouts
from agents.planning.workouts import Details
from tests.agents.planning.scenes import ahead, on, with_season
from training import plan
from training.metrics.workouts import Prescription
from training.models import Season

MARATHON = Prescription("race", 220, "City", "running")


@pytest.fixture
def runner(rider):
    return with_season(rider, sports=["running"])


def too_much(rider, first, last):
    days = plan.workouts(rider.athlete).filter(date__range=(rider.day(first), rider.day(last)))
    return [w.current for w in days if w.current.is_key or w.minutes > 60]


@pytest.mark.parametrize("priority", "ABC")
def test_a_marathon_of_any_priority_gets_two_weeks(runner, priority):
    goal = {"name": "City marathon", "date": runner.day(12), "priority": priority}
    goals.save_goal(runner.athlete, goal, runner.origin)
    assert too_much(runner, 13, 26) == [] and too_much(runner, 27, 40)


def test_a_race_added_as_a_workout_rebuilds_the_days_after_it_once(runner):
    assert too_much(runner, 6, 19)
    workouts.add_workout(runner.athlete, Details(runner.day(5), MARATHON), runner.origin)
    runner.run()
    assert too_much(runner, 6, 19) == []
    runner.go_to("08:00", 1)
    runner.run()
    sources = [entry.outcome["source"] for entry in runner.log("plan_regeneration")]
    assert sources == ["manual", "limits"]


def test_the_mornings_choice_and_train_now_keep_to_it(runner):
    runner.use_mode("auto")
    offset = next(n for n in range(2, 9) if on(runner, n).current.is_key)
    runner.go_to("08:00", offset)
    workouts.add_workout(runner.athlete, Details(runner.day(-4), MARATHON), runner.origin)
    runner.run()
    assert too_much(runner, 0, 0) == []
    assert "recovering from a race" in runner.log("workout_adaptation")[-1].text()
    entry = selecting.train_now(runner.athlete, 150, "outdoors", runner.origin)
    winner = Prescription(**read(entry, OWNER).outcome["winner"])
    assert not winner.is_key and winner.minutes <= 45


@pytest.mark.parametrize(("raced", "repairs"), [(True, 0), (False, 1)])
def test_a_missed_session_is_not_made_up_within_it(rider, raced, repairs):
    race = workouts.add_workout(rider.athlete, Details(rider.day(-3), MARATHON), rider.origin)
    missed = rider.plan("threshold", 60)
    rider.plan("endurance", 60, 2)
    for skipped in [missed] if raced else [missed, race]:
        outcomes.mark_skipped(rider.athlete, skipped.pk, True, rider.origin)
    rider.run()
    assert rider.athlete.changes.count() == repairs


@pytest.mark.parametrize(("sport", "rebuilds"), [("running", 1), ("cycling", 0)])
def test_a_season_from_before_the_limits_is_rebuilt_if_it_could_break_them(rider, sport, rebuilds):
    with_season(rider, sports=[sport])
    before, long_one = [row[1:3] for row in ahead(rider)], on(rider, 11)
    Season.objects.update(limits_version=1)
    if rebuilds:
        long_one.plan(Prescription("long", 180, sport="running"))
        long_one.save()
    for _ in range(2):
        rider.run()
    assert len(rider.log("plan_regeneration")) == 1 + rebuilds
    assert [row[1:3] for row in ahead(rider)] == before
