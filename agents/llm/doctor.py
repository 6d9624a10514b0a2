"""Trying the configured model, for whoever runs the site. No athlete's data is sent."""

import json
import time
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlsplit

from django.conf import settings
from pydantic import ValidationError

from agents.llm import client
from athletes.clients.errors import Failed

TIMER = {
    "name": "set_timer",
    "description": "Set a timer.",
    "parameters": {
        "type": "object",
        "properties": {"minutes": {"type": "integer"}},
        "required": ["minutes"],
    },
}
PROMPT = client.Prompt(
    "doctor",
    [{"role": "user", "content": "Set a timer for 5 minutes."}],
    [{"type": "function", "function": TIMER}],
)
NEEDS_TOOLS = (
    "Chat needs a model that calls tools. llama.cpp needs --jinja and a template with tools, and "
    "vLLM needs --enable-auto-tool-choice."
)
# Not the server's own message, which can quote the key.
CAUSES = {
    400: f"Check SOIGNEUR_MODEL. {NEEDS_TOOLS}",
    401: "Check OPENAI_API_KEY.",
    403: "OPENAI_API_KEY may not use this model.",
    404: "Check SOIGNEUR_MODEL, and that OPENAI_BASE_URL ends as it should, usually in /v1.",
    429: "It is busy, or the account is out of credit.",
    503: "It may still be loading the model.",
}


def check() -> str:
    """Asks for one tiny tool call, even while the breaker is open. Raises Failed with the cause."""
    began, choice = time.monotonic(), _ask(PROMPT)
    if choice.finish_reason == "length" and not choice.message.text:
        choice = _ask(replace(PROMPT, max_tokens=client.THINKING_TOKENS, may_think=False))
    name = settings.MODEL_NAME
    if not (calls := choice.message.tool_calls):
        raise Failed(f"{name} answered, but called no tool. {NEEDS_TOOLS}")
    if not _is_right(calls[0].function):
        raise Failed(f"{name} called a tool, but not as asked. Chat needs a more able model.")
    return f"{name} made a tool call in {time.monotonic() - began:.1f} s."


def _ask(prompt: client.Prompt) -> client.Choice:
    import openai

    server = f"The server at {urlsplit(settings.MODEL_URL).netloc.rpartition('@')[2]}"
    try:
        return client.send(prompt).choices[0]
    except openai.APITimeoutError:
        why = f"was silent for {settings.MODEL_TIMEOUT:g} s. Raise SOIGNEUR_MODEL_TIMEOUT."
    except openai.APIConnectionError:
        why = "could not be reached, or broke off. Is it running, and is OPENAI_BASE_URL right?"
    except openai.APIStatusError as problem:
        cause = CAUSES.get(problem.status_code, "Its own log should say why.")
        why = f"answered {problem.status_code}. {cause}"
    except ValidationError:
        why = "does not answer as an OpenAI-compatible one does. Check OPENAI_BASE_URL."
    raise Failed(f"{server} {why}")


def _is_right(call: client.Function) -> bool:
    with suppress(ValueError, TypeError, KeyError):
        given = json.loads(call.arguments) if isinstance(call.arguments, str) else call.arguments
        return call.name == TIMER["name"] and int(given["minutes"]) == 5
    return False
