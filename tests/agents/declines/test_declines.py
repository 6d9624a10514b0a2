"""Getting worse for weeks, lived through a day at a time."""

import datetime as dt
import re

import pytest
from django.core import mail
from django.urls import reverse

from agentlog.reading import Audience, read
from agents.account import retention
from agents.declines import following
from agents.operations import agent_actions
from agents.planning import seasons
from agents.readiness.current import current_call
from agents.readiness.inputs.records import Records
from agents.readiness.inputs.snapshots import Snapshots
from agents.readiness.rules.decide import decide
from agents.readiness.rules.policy import Policy
from athletes.transactions import Refused
from tests.agents.planning.scenes import with_season
from tests.rider import csv, now_is, steady_nights
from training import plan

BAD, GOOD = {"hrv": 42, "resting_hr": 58}, {"hrv": 60, "resting_hr": 50}
CAUSE = "Is your device or medication new?"
EASY = ("rest", "recovery", "mobility")


def declining(rider, days, values=BAD):
    """A steady month, and then these days up to today."""
    steady = [
        {key: night[key] for key in ("date", *GOOD)} for night in steady_nights(rider.day(1 - days))
    ]
    rider.upload(csv([*steady, *({"date": rider.day(-n), **values} for n in range(days))]))
    return rider.decision()


def next_morning(rider, values=BAD, days=1):
    for _ in range(days):
        rider.go_to("08:00", 1)
        if values:
            rider.upload(csv([{"date": rider.day(), **values}]))
    return rider.decision()


def answer(rider, owner, reply):
    question = rider.athlete.questions.latest("pk")
    for _ in range(2):
        owner.post(reverse("answer_question", args=[question.pk]), {"answer": reply})
    rider.work()
    return current_call(rider.athlete, rider.day()).decision


def week(rider):
    return rider.athlete.agent_actions.filter(operation="recovery_week")


def test_it_is_asked_about_once_and_stays_a_decline_until_the_athlete_says_otherwise(rider, owner):
    declining(rider, 6)
    page = owner.get("/").text
    assert "doctor" not in page
    assert CAUSE in page and page.count("<figure>") == 2 and "since 26 Feb" in page
    assert "has been down since Thu 26 February" in rider.log("readiness")[-1].summary

    assert next_morning(rider).decline and answer(rider, owner, "same").decline
    assert CAUSE not in owner.get("/").text
    next_morning(rider, GOOD, days=3)
    assert next_morning(rider, days=6).decline and rider.athlete.questions.count() == 1


def test_a_new_device_restarts_the_baseline_from_its_first_night_and_leaves_the_past(rider, owner):
    declining(rider, 9)
    next_morning(rider)
    before = rider.log()
    decision = answer(rider, owner, "new")

    assert (decision.verdict, decision.signals[0].baseline) == ("GO", 42)
    assert rider.log()[: len(before)] == before
    assert sum("You answered" in entry.summary for entry in rider.log()) == 1
    yesterday = Snapshots(Records(rider.athlete, rider.day(-1), rider.day())).on(rider.day(-1))
    assert decide(yesterday, Policy()).decline
    assert next_morning(rider, {"hrv": 29, "resting_hr": 66}).verdict == "MODIFY"


def test_a_slipped_tap_can_be_changed_in_the_log(rider, owner):
    declining(rider, 9)
    assert answer(rider, owner, "new").verdict == "GO"
    assert "No, nothing is new" in owner.get(reverse("log")).text
    assert answer(rider, owner, "same").decline


def test_the_message_has_a_link_for_each_answer_which_acts_only_when_pressed(rider, client):
    declining(rider, 6)
    rider.work()
    (body,) = [each.body for each in mail.outbox if CAUSE in each.body]
    links = dict(re.findall(r"^(Yes|No), [^:]+: (\S+)", body, re.MULTILINE))
    assert "Nothing changes until" in client.get(links["Yes"]).text
    assert rider.athlete.questions.get().answer is None

    assert "You answered" in client.post(links["Yes"]).text
    assert (rider.athlete.questions.get().answer, rider.log()[-1].surface) == ("new", "email")
    rider.go_to("08:00", 3)
    assert client.post(links["No"]).status_code == 410


def test_those_who_may_not_see_readings_learn_none_from_it(rider):
    rider.plan("vo2max", 75, offset=2)
    declining(rider, 6)
    for entry in (rider.athlete.questions.get().entry, week(rider).get().entry):
        assert "42" in str(rider.log()[entry.seq - 1].content.reasoning)
        assert "ms" not in re.findall(r"\w+", str(read(entry, Audience(biometrics=False)).content))


def test_without_a_wearable_check_ins_are_the_trend(rider, owner):
    mornings = []
    for _ in range(5):
        mornings.append(next_morning(rider, None).verdict)
        rider.check_in(fatigue=5, soreness=4)
        rider.work()
    assert mornings == ["GO", "GO", "GO", "REST", "REST"]
    assert "Do you feel ill?" in owner.get("/").text and rider.athlete.questions.count() == 1

    assert answer(rider, owner, "fever").tipped[0].key == "illness"
    with pytest.raises(Refused, match="Check in"):
        following.answer(rider.athlete, rider.athlete.questions.get().pk, "tired", rider.origin)


@pytest.mark.parametrize(
    ("loads", "said"),
    [([50] * 40 + [110] * 12, "too much training"), ([50] * 52, "unlikely cause")],
)
def test_it_says_what_the_training_was_doing(rider, loads, said):
    rider.plan("tempo", 60, offset=1)
    rider.rode(loads)
    declining(rider, 6)
    for entry in (rider.log("readiness")[-1], rider.log("coach_action")[-1]):
        assert said in str(entry.content.reasoning)


def test_one_recovery_week_is_proposed_and_the_season_is_rebuilt_round_it(rider):
    with_season(rider)

    def ahead(first, last):
        found = plan.workouts(rider.athlete).filter(date__range=(rider.day(first), rider.day(last)))
        return [workout.original for workout in found]

    declining(rider, 6)
    next_morning(rider)
    planned = ahead(1, 6)
    agent_actions.answer(rider.athlete, week(rider).get().pk, "approve", rider.origin)
    seasons.build_plan(rider.athlete, rider.origin)

    assert any(each.is_hard for each in planned) and any(each.is_hard for each in ahead(7, 20))
    assert all(each.kind in EASY and each.minutes <= 45 for each in ahead(0, 6))
    weeks = plan.season_of(rider.athlete).weeks
    assert [weeks[day]["type"] for day in ("2026-03-02", "2026-03-09")] == ["recovery", "loading"]
    next_morning(rider)
    assert week(rider).count() == 1 and not rider.athlete.changes.filter(state="pending")

    agent_actions.answer(rider.athlete, week(rider).get().pk, "undo", rider.origin)
    assert any(each.kind not in EASY for each in ahead(0, 5))
    assert not plan.workouts(rider.athlete).filter(date__gt=rider.day(), by_planner=False)


def test_an_athletes_own_plan_is_eased_too_but_not_a_race_or_what_comes_later(rider):
    hard, race, later = (
        rider.plan(k, 90, n) for k, n in (("vo2max", 2), ("race", 4), ("tempo", 7))
    )
    declining(rider, 6)
    agent_actions.answer(rider.athlete, week(rider).get().pk, "approve", rider.origin)
    assert [*map(now_is, (hard, race, later))] == [("recovery", 45), ("race", 90), ("tempo", 90)]
    agent_actions.answer(rider.athlete, week(rider).get().pk, "undo", rider.origin)
    assert now_is(hard) == ("vo2max", 90)


def test_the_week_is_withdrawn_if_the_nights_come_back_before_it_is_answered(rider):
    rider.plan("tempo", 60, offset=6)
    declining(rider, 6)
    assert next_morning(rider, GOOD, days=3).verdict == "GO"
    assert week(rider).get().state == "expired"


def test_an_illness_explains_it_so_nothing_is_asked_or_proposed(rider):
    rider.plan("tempo", 60, offset=2)
    rider.check_in(sick=True)
    declining(rider, 6)
    assert not rider.athlete.questions.exists() and not week(rider).exists()


def test_after_two_weeks_it_is_escalated_once_and_that_ends_when_it_lifts(rider):
    mild = {"hrv": 46.5, "resting_hr": 54.8}
    assert declining(rider, 7, mild).decline and not rider.athlete.escalations.exists()
    next_morning(rider, mild, days=6)
    assert not rider.athlete.escalations.exists()
    for _ in range(3):
        next_morning(rider, mild)
    assert ["two weeks" in entry.summary for entry in rider.log("escalation")] == [True]
    next_morning(rider, GOOD, days=7)
    assert rider.athlete.escalations.get().ended_on == rider.day()


@pytest.mark.parametrize(("fatigue", "is_offered"), [(2, True), (4, False), (None, False)])
def test_after_six_weeks_of_feeling_well_it_is_offered_as_normal(rider, owner, fatigue, is_offered):
    declining(rider, 40)
    for _ in range(4):
        assert next_morning(rider).decline
        rider.check_in(fatigue=fatigue)
    rider.run()
    assert ("Is this your new normal?" in owner.get("/").text) == is_offered
    if is_offered:
        assert answer(rider, owner, "new").verdict == "GO"
        assert CAUSE not in owner.get("/").text


def test_the_receipt_draws_the_nights_and_the_backtest_and_fitness_page_agree(rider, owner):
    declining(rider, 35)
    entry = rider.log("readiness")[-1]
    page = owner.get(reverse("entry", args=[entry.id])).text
    assert page.count('class="worse"') == 70 and 'name="hrv_trend"' in page
    assert "Resting heart rate this week" in owner.get(reverse("backtest")).text
    hrv = owner.get(reverse("fitness")).context["trends"][0]
    assert (hrv["latest"]["usual"], hrv["side"]) == ("60", "below")


def test_it_goes_with_the_wellness_data(rider, owner):
    rider.plan("tempo", 60, offset=2)
    declining(rider, 6)
    retention.delete_wellness(rider.athlete, rider.origin)
    assert not (rider.athlete.declines.exists() or rider.athlete.questions.exists())
    assert "42 ms" not in str([entry.content for entry in rider.log()])
    rider.clock.shift(dt.timedelta(hours=1))
    assert owner.get("/").status_code == 200
