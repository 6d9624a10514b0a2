"""Levels, and the workouts that follow them, through the real scheduler."""

import datetime as dt

import pytest

from agentlog.reading import Audience, read
from agents.ability import levels, outlooks
from agents.ability.rules.choosing import Choice, Coming, choose
from agents.debrief.derived import Derived
from agents.planning.inputs.levels import logged_levels
from agents.readiness.rules.policy import Policy
from athletes.models import Measure
from athletes.thresholds import set_threshold
from benchmarks import closed_loop
from tests.agents.planning.scenes import on, with_season
from tests.untidy import as_written, live_until, ride
from tests.web.pages.charts import words
from tests.web.pages.plans import from_library
from training.library import TEMPLATES
from training.library.difficulty import difficulty
from training.metrics import fitness
from training.preferences import Preferences
from training.prescribing import prescribe

THRESHOLD = "ride_threshold_3x10"


def tap(owner, rider, workout, **answer):
    for _ in range(2):
        owner.post(f"/workouts/{workout.pk}/felt/", answer)
    rider.tick()


def level(rider, kind="threshold"):
    return logged_levels(rider.athlete)["cycling"][kind]


@pytest.fixture
def thursday(rider):
    """A season's first hard day."""
    with_season(rider, weeks=20)
    rider.go_to("19:00", 2)
    rider.tick()
    return on(rider, 0)


def test_one_tap_without_sensors_makes_the_coming_workouts_harder(rider, owner, thursday, command):
    before = on(rider, 5).current
    tap(owner, rider, thursday, felt="easy")
    change = rider.athlete.changes.get()
    summary = rider.log("proposed_adaptation")[0].summary
    assert summary.startswith("Sweet spot 3 × 8 min on Thu 5 March felt easy, so Tuesday is Sweet")
    assert rider.athlete.activities.get(date=rider.day()).load == pytest.approx(
        thursday.current.load
    )

    rider.answer(change, "approve")
    rider.tick()
    after = on(rider, 5)
    assert difficulty(after.current) > difficulty(before) + 1 and after.minutes <= 75
    assert str(after.current) == str(before)
    assert f"{before.name} → {after.name}" in rider.log("adaptation_decision")[0].summary
    assert rider.athlete.changes.count() == len(rider.log("level")) == 1
    assert "Comfortable" in words(owner.get(f"/workouts/{after.pk}/"))
    assert owner.get(f"/workouts/{after.pk}/download/zwo/").status_code == 200
    replayed = command("replay", "ada", "--json").json
    assert replayed["same"] == replayed["replayed"] > 1


@pytest.mark.parametrize("mode", ["preview", "recommend"])
def test_how_it_went_is_withheld_with_the_activities(rider, owner, thursday, mode):
    rider.use_mode(mode)
    tap(owner, rider, thursday, felt="easy")
    barred = Audience(allows_source=lambda source: source != "activities")
    for audience, may_read in ((Audience(), True), (barred, False)):
        texts = [read(each, audience).text() for each in rider._entries()]
        assert any("felt easy, so" in text for text in texts) == may_read


def test_a_second_thought_takes_the_proposal_back_and_a_rejection_stands(rider, owner, thursday):
    tap(owner, rider, thursday, felt="easy")
    tap(owner, rider, thursday, reason="too_hard")
    harder, easier = rider.athlete.changes.order_by("pk")
    assert harder.state == "superseded"
    assert all(difficulty(item.new) < difficulty(item.old) for item in easier.items.all())
    rider.answer(easier, "reject")
    live_until(rider, "21:00", 3)
    assert not rider.athlete.changes.filter(state="pending").exists()


@pytest.mark.parametrize("excuse", [None, "bad night", "ill", "unwell", "time"])
def test_only_a_fair_test_lowers_a_level(fit, owner, excuse):
    tap(owner, fit, from_library(fit, THRESHOLD, 60), felt="hard")
    before = level(fit)
    fit.go_to("08:00", 2)
    workout = from_library(fit, THRESHOLD, 60)
    if excuse == "bad night":
        fit.slept_badly()
    elif excuse == "ill":
        fit.check_in(sick=True)
    fit.tick()
    tap(owner, fit, workout, reason=excuse if excuse in ("unwell", "time") else "too_hard")
    assert (level(fit) < before) == (excuse is None)


def test_the_debrief_s_reading_moves_a_level_and_outlooks_are_scored(fit):
    seen = []
    for share in (1, 0.86):
        workout = from_library(fit, THRESHOLD, 60, offset=1)
        live_until(fit, "08:00", 1)
        ride(fit, "17:00", as_written(workout.current, share))
        seen.append(level(fit))
    assert seen[1] < difficulty(workout.current) < seen[0] and len(fit.log("level")) == 2
    assert outlooks.scores(fit.athlete, fit.day(-9), fit.day()) == [("Comfortable", 0, 1)]


def test_a_new_ftp_shifts_levels_and_time_off_fades_them_unless_it_was_an_illness(fit, owner):
    tap(owner, fit, from_library(fit, THRESHOLD, 60), felt="hard")
    before, was = level(fit), prescribe(TEMPLATES["ride_threshold_4x5"], 60)
    set_threshold(fit.athlete, Measure.FTP, 262, fit.day(1), fit.origin)
    fit.tick()
    assert before - level(fit) == pytest.approx(
        difficulty(was, 262 / 250) - difficulty(was), abs=0.4
    )

    shifted = level(fit)
    fit.go_to("08:00", 30)
    assert levels.levels_of(fit.athlete)["cycling"]["threshold"] == pytest.approx(shifted - 1.5)
    fit.go_to("08:00", -29)
    fit.check_in(sick=True)
    fit.go_to("08:00", 29)
    assert levels.levels_of(fit.athlete)["cycling"]["threshold"] == shifted


def test_two_failures_question_the_ftp_until_one_is_taken_back(fit, owner):
    for _ in range(2):
        assert not fit.athlete.agent_actions.exists()
        fit.go_to("08:00", 2)
        workout = from_library(fit, "ride_threshold_4x5", 60)
        tap(owner, fit, workout, reason="too_hard")
    action = fit.athlete.agent_actions.get()
    assert action.state == "pending" and action.arguments["value"] == 238
    tap(owner, fit, workout, reason="time")
    assert fit.athlete.agent_actions.get().state != "pending"


def test_levels_go_with_the_activities_that_showed_them(fit, owner):
    tap(owner, fit, from_library(fit, THRESHOLD, 60), felt="hard")
    (entry,) = fit.log("level")
    assert Derived.of(fit.athlete, [(0, fit.day().isoformat())]).includes(entry)
    assert not Derived.of(fit.athlete, [(0, fit.day(1).isoformat())]).includes(entry)


def choice(form=0, **more):
    today, workout = dt.date(2026, 3, 3), prescribe(TEMPLATES["ride_threshold_4x5"], 75)
    curve = [fitness.Day(today - dt.timedelta(n), 50, 50, 50 - form) for n in range(7, -1, -1)]
    coming = Coming(1, today + dt.timedelta(1), workout, 90, more.pop("may_be_harder", True))
    known, loads = {"cycling": {"threshold": 7.5}}, {coming.date: workout.load}
    chosen = choose(Choice([coming], known, curve, loads, Policy(), Preferences(), **more))
    return workout, chosen.get(1, workout)


def test_limits_easy_weeks_and_habits_bear_on_the_choice():
    planned, free = choice()
    assert free.load > planned.load and difficulty(free) == pytest.approx(7.5, abs=0.4)
    assert choice(form=-29)[1].load <= planned.load
    assert choice(may_be_harder=False)[1] == planned
    assert choice(habits={"cut_short"})[1].minutes <= planned.minutes

    def longest(workout):
        return max(step.seconds for step in workout.session.steps if step.low > 0.9)

    assert longest(choice(habits={"faded"})[1]) < longest(free)


def test_simulated_seasons_miss_less_often_and_break_no_limit():
    groups = [(0.0025, 0.9, True), (0, 1.1, True), (0.0075, 1, False)]
    fixed, adapted = ([closed_loop.live(7, *g, adapts) for g in groups] for adapts in (False, True))
    assert sum(map(closed_loop.missed, adapted)) < 0.75 * sum(map(closed_loop.missed, fixed))
    assert not any(each["past a limit"] for each in adapted)
