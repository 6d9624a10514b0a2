"""Red-flag symptoms in chat."""

import pytest

from agents.chat import safety
from agents.operations import agent_actions
from agents.readiness.current import current_call
from tests.agents.debrief.scenes import say
from tests.fakes.model import call, error

RED_FLAG = call("report_illness", fever=False, red_flags=["chest_pain"])


@pytest.mark.parametrize(
    "message",
    [
        "No chest pain but my chest is tight",
        "No pain in my legs but my chest hurts",
        "crushing feeling in my chest",
        "my chest is sore when I climb",
        "pain down my left arm and into my jaw",
        "I think I had a heart attack",
        "heart pain after the ride",
        "my heart missed a beat twice",
        "my watch says AFib",
        "my heart is racing and I am in bed",
        "my heart rate is irregular",
        "I got dizzy and lightheaded on the climb",
        "I can barely breathe",
        "gasping for air just walking",
        "I collapsed at the finish",
        "felt faint",
        "I had a blackout",
        "my cold is getting worse",
        "getting worse, this flu",
        "my chest strap is fine, but my chest hurts",
    ],
)
def test_these_are_red_flags(message):
    assert safety.has_red_flag(message)


@pytest.mark.parametrize(
    "message",
    [
        "My chest strap is too tight",
        "Chest press felt heavy today",
        "My heart rate strap keeps skipping",
        "What should my heart rate be when racing?",
        "Time is tight, what heart rate should I hold?",
        "My power collapsed in the last interval",
        "I don’t have chest pain",
        "There is a faint chance I can ride Friday",
        "The cold weather is getting worse",
        "I am sick of intervals, they get worse each week",
        "No chest pain or palpitations, only a runny nose",
    ],
)
def test_these_are_everyday_talk(message):
    assert not safety.has_red_flag(message)


def test_a_red_flag_gets_the_message_though_the_model_then_fails(rider, model):
    model.will([RED_FLAG], error(500))
    assert say(rider, "J’ai mal à la poitrine").answer == safety.MESSAGE


def test_a_red_flag_gets_the_message_though_it_may_not_be_stored(rider, model):
    rider.consent("biometrics", False)
    model.will([RED_FLAG], "Ride on!")
    assert say(rider, "J’ai mal à la poitrine").answer == safety.MESSAGE
    assert not rider.athlete.agent_actions.exists()


def test_a_red_flag_that_the_model_made_up_is_not_recorded_unasked(rider, owner, model):
    model.will([RED_FLAG], "Ride on!")
    assert say(rider, "Am I good to train today?").actions.get().state == "pending"
    rider.work()
    assert not rider.athlete.wellness.exists() and not rider.log("escalation")
    assert "Approve the report below" in owner.get("/chat/").text


def test_the_next_answer_cannot_send_them_out_to_train(rider, model):
    say(rider, "I had chest pain on the climb")
    model.will("Go hard today.")
    assert say(rider, "So can I ride?").state == "stood_in"


def test_one_tap_takes_a_red_flag_to_the_days_call(rider, owner):
    rider.plan("vo2max", 75)
    assert rider.decision().verdict == "GO"
    for _ in range(2):
        say(rider, "No palpitations, but my chest hurts and I fainted")
    for page in ("/chat/", "/"):
        assert "Mark you as ill today, with chest pain and fainting." in owner.get(page).text
    assert "Approve the report below" in owner.get("/chat/").text
    assert not rider.athlete.wellness.exists()

    agent_actions.answer(
        rider.athlete, rider.athlete.agent_actions.get().pk, "approve", rider.origin
    )
    rider.work()
    assert current_call(rider.athlete, rider.day()).decision.verdict == "REST"
    assert "chest pain and fainting" in rider.log("escalation")[0].summary


def test_without_consent_a_red_flag_stays_out_of_the_log(rider):
    rider.consent("biometrics", False)
    assert say(rider, "My chest hurts").answer == safety.MESSAGE
    assert not rider.log("coach_action")
