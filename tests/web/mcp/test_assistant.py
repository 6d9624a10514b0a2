"""The MCP server over HTTP. tests/e2e/test_assistant.py has the SDK's own client."""

import json
import re
from dataclasses import replace

import pytest
from django.db import OperationalError
from django.test import Client

from agentlog.content import OPERATOR, Origin
from agents.chat import assistant as assistant_tools
from agents.chat import safety, situation, tools
from agents.operations import agent_actions
from athletes import api_tokens, limits, switches
from athletes.models import Scope
from tests.agents.debrief.scenes import intervals, say
from tests.fakes.model import call
from tests.rider import Rider, steady_nights
from tests.web.api.app import App, error_of
from training import wellness
from training.models import Recording

ACCEPT = {"Accept": "application/json, text/event-stream"}


class Assistant:
    def __init__(self, rider, scopes=(Scope.ASSISTANT,)):
        self.token = api_tokens.make(rider.athlete, "Assistant", scopes, rider.origin)
        headers = {"Authorization": f"Bearer {self.token}", **ACCEPT}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def send(self, method, **params):
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return self.client.post("/mcp", json.dumps(message, default=str), "application/json")

    def use(self, tool, /, **arguments):
        result = self.send("tools/call", name=tool, arguments=arguments).json()["result"]
        text = result["content"][0]["text"]
        assert result["isError"] == ("Not done. " in text)
        return text


@pytest.fixture
def assistant(rider):
    rider.consent("language_model", True)
    return Assistant(rider)


def test_it_has_chats_tools_and_none_that_answers_a_proposal(assistant):
    listed = assistant.send("tools/list").json()["result"]["tools"]
    assert [each["name"] for each in listed] == ["read_today", *tools.TOOLS]
    for each in listed:
        assert each["annotations"]["readOnlyHint"] == each["name"].startswith("read_")
    assert "no such tool" in assistant.use("approve", id=1)


@pytest.mark.both_databases
@pytest.mark.parametrize("mode", ["auto", "preview", "recommend"])
def test_a_change_waits_for_the_athlete_in_every_mode(owner, rider, assistant, mode):
    rider.use_mode(mode)
    workout = rider.plan("endurance", 90, 1)
    for _ in range(2):
        assert "waits for" in assistant.use("rescale_workout", workout_id=workout.pk, minutes=45)
    workout.refresh_from_db()
    action = rider.athlete.agent_actions.get()
    assert (workout.minutes, action.state) == (90, "pending")
    assert "through an assistant" in owner.get(f"/log/{action.entry_id}/").text
    assert action.description in owner.get("/").text

    agent_actions.answer(rider.athlete, action.pk, "approve", rider.origin)
    workout.refresh_from_db()
    assert workout.minutes == 45
    assert "Approved: Change" in assistant.use("read_log")


def test_a_proposal_lapses_overnight_and_can_be_made_again(rider, assistant):
    workout = rider.plan("endurance", 90, 2)
    assistant.use("rescale_workout", workout_id=workout.pk, minutes=45)
    rider.go_to("08:00", 1)
    assistant.use("rescale_workout", workout_id=workout.pk, minutes=45)
    rider.tick()
    states = rider.athlete.agent_actions.order_by("pk").values_list("state", flat=True)
    assert list(states) == ["expired", "pending"]


def test_an_assistant_in_a_loop_cannot_bury_today(rider, assistant):
    said = [assistant.use("save_memory", category="note", text=f"Fact {n}.") for n in range(22)]
    assert "20 proposals are waiting" in said[-1]
    assert rider.athlete.agent_actions.count() == 20 and not rider.athlete.memories.exists()


def test_its_token_opens_nothing_in_the_api_and_an_api_token_nothing_here(rider, assistant):
    assistant.use("change_settings", mode="recommend")
    action = rider.athlete.agent_actions.get()
    approved = assistant.client.post(f"/api/v1/actions/{action.pk}/approve")
    assert error_of(approved) == (403, "forbidden")
    for path in ("athlete", "wellness", "log"):
        assert assistant.client.get(f"/api/v1/{path}").status_code == 403
    for scopes in ([Scope.READ], [Scope.ASSISTANT, Scope.ANSWER]):
        assert error_of(Assistant(rider, scopes).send("tools/list")) == (403, "forbidden")


def test_it_reaches_no_other_athlete(rider, assistant):
    theirs = Rider("bea", rider.clock).plan("endurance", 90, 1)
    assert "no such workout" in assistant.use("rescale_workout", workout_id=theirs.pk, minutes=45)
    assert "Endurance" not in assistant.use("read_plan", first=rider.day(), last=rider.day(7))


@pytest.mark.parametrize(
    ("source", "consents", "is_read"),
    [("garmin", True, True), ("garmin", False, False), ("oura_api", True, False)],
)
def test_it_reads_wellness_only_where_a_model_may(rider, assistant, source, consents, is_read):
    for night in [*steady_nights(rider.day()), {"date": rider.day(), "hrv": 37, "resting_hr": 63}]:
        rider.athlete.wellness.create(date=night.pop("date"), source=source, values=night)
    rider.plan("vo2max", 75)
    rider.run()
    rider.consent("biometrics", consents)
    said = assistant.use("read_today") + assistant.use("read_log", day=rider.day())
    assert ("37 ms" in said) == is_read
    assert (f"/log/{rider.log('readiness')[-1].id}/" in said) != is_read


@pytest.mark.parametrize("source", ["fit", "newwatch_api"])
def test_it_reads_word_for_word_what_chat_reads(rider, assistant, model, source):
    model.will("Fine. Fine.")
    intervals(rider, name="Zanzibar")
    Recording.objects.update(source=source)
    span = {"first": rider.day(-7), "last": rider.day(7)}
    asked = {"read_plan": span, "read_activities": span, "read_fitness": {}, "read_ability": {}}
    read = [assistant.use(name, **arguments) for name, arguments in asked.items()]
    model.will([call(name, **arguments) for name, arguments in asked.items()], "Nothing much.")
    say(rider, "How did it go?")
    assert read == model.results and ("Zanzibar" in read[1]) == (source == "fit")
    assert model.requests[-1].json["messages"][0]["content"].endswith(assistant.use("read_today"))


def test_it_stops_with_consent_the_switch_or_its_token(rider, assistant, settings):
    settings.MODEL_DAILY_TOKENS = 0
    assert "Today is" in assistant.use("read_today")
    rider.consent("language_model", False)
    assert "/privacy/" in assistant.use("read_today")
    assert "Not done" in assistant.use("save_memory", category="note", text="You like hills.")
    assert rider.gates() == ["language_model_consent"]
    rider.consent("language_model", True)

    switches.move("language_model", "off", Origin(OPERATOR, "command", rider.origin.now))
    assert "paused" in assistant.use("read_today")
    api_tokens.revoke_all(rider.athlete, rider.origin)
    assert error_of(assistant.send("tools/list")) == (401, "unauthorized")
    assert not rider.athlete.agent_actions.exists()


def test_it_shares_the_apis_rate_limit(rider, assistant, monkeypatch):
    monkeypatch.setattr(limits, "API", replace(limits.API, most=2))
    assert App(rider).get("today").status_code == assistant.send("ping").status_code == 200
    refused = assistant.send("ping")
    assert refused.status_code == 429 and refused["Retry-After"]


def test_a_red_flag_is_answered_at_once_and_recorded_when_approved(rider, assistant):
    said = assistant.use("report_illness", fever=False, red_flags=["chest_pain"])
    assert safety.MESSAGE in said.splitlines()[0]
    assert not wellness.current_symptoms(rider.athlete, rider.day()).illness
    action = rider.athlete.agent_actions.get()
    agent_actions.answer(rider.athlete, action.pk, "approve", rider.origin)
    assert situation.HOLD_BACK in assistant.use("read_today")


def test_no_symptom_is_stored_without_consent_even_as_a_proposal(rider, assistant):
    rider.consent("biometrics", False)
    assert "only with your consent" in assistant.use("report_illness", fever=True)
    assert not rider.athlete.agent_actions.exists()


def test_bad_requests_get_a_clear_answer(assistant):
    assert "fit the tool: day (as YYYY-MM-DD), workout_id (give" in assistant.use(
        "move_workout", day="Friday"
    )
    assert assistant.send("resources/list").json()["error"]["code"] == -32601
    for body in ("", "{", "[]", '"\\ud83d"', b"\xff"):
        assert assistant.client.post("/mcp/", body, "application/json").status_code == 400
    # A stream would hold one of the server's few threads.
    assert assistant.client.get("/mcp").status_code == 405


def test_a_fault_on_the_site_is_not_described(assistant, monkeypatch):
    def fail(*arguments):
        raise OperationalError("password for db.internal")

    monkeypatch.setattr(assistant_tools.ReadToday, "run", fail)
    assert assistant.use("read_today").endswith("on this site. Try again later.")


def test_one_button_gives_the_token_and_the_address(owner, rider, settings):
    page = owner.post("/settings/api/", {"assistant": "yes"}).text
    assert f'value="{settings.SOIGNEUR_URL}/mcp"' in page and "allow a language model" in page
    token = api_tokens.use(re.search(r"sgn_[\w-]+", page)[0], rider.origin.now)
    assert token.is_for_an_assistant
    owner.post("/settings/api/", {"name": "Both", "scopes": ["assistant", "changes:write"]})
    assert rider.athlete.api_tokens.count() == 1
