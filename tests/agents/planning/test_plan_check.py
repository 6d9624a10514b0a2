"""A plan that Soigneur did not write is checked, and repaired with one tap."""

import io
import json

import pytest
from django.core.management import call_command

from agents.planning import goals, plan_check, workouts
from tests.rider import csv, now_is
from tests.web.api.app import App, error_of
from tests.web.coach.coach import Coach
from training.metrics.workouts import Prescription

PAGE = "/plan/check/"


def checked(rider):
    return plan_check.check_plan(rider.athlete, rider.day())


def kinds(rider):
    return [each.findings[0].kind for each in checked(rider).each]


def run(rider, minutes, offset):
    wanted = Prescription("endurance", minutes, sport="running")
    return workouts.add_workout(
        rider.athlete, workouts.Details(rider.day(offset), wanted), rider.origin
    )


def ran(rider, minutes, offset):
    rider.upload(csv([{"date": rider.day(offset), "sport": "running", "minutes": minutes}]))


@pytest.fixture
def untidy(rider):
    """A long run, two hard days and a ride with no time for it."""
    rider.rode([50] * 40, until=-4)
    ran(rider, 40, -3)
    goals.change_plan_settings(
        rider.athlete, {"weekly_minutes": [90] * 7, "sports": ["cycling", "running"]}, rider.origin
    )
    return [
        run(rider, 80, 1),
        rider.plan("threshold", 60, 3),
        rider.plan("vo2max", 60, 4),
        rider.plan("endurance", 150, 6),
    ]


def test_each_finding_is_repaired_by_itself_once_and_can_be_undone(rider, owner, untidy):
    assert kinds(rider) == ["long_run", "hard_days", "hours"]
    shown = owner.get(PAGE)
    assert "3 things to look at" in shown.text and "a big step from 40 min" in shown.text
    key = shown.context["check"].each[1].key
    for _ in range(2):
        shown = owner.post(PAGE, {"repair": key}, follow=True)
    assert [*map(now_is, untidy)][:3] == [("endurance", 80), ("threshold", 60), ("endurance", 60)]
    [card] = shown.context["made"]
    owner.post(card.url, {"action": "undo"})
    assert now_is(untidy[2]) == ("vo2max", 60)


def test_the_repair_of_all_can_be_undone_after_its_first_day(rider, untidy):
    change = plan_check.repair(rider.athlete, checked(rider).whole.key, rider.origin)
    assert not kinds(rider)
    rider.go_to("08:00", 2)
    rider.answer(change, "undo")
    assert [each.minutes for each in untidy if now_is(each)] == [45, 60, 60, 150]


def test_a_repair_from_a_page_left_open_changes_nothing(rider, owner, untidy):
    key = checked(rider).whole.key
    workouts.cancel_workout(rider.athlete, untidy[1].pk, rider.origin)
    assert "the plan has changed" in owner.post(PAGE, {"repair": key}, follow=True).text
    assert not rider.athlete.changes.exists()


def test_form_starts_from_the_athletes_own_fatigue(rider):
    rider.rode([50] * 40)
    for offset in (0, 1):
        rider.plan("endurance", 150, offset)
    assert not kinds(rider)
    rider.upload(csv([{"date": rider.day(-1), "load": 230, "name": "Big day"}]))
    assert kinds(rider) == ["form"]


@pytest.mark.parametrize("begins", [1, 60])
def test_a_steady_plan_is_not_faulted_for_what_is_unknown(rider, begins):
    for offset in range(begins, begins + 21):
        run(rider, 100 if offset % 7 == 5 else 70, offset)
    assert not kinds(rider)
    assert "you are taken to be used to 100 min" in checked(rider).assumed[1]


def test_the_weeks_until_a_plan_begins_do_not_count_as_rest(rider):
    rider.rode([70] * 60, until=-4)
    ran(rider, 60, -3)
    goals.change_plan_settings(rider.athlete, {"sports": ["cycling", "running"]}, rider.origin)
    for offset in range(90, 104):
        rider.plan("endurance", 100, offset)
    run(rider, 120, 105)
    assert kinds(rider) == ["long_run"]


def test_under_supervision_the_coach_decides(rider, owner, untidy):
    coach = Coach("carla", rider)
    rider.use_mode("supervised")
    shown = owner.post(PAGE, {"repair": checked(rider).each[0].key}, follow=True).text
    assert "Waiting for carla" in shown and now_is(untidy[0]) == ("endurance", 80)
    assert "40 min" not in coach.get("log", rider.athlete.pk)


@pytest.mark.parametrize("biometrics", [True, False])
def test_a_coach_checks_and_repairs_what_they_may_see(rider, untidy, biometrics):
    coach = Coach("carla", rider, biometrics=biometrics)
    shown = coach.get("check_plan", rider.athlete.pk)
    assert "Hard days meet" in shown and ("40 min" in shown) == biometrics
    coach.post("check_plan", rider.athlete.pk, repair=checked(rider).each[1].key)
    assert now_is(untidy[2]) == ("endurance", 60)


def test_the_api_and_the_command_give_the_same(rider, untidy):
    found, printed = App(rider).get("plan/check").json(), io.StringIO()
    call_command("show", rider.athlete.username, "findings", "--json", stdout=printed)
    assert json.loads(printed.getvalue()) == found
    key = found["repair"]["key"]
    assert App(rider, "training:read").post("plan/repair", key=key).status_code == 403
    assert App(rider).post("plan/repair", key=key).json()["state"] == "approved"
    assert error_of(App(rider).post("plan/repair", key=key))[0] == 409
    assert App(rider).get("plan/check").json()["findings"] == []


def test_with_no_plan_it_says_so(owner):
    assert "Nothing is planned yet" in owner.get(PAGE).text
