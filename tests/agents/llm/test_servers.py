"""Each vendor's server is asked in the way that it wants."""

from urllib.parse import urlsplit

import pytest

from agents.llm import client, servers
from tests.agents.debrief.scenes import say
from tests.fakes.model import call, completion, error
from tests.fakes.model_vendors import DeepSeek, Gemini, LlamaCpp, Ollama, OpenAI
from tests.fakes.server import Response

HELLO = client.Prompt("chat", [{"role": "user", "content": "Hello"}])


@pytest.fixture
def openai(model, outside, monkeypatch):
    monkeypatch.setattr(servers, "OPENAI_HOST", "127.0.0.1")
    return outside.add(OpenAI())


def remember(text):
    return call("save_memory", category="note", text=text)


@pytest.mark.parametrize("vendor", [Gemini, DeepSeek, Ollama, OpenAI])
def test_chat_goes_on_after_its_tool_calls_and_into_a_second_turn(rider, model, outside, vendor):
    server = outside.add(vendor())
    for things in (["Hills", "Rain", "Dawn"], ["Gravel", "Wind", "Dusk"]):
        server.will([*map(remember, things[:2])], [remember(things[2])], "Noted.")
        assert say(rider, "Remember what I like.").answer == "Noted."
    assert rider.athlete.memories.count() == 6


@pytest.mark.parametrize("can_reason", [True, False])
def test_openai_itself_is_asked_only_through_responses(rider, openai, can_reason):
    openai.can_reason = can_reason
    openai.will([remember("Hills")], "Noted.")
    assert say(rider, "Remember that I like hills.").answer == "Noted."
    assert not openai.seen("completions")
    assert [each.prompt_tokens for each in rider.athlete.model_calls.all()] == [400, 400]


@pytest.mark.parametrize(
    ("body", "failure"),
    [
        ({"output": [{"type": "message", "content": [{"refusal": "No."}]}]}, "refused"),
        ({"output": [], "incomplete_details": {"reason": "max_output_tokens"}}, "thinking"),
        ({"output": [{"type": "function_call"}]}, "unreadable"),
        ("<html>", "unreadable"),
    ],
)
def test_a_response_with_no_answer_says_why(rider, openai, body, failure):
    openai.will(Response(body))
    with pytest.raises(client.NoAnswer) as raised:
        client.ask(rider.athlete, HELLO)
    assert raised.value.failure == failure


def test_a_proxy_is_asked_again_as_its_refusals_say(rider, model):
    model.will(error(400, "reasoning_effort"), error(400, "max_tokens"), "<think>9</think> Hi.")
    assert client.ask(rider.athlete, HELLO).text == "Hi."
    first, _, last = (set(each.json) - {"model", "messages"} for each in model.requests)
    assert (first, last) == ({"max_tokens"}, {"reasoning_effort", "max_completion_tokens"})


def test_ollama_is_told_not_to_think_and_has_formats_and_limits_in_words(
    rider, model, outside, monkeypatch
):
    monkeypatch.setattr(servers, "OLLAMA_PORT", urlsplit(outside.url).port)
    ollama = outside.add(Ollama())
    ollama.will("Hello.")
    assert (say(rider, "Hello").answer, len(ollama.requests)) == ("Hello.", 1)
    assert ollama.requests[-1].json["temperature"] == 0
    assert ollama.shown("move_workout", "day")["description"] == "As YYYY-MM-DD"
    assert ollama.shown("move_workout", "time")["description"] == "As HH:MM"
    threshold = ollama.shown("change_settings", "form_threshold")
    assert threshold["description"] == "At least -60. At most -5"


def test_a_model_that_cannot_stop_thinking_is_given_more_room(rider, model, outside):
    gemini = outside.add(Gemini())
    gemini.will(completion({"content": "<think>Hmm"}, "length"), "Hi.")
    assert client.ask(rider.athlete, HELLO).text == "Hi."
    assert gemini.requests[-1].json["max_tokens"] == client.THINKING_TOKENS
    assert rider.athlete.model_calls.count() == 2


def test_llama_cpp_can_make_a_grammar_that_allows_a_plain_call(rider, model, outside):
    server = outside.add(LlamaCpp())
    server.will([call("change_settings", morning_time="07:15")], "Done.")
    assert say(rider, "Call me at 7:15").actions.get().state == "done"
    server.will([call("save_memory", category="note", text="Long. " * 1000)], "Sorry.")
    assert not say(rider, "Remember this").actions.exists()
    assert "do not fit the tool: text" in server.results[0]
