"""The model's wording of debriefs and changes, over HTTP."""

import json

import pytest
from django.core import mail
from django.core.management import call_command
from django.utils import timezone

from agents.jobs import leases
from agents.llm import client, rewording
from agents.planning import selecting
from athletes.models import Lane
from tests.agents.debrief.scenes import debrief_of, intervals, ride
from tests.fakes.model import completion, error
from tests.fakes.server import HANG, MALFORMED, Response
from tests.rider import steady_nights

GOOD = "Lovely work: you hit all three intervals at 248 W. Give yourself 36 hours to recover."


def wording(rider, entry):
    return rewording.of(rider.athlete, entry.seq)


def shown(owner, activity):
    return owner.get(f"/activities/{activity.pk}/").text


def test_a_note_that_passes_takes_the_templates_place(owner, rider, model):
    model.will(GOOD)
    activity = intervals(rider, name="Zanzibar")
    entry = debrief_of(activity)

    assert GOOD in shown(owner, activity)
    assert wording(rider, entry).outcome == {"refers_to": entry.seq}
    assert GOOD in owner.get(f"/log/{entry.id}/").text
    assert "own words" not in owner.get("/log/").text
    assert "Zanzibar" not in model.everything_sent


@pytest.mark.parametrize(
    ("reply", "gate"),
    [
        (GOOD.replace("248", "284"), "figure"),
        ("Well ridden. Take some ibuprofen tonight.", "medical"),
        (HANG, "silent"),
        (error(429), "busy"),
        (error(500), "error"),
        (error(401), "error"),
        (MALFORMED, "unreadable"),
        (Response({}), "unreadable"),
        (completion({"content": None, "refusal": "I cannot."}), "refused"),
        (completion({"content": ""}, "content_filter"), "refused"),
        (completion({"content": GOOD}, "length"), "unreadable"),
    ],
)
def test_otherwise_the_template_stands_and_the_entry_says_so(
    owner, rider, model, settings, reply, gate
):
    settings.MODEL_TIMEOUT = 0.3 if reply is HANG else 30
    model.will(reply)
    activity = intervals(rider)
    entry = debrief_of(activity)

    assert "You hit all 3 intervals, averaging 248 W." in shown(owner, activity)
    assert wording(rider, entry).outcome["gate"] == gate
    page = owner.get(f"/log/{entry.id}/").text
    assert "wording is not used here" in page
    assert "284" not in page.replace(entry.hash, "") and "ibuprofen" not in page
    assert len(model.requests) == 1


def test_a_change_is_explained(rider, model):
    model.will(
        "Your HRV is 36 ms against a usual 60, so ride Recovery for 45 min instead of VO2max."
    )
    _, change = rider.proposal()
    rider.work()
    (words,) = wording(rider, change.entry).content.reasoning
    assert (words.biometric, words.sources) == (True, ("csv",))


def test_advice_to_rest_is_never_left_to_the_model(rider, model):
    rider.plan("threshold", 60)
    rider.check_in(sick=True, fever=True)
    rider.work()
    assert wording(rider, rider.athlete.changes.get().entry).outcome["gate"] == "safety"
    assert not model.requests


def test_a_stuck_model_holds_up_no_decision_or_message(rider, model):
    assert leases.hold(rider.athlete.pk, Lane.MODEL, "elsewhere 1 stuck", timezone.now())
    rider.proposal()
    rider.work()
    assert (len(mail.outbox), model.requests) == (1, [])
    assert rider.athlete.jobs.get(state="open").kind == "word"


@pytest.mark.parametrize("source", ["oura_api", "whoop_api", "garmin_api", "intervals_api"])
def test_a_reason_from_a_barred_source_is_left_to_the_template(rider, model, source):
    model.will(GOOD)
    for night in [*steady_nights(rider.day()), {"date": rider.day(), "hrv": 37, "resting_hr": 63}]:
        rider.athlete.wellness.create(date=night.pop("date"), source=source, values=night)
    rider.plan("vo2max", 75)
    rider.run()
    rider.work()
    assert wording(rider, rider.athlete.changes.get().entry).outcome["gate"] == "barred"
    assert not model.requests

    ride(rider, [150] * 900, offset=-1)
    assert len(model.requests) == 1
    assert "HRV" not in model.everything_sent


@pytest.mark.parametrize(
    ("answer", "is_used"), [("C, A, B", True), ("A B C D", False), ("A A B", False), ("Go!", False)]
)
def test_the_model_may_order_the_alternatives_but_add_none(rider, model, answer, is_used):
    model.will(answer)
    entry = selecting.train_now(rider.athlete, 60, "indoors", rider.origin)
    rider.work()
    names = [each["name"] for each in rider.log("workout_selection")[0].outcome["allowed"]]
    expected = f"If not that one, it would try “{names[2]}”, then “{names[0]}”, then “{names[1]}”."
    assert [s.text for s in wording(rider, entry).content.reasoning] == [expected] * is_used


def test_without_consent_nothing_is_sent(rider, model):
    rider.consent("language_model", False)
    ride(rider, [150] * 900)
    ride(rider, [150] * 900, offset=-1)
    assert not model.requests
    assert rider.gates().count("language_model_consent") == 1


def test_without_a_model_nothing_is_queued_or_logged(rider):
    ride(rider, [150] * 900)
    assert not rider.athlete.jobs.filter(lane=Lane.MODEL).exists()
    assert not rider.log("wording")


def test_the_budget_is_for_one_athlete_and_one_day(rider, model, settings):
    settings.MODEL_DAILY_TOKENS = 100
    model.will(completion({"content": GOOD}, usage=False))
    ride(rider, [150] * 900)
    ride(rider, [150] * 900, offset=-1)
    assert (len(model.requests), rider.gates().count("model_budget")) == (1, 1)

    rider.go_to("08:00", 1)
    ride(rider, [150] * 900)
    assert len(model.requests) == 2


def test_usage_is_the_operators_and_stays_out_of_the_log(owner, rider, model, capsys):
    model.will(GOOD)
    entry = debrief_of(intervals(rider))
    call_command("model_usage", "--json")
    (row,) = json.loads(capsys.readouterr().out)
    assert row.pop("mean_latency_ms") >= 0
    assert row == {
        **{"athlete": "ada", "provider": "127.0.0.1", "model": "small", "purpose": "debrief"},
        **{"calls": 1, "failed": 0, "prompt_tokens": 400, "completion_tokens": 30},
    }
    assert "127.0.0.1" not in owner.get(f"/log/{entry.id}/").text


def test_a_server_that_keeps_failing_is_left_alone(rider, model):
    model.will(error(503))
    prompt, failures = client.Prompt("debrief", [{"role": "user", "content": "Hello"}]), []
    for _ in range(6):
        with pytest.raises(client.NoAnswer) as raised:
            client.ask(rider.athlete, prompt)
        failures.append(raised.value.failure)
    assert (failures, len(model.requests)) == (["error"] * 5 + ["paused"], 5)
