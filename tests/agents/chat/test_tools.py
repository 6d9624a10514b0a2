"""Each tool that changes something, and its undo."""

import pytest

from agents.operations import agent_actions
from agents.operations.personal import RedFlag
from agents.operations.workouts import Kind
from agents.planning import goals, moves
from athletes.transactions import Refused
from tests.agents.debrief.scenes import ride, say
from tests.fakes.model import call
from tests.web.pages.plans import start_plan
from tests.written import FIVE_BY_FOUR, efforts
from training import plan, wellness
from training.metrics.symptoms import RED_FLAGS
from training.metrics.workouts import KINDS


@pytest.fixture
def do(rider, model):
    def do(tool, **arguments):
        model.will([call(tool, **arguments)], "There.")
        return say(rider, "Please").actions.first()

    return do


def reply(rider, action, answer):
    agent_actions.answer(rider.athlete, action.pk, answer, rider.origin)


def everything(rider):
    athlete = rider.athlete
    athlete.refresh_from_db()
    return (
        [(w.date, w.time, w.current, w.original, w.by_planner) for w in plan.workouts(athlete)],
        list(athlete.goals.values_list("name", "date", "priority", "minutes")),
        plan.settings_of(athlete).weekly_minutes,
        athlete.time_off.count(),
        (athlete.morning_time, athlete.mode, athlete.form_threshold),
        wellness.current_symptoms(athlete, rider.day()),
        [each.text for each in athlete.memories.all() if each.text],
    )


def test_every_tool_can_be_undone_and_those_that_delete_or_rebuild_ask_first(owner, rider, do):
    start_plan(owner, rider)
    rider.work()
    ahead = plan.workouts(rider.athlete).filter(date__gt=rider.day(1))
    workout, rest = ahead.filter(minutes__gt=45).first(), ahead.filter(kind="rest").first()
    calls = [
        (False, "move_workout", {"workout_id": workout.pk, "day": rest.date, "time": "17:30"}),
        (False, "swap_workout", {"workout_id": workout.pk, "kind": "mobility", "minutes": 30}),
        (False, "rescale_workout", {"workout_id": workout.pk, "minutes": 20}),
        (True, "swap_workout", {"workout_id": workout.pk, "kind": "rest"}),
        (False, "write_workout", {"day": rest.date, "steps": FIVE_BY_FOUR}),
        (False, "rewrite_workout", {"workout_id": workout.pk, "steps": "- 30m 70%"}),
        (False, "change_settings", {"morning_time": "07:15"}),
        (True, "change_settings", {"mode": "recommend", "form_threshold": -30}),
        (False, "save_memory", {"category": "goal", "text": "You want to ride a century."}),
        (True, "add_race", {"name": "Crit", "day": rider.day(20), "priority": "B"}),
        (True, "set_weekly_time", {"weekday": "saturday", "minutes": 30}),
        (True, "add_time_off", {"first": rider.day(3), "last": rider.day(6)}),
        (True, "delete_race", {"goal_id": rider.athlete.goals.get().pk}),
    ]
    for asks, tool, arguments in calls:
        before, action = everything(rider), do(tool, **arguments)
        assert action.state == ("pending" if asks else "done"), tool
        if asks:
            assert everything(rider) == before
            reply(rider, action, "approve")
        assert everything(rider) != before, tool
        reply(rider, action, "undo")
        assert everything(rider) == before, tool


def test_a_pasted_workout_is_planned_and_a_faulty_line_is_named(rider, model, do):
    assert not do("write_workout", day=rider.day(2), steps="- 10m 60%\n- hard 115%")
    assert "Not done. Line 2" in model.results[-1]
    do("write_workout", day=rider.day(2), steps=FIVE_BY_FOUR)
    assert efforts(rider.athlete.workouts.get().current) == [(240, 1.15)] * 5


def test_illness_adds_to_the_check_in_and_can_be_taken_back(rider, do):
    rider.check_in(soreness=4, pain="niggle")
    before, action = everything(rider), do("report_illness", fever=True)
    symptoms = wellness.current_symptoms(rider.athlete, rider.day())
    assert symptoms.listed() == ["pain:niggle", "ill", "fever"]
    reply(rider, action, "undo")
    assert everything(rider) == before


def test_chat_cannot_talk_a_fever_away(rider, do):
    rider.check_in(sick=True, fever=True, red_flags=("fainting",))
    do("report_illness", fever=False)
    symptoms = wellness.current_symptoms(rider.athlete, rider.day())
    assert symptoms.listed() == ["ill", "fever", "fainting"]


def test_illness_needs_consent_like_any_check_in(rider, model, do):
    rider.consent("biometrics", False)
    assert do("report_illness", fever=True) is None
    assert "only with your consent" in model.results[0]


def test_undo_never_overwrites_a_later_change(rider, do):
    workout = rider.plan("endurance", 90, 1)
    action = do("rescale_workout", workout_id=workout.pk, minutes=60)
    moves.move(rider.athlete, workout.pk, rider.day(3), rider.origin, revision=2)
    with pytest.raises(Refused, match="has changed since"):
        reply(rider, action, "undo")


def test_undoing_a_race_with_an_event_gives_the_plan_its_sports_back(rider, do):
    goals.change_plan_settings(rider.athlete, {"sports": ["cycling"]}, rider.origin)
    action = do("add_race", name="Berlin", day=rider.day(90), priority="A", event="marathon")
    assert rider.athlete.goals.get().distance_km == 42.195
    assert plan.settings_of(rider.athlete).sports == ["running", "cycling"]
    reply(rider, action, "undo")
    assert plan.settings_of(rider.athlete).sports == ["cycling"]


def test_a_race_that_was_added_before_goals_had_events_can_be_undone(rider, do):
    action = do("add_race", name="Crit", day=rider.day(20), priority="B")
    for field in ("event", "climbing_m", "distance_km"):
        del action.kept["saved"][field], action.arguments[field]
    del action.kept["sports"]
    action.save()
    reply(rider, action, "undo")
    assert not rider.athlete.goals.exists()


def test_undoing_a_shorter_day_gives_its_evening_back(rider, do):
    week = {"weekly_minutes": [120] * 7, "evening_minutes": [60] * 7}
    goals.change_plan_settings(rider.athlete, week, rider.origin)
    action = do("set_weekly_time", weekday="monday", minutes=30)
    assert plan.settings_of(rider.athlete).evening_minutes[0] == 30
    reply(rider, action, "undo")
    assert plan.settings_of(rider.athlete).evening_minutes == [60] * 7


def test_approval_is_for_what_was_shown(owner, rider, do):
    goal = goals.save_goal(rider.athlete, {"name": "Crit", "date": rider.day(9)}, rider.origin)
    action = do("delete_race", goal_id=goal.pk)
    goals.save_goal(rider.athlete, {"name": "Worlds"}, rider.origin, goal.pk)
    page = owner.post(f"/actions/{action.pk}/", {"action": "approve"}, follow=True).text
    assert "This proposal has expired." in page
    assert rider.athlete.goals.exists()


def test_a_finished_workout_stays_as_it_is(rider, model, do):
    workout = rider.plan("endurance", 60)
    model.will("Fine. Fine.")
    ride(rider, [170] * 3600)
    assert do("rescale_workout", workout_id=workout.pk, minutes=30) is None
    assert "already done" in model.results[0]


def test_a_workout_made_harder_in_chat_still_meets_the_days_call(rider, do):
    workout = rider.plan("recovery", 45)
    rider.slept_badly()
    rider.run()
    do("swap_workout", workout_id=workout.pk, kind="vo2max", minutes=60)
    assert rider.athlete.changes.get(state="pending").items.get().new.kind == "recovery"


def test_the_tools_choices_are_the_products_own():
    assert set(Kind.__args__) == KINDS.keys() - {"race"}
    assert set(RedFlag.__args__) == RED_FLAGS.keys()
