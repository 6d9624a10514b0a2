"""Undo is offered, in chat, the log and the API, only for as long as it would work."""

import datetime as dt

import pytest

from agents import memory
from agents.operations import agent_actions
from agents.planning import goals, moves
from athletes import profile
from athletes.transactions import Refused
from tests.agents.debrief.scenes import ride, say
from tests.fakes.model import call
from tests.web.api.app import App


def moved_again(rider):
    workout = rider.plan("endurance", 90, 1)
    yield call("rescale_workout", workout_id=workout.pk, minutes=60)
    moves.move(rider.athlete, workout.pk, rider.day(3), rider.origin, revision=2)


def ridden(rider):
    yield call("rescale_workout", workout_id=rider.plan("endurance", 90).pk, minutes=60)
    ride(rider, [170] * 3600)


def race_renamed(rider):
    yield call("add_race", name="Crit", day=rider.day(20), priority="B")
    goals.save_goal(rider.athlete, {"name": "Worlds"}, rider.origin, rider.athlete.goals.get().pk)


def race_over(rider):
    goal = goals.save_goal(rider.athlete, {"name": "Crit", "date": rider.day()}, rider.origin)
    yield call("delete_race", goal_id=goal.pk)
    rider.clock.shift(dt.timedelta(1))


def hours_changed(rider):
    goals.change_plan_settings(rider.athlete, {"weekly_minutes": [60] * 7}, rider.origin)
    yield call("set_weekly_time", weekday="monday", minutes=30)
    goals.change_plan_settings(rider.athlete, {"weekly_minutes": [90] * 7}, rider.origin)


def time_off_removed(rider):
    yield call("add_time_off", first=rider.day(3), last=rider.day(6))
    goals.remove(rider.athlete, rider.athlete.time_off.get(), rider.origin)


def old_setting_no_longer_fits(rider):
    yield call("change_settings", morning_time="05:00")
    profile.change_settings(rider.athlete, {"audit_time": dt.time(6)}, rider.origin)


def ill_yesterday(rider):
    yield call("report_illness", fever=True)
    rider.clock.shift(dt.timedelta(1))


def memory_deleted(rider):
    yield call("save_memory", category="note", text="You like hills.")
    memory.forget(rider.athlete, rider.athlete.memories.get().pk, rider.origin)


@pytest.mark.parametrize(
    "story",
    [
        *(moved_again, ridden, race_renamed, race_over, hours_changed, time_off_removed),
        *(old_setting_no_longer_fits, ill_yesterday, memory_deleted),
    ],
)
def test_undo_is_not_offered_once_it_would_be_refused(rider, owner, model, story):
    def offers():
        pages = [owner.get(path).text for path in ("/chat/", f"/log/{action.entry_id}/")]
        buttons = f"/log/{action.entry_id}/buttons/"
        assert f'hx-get="{buttons}"' in owner.get("/log/").text
        pages.append(owner.get(buttons, headers={"HX-Request": "true"}).text)
        (listed,) = app.get("actions").json()["actions"]
        return [*('value="undo"' in page for page in pages), "undo" in listed["replies"]]

    steps, app = story(rider), App(rider)
    model.will([next(steps)], "There.")
    action = say(rider, "Please").actions.get()
    if action.state == "pending":
        agent_actions.answer(rider.athlete, action.pk, "approve", rider.origin)
    assert all(offers())

    next(steps, None)
    assert not any(offers())
    with pytest.raises(Refused):
        agent_actions.answer(rider.athlete, action.pk, "undo", rider.origin)
