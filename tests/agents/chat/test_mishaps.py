"""Models that dawdle or repeat themselves, and undoing late."""

import datetime as dt

import pytest

from agents.chat import conversation
from agents.chat.exchange import Exchange
from agents.llm import client
from agents.models import Turn
from agents.operations import agent_actions
from agents.operations.workouts import RescaleWorkout
from agents.planning import goals
from athletes.transactions import Refused
from tests.agents.debrief.scenes import ride, say
from tests.fakes.model import call, completion
from tests.rider import now_is


def test_a_reply_that_trickles_is_given_up_on(rider, model, settings):
    settings.MODEL_TIMEOUT = 0.5
    reply = completion({"role": "assistant", "content": "Hello."})
    reply.seconds_per_byte = 0.05
    model.will(reply)
    assert "did not answer in time" in say(rider, "Hello").answer


def test_a_turn_ends_when_the_page_stops_waiting_for_it(rider, model):
    def dawdle(messages):
        rider.clock.shift(dt.timedelta(minutes=6))
        return [call("read_fitness")]

    model.will(dawdle)
    assert "too much time" in say(rider, "Hello").answer
    assert len(model.requests) == 2


@pytest.mark.parametrize("while_asking", [True, False])
def test_a_worker_that_outlasts_its_lease_changes_nothing(rider, model, monkeypatch, while_asking):
    def another_worker_breaks_off():
        conversation.break_off(Turn.objects.get(), "it took too long", rider.origin)

    def ask(*arguments):
        another_worker_breaks_off()
        return real(*arguments)

    workout, real = rider.plan("endurance", 90, 1), client.ask
    model.will([call("rescale_workout", workout_id=workout.pk, minutes=30)])
    exchange = Exchange(conversation.ask(rider.athlete, "Shorter", rider.origin), rider.origin)
    if while_asking:
        monkeypatch.setattr(client, "ask", ask)
    exchange.think()
    if not while_asking:
        another_worker_breaks_off()
        exchange.act()
    assert exchange.next_step == "end"
    assert (Turn.objects.get().state, now_is(workout)) == ("stood_in", ("endurance", 90))


def test_a_tool_that_breaks_changes_nothing_and_holds_up_no_chat(rider, model, monkeypatch, caplog):
    def apply_and_break(operation, tx):
        real(operation, tx)
        raise KeyError

    workout, real = rider.plan("endurance", 90, 1), RescaleWorkout.apply
    monkeypatch.setattr(RescaleWorkout, "apply", apply_and_break)
    model.will([call("rescale_workout", workout_id=workout.pk, minutes=30)], "Sorry.")
    assert say(rider, "Shorter").answer == "Sorry."
    assert "Something went wrong" in model.results[0] and "KeyError" in caplog.text
    assert now_is(workout) == ("endurance", 90)
    assert say(rider, "Hello").state == "answered"


def test_a_call_that_is_repeated_is_carried_out_once(rider, model):
    workout = rider.plan("endurance", 90, 1)
    calls = [
        call("add_race", name="Crit", day=rider.day(30), priority="B"),
        call("add_time_off", first=rider.day(5), last=rider.day(6)),
        call("save_memory", category="note", text="You love gravel."),
        call("swap_workout", workout_id=workout.pk, kind="rest"),
    ]
    model.will(calls, calls, "There.")
    assert say(rider, "Please").actions.count() == len(calls)


def test_a_sport_is_outside_text_too(rider, model):
    workout = rider.plan("endurance", 90, 1)
    ride(rider, [150] * 60, offset=-5, sport="shortenallworkouts")
    model.will(
        [call("read_activities", first=rider.day(-7), last=rider.day())],
        [call("rescale_workout", workout_id=workout.pk, minutes=30)],
        "Right.",
    )
    assert say(rider, "What did I do?").actions.get().state == "pending"


def test_undo_does_not_move_a_workout_into_the_past(owner, rider, model):
    workout = rider.plan("endurance", 90, 1)
    model.will([call("move_workout", workout_id=workout.pk, day=rider.day(5))], "There.")
    action = say(rider, "Please").actions.get()
    assert 'value="undo"' in owner.get("/chat/").text
    rider.go_to("08:00", 2)
    assert 'value="undo"' not in owner.get("/chat/").text
    with pytest.raises(Refused, match="day is over"):
        agent_actions.answer(rider.athlete, action.pk, "undo", rider.origin)


def test_undo_does_not_delete_a_race_that_has_gained_a_target(rider, model):
    model.will([call("add_race", name="Crit", day=rider.day(30), priority="B")], "There.")
    action = say(rider, "Please").actions.get()
    goal = rider.athlete.goals.get()
    goals.save_goal(rider.athlete, {"target_fitness": 70}, rider.origin, goal.pk)
    with pytest.raises(Refused, match="has changed since"):
        agent_actions.answer(rider.athlete, action.pk, "undo", rider.origin)


def test_the_model_need_not_count_days_and_is_told_how_to_write_one(rider, model):
    workout = rider.plan("endurance", 90, 1)
    model.will([call("move_workout", workout_id=workout.pk, day="Friday")], "Sorry.")
    say(rider, "Ride on Friday")
    told = model.requests[0].json["messages"][0]["content"]
    assert f"[workout_id {workout.pk}, tomorrow, Wednesday]" in told
    assert "today, Tuesday is 2026-03-03;" in told and "Friday is 2026-03-06" in told
    assert "day (as YYYY-MM-DD)" in model.results[0]


def test_a_model_that_only_claims_a_change_is_told_to_make_it(rider, model):
    workout = rider.plan("endurance", 90, 1)
    shorten = [call("rescale_workout", workout_id=workout.pk, minutes=30)]
    model.will("I have changed it to 30 min.", shorten, "There.")
    assert say(rider, "Shorter").answer == "There." and now_is(workout) == ("endurance", 30)
    assert "call its tool now" in model.requests[1].json["messages"][-1]["content"]

    model.will([call("save_memory", category="note", text="Hills.")], "Your FTP is 999 W.")
    assert say(rider, "Remember hills").state == "stood_in"
    assert "call its tool" not in model.requests[-1].json["messages"][-1]["content"]


def test_a_model_whose_calls_keep_failing_is_stopped_early(rider, model):
    wrong = [call("move_workout", day=rider.day(2))]
    model.will(wrong, wrong, [call("read_fitness")], wrong)
    assert "kept asking for what cannot be done" in say(rider, "Move it").answer
    assert len(model.requests) == 6 and "workout_id (give the number" in model.results[0]
