import pytest

from agents.llm import doctor
from athletes.clients import breaker
from athletes.clients.errors import Failed
from tests.fakes.model import call, completion, error
from tests.fakes.model_vendors import DeepSeek, Gemini, Ollama, OpenAI
from tests.fakes.server import HANG, Response
from tests.programs import free_port

RIGHT = [call("set_timer", minutes=5)]


@pytest.mark.parametrize("vendor", [Gemini, DeepSeek, Ollama, OpenAI])
def test_a_model_that_calls_the_tool_passes(model, outside, vendor):
    outside.add(vendor()).will(RIGHT)
    assert doctor.check().startswith("small made a tool call in ")


def test_a_server_that_has_just_been_mended_passes(model):
    for _ in range(breaker.FAILURES_TO_OPEN):
        breaker.note_failure("model", "The model")
    model.will(RIGHT)
    assert "made a tool call" in doctor.check()


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("Timer set!", "called no tool"),
        (completion({"content": "Timer timer timer"}, "length"), "called no tool"),
        ([call("set_timer", minutes=50)], "not as asked"),
        ([{"name": "set_timer", "arguments": "{"}], "not as asked"),
        (error(401, message="sk-secret is wrong"), "401. Check OPENAI_API_KEY"),
        (error(404), "404. Check SOIGNEUR_MODEL"),
        (error(500), "500. Its own log"),
        (Response("<html>"), "Check OPENAI_BASE_URL"),
    ],
)
def test_a_fault_is_named(model, reply, cause):
    model.will(reply)
    with pytest.raises(Failed, match=cause) as raised:
        doctor.check()
    assert "sk-secret" not in str(raised.value)


def test_a_slow_server_is_told_from_one_that_is_not_running(model, settings):
    settings.MODEL_TIMEOUT = 0.5
    model.will(HANG)
    with pytest.raises(Failed, match="Raise SOIGNEUR_MODEL_TIMEOUT"):
        doctor.check()
    settings.MODEL_URL = f"http://127.0.0.1:{free_port()}/v1"
    with pytest.raises(Failed, match="could not be reached"):
        doctor.check()
