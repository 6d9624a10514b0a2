"""A plan's first runs start from those that the athlete has really done."""

import pytest

from agents.planning import goals, seasons
from athletes.transactions import atomic_for
from tests.rider import csv
from training import plan
from training.dates import monday_of


def did(rider, sport, minutes, offsets):
    rows = [{"date": rider.day(n), "sport": sport, "minutes": minutes, "load": 70} for n in offsets]
    rider.upload(csv(rows))


def start_running(rider):
    rider.set(starting_fitness=70)
    settings = {"weekly_minutes": [0, 90, 90, 90, 0, 180, 180], "sports": ["running"]}
    goals.plan_for(rider.athlete, rider.day(120), settings, rider.origin)


def longest_this_week(rider):
    week = plan.workouts(rider.athlete).filter(date__range=(rider.day(1), rider.day(6)))
    return max(workout.minutes for workout in week.filter(sport="running"))


@pytest.fixture
def monday(rider):
    rider.go_to("08:00", (monday_of(rider.day(7)) - rider.day()).days)
    return rider


@pytest.mark.parametrize(("days_ago", "longest"), [(3, 45), (9, 45), (40, 20)])
def test_a_fit_cyclist_starts_from_the_last_months_longest_run(monday, days_ago, longest):
    did(monday, "cycling", 120, range(-45, 0))
    did(monday, "running", 40, range(-days_ago - 14, 1 - days_ago, 2))
    start_running(monday)
    assert longest_this_week(monday) == longest


def test_a_race_does_not_vouch_for_long_runs(monday):
    did(monday, "running", 40, range(-15, 0))
    did(monday, "running", 220, [-20])
    monday.athlete.goals.create(name="City", date=monday.day(-20), sport="running")
    start_running(monday)
    assert longest_this_week(monday) == 45


def test_with_no_activities_fitness_vouches_for_the_first_run_alone(monday):
    start_running(monday)
    first = plan.workouts(monday.athlete).filter(minutes__gt=0).first()
    assert first.minutes >= 50
    assert longest_this_week(monday) <= 1.1**4 * first.minutes


def test_three_answers_stand_in_for_a_history_until_a_month_of_real_training_has(monday):
    said = {"running": {"weekly_minutes": 300, "sessions": 4, "longest": 120}}
    values = {"recent_training": said, "recent_training_on": monday.day()}
    goals.change_plan_settings(monday.athlete, values, monday.origin)
    start_running(monday)
    assert 110 <= longest_this_week(monday) <= 132

    monday.go_to("08:00", 35)
    did(monday, "running", 30, range(-20, 0, 2))
    seasons.build_plan(monday.athlete, monday.origin)
    assert longest_this_week(monday) == 35


def test_rebuilding_after_each_run_adds_no_further_step(monday):
    did(monday, "running", 40, range(-30, 0))
    start_running(monday)
    for _ in range(3):
        monday.go_to("08:00", 1)
        did(monday, "running", 45, [0])
        with atomic_for(monday.athlete, monday.origin) as tx:
            seasons.regenerate(tx, "manual", even_if_on_track=True)
        next_week = monday_of(monday.day(7))
        week = plan.workouts(monday.athlete).filter(date__gt=monday.day(), date__lt=next_week)
        assert max(workout.minutes for workout in week) == 45
