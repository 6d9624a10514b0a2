"""Asking an OpenAI-compatible server. If it fails, a template stands in, with no retry."""

import json
import logging
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from agents.llm import gates
from agents.models import ModelCall
from athletes.clients import http, quotas
from athletes.clients.errors import Unavailable
from athletes.consent import has_consent
from athletes.models import Athlete, Purpose
from config import logs

logger = logging.getLogger(__name__)

Message = dict[str, Any]

# Small, because some servers refuse a limit that their context has no room for.
MAX_TOKENS = 2000
# For a second go at a model that spent all of those on thinking, and may not be able to stop.
THINKING_TOKENS = 16_000
CHARACTERS_A_TOKEN = 4
FAILURES = {
    "silent": "the model did not answer in time",
    "busy": "the model was too busy",
    "error": "the model’s server reported an error",
    "unreadable": "the model’s reply could not be read",
    "thinking": "the model was still thinking when its time was up",
    "refused": "the model declined to answer",
    "paused": "the model has not been answering, so it is being left alone for a while",
}


class NoAnswer(Exception):
    def __init__(self, failure: str) -> None:
        super().__init__(FAILURES[failure])
        self.failure = failure


class Function(BaseModel):
    name: str
    # A string by the specification, and an object from some servers.
    arguments: Any = "{}"


class ToolCall(BaseModel):
    model_config = ConfigDict(extra="allow")

    id: Any = None
    function: Function


class Said(BaseModel):
    """Fields of a server's own are kept: Gemini and DeepSeek want their reasoning sent back."""

    model_config = ConfigDict(extra="allow")

    content: str | None = None
    refusal: str | None = None
    tool_calls: list[ToolCall] | None = None

    @property
    def text(self) -> str:
        """Some local models think aloud first."""
        text = (self.content or "").rpartition("</think>")[2].partition("<think>")[0].strip()
        return text.encode(errors="replace").decode()


class Choice(BaseModel):
    message: Said
    finish_reason: str | None = None


class Usage(BaseModel):
    prompt_tokens: int = Field(default=0, ge=0, lt=10**8)
    completion_tokens: int = Field(default=0, ge=0, lt=10**8)


class Completion(BaseModel):
    """The SDK checks nothing in a reply."""

    choices: list[Choice] = Field(min_length=1)
    usage: Usage | None = None


@dataclass(frozen=True)
class Prompt:
    purpose: str
    messages: Sequence[Message]
    tools: Sequence[Message] = ()
    max_tokens: int = MAX_TOKENS
    may_think: bool = True


def ask(athlete: Athlete, prompt: Prompt) -> Said:
    """The caller has passed `gates.closed_gate`."""
    try:
        return _ask_once(athlete, prompt)
    except NoAnswer as problem:
        if problem.failure != "thinking" or not has_consent(athlete, Purpose.LANGUAGE_MODEL):
            raise
    return _ask_once(athlete, replace(prompt, max_tokens=THINKING_TOKENS, may_think=False))


def _ask_once(athlete: Athlete, prompt: Prompt) -> Said:
    began, completion, failure = time.monotonic(), None, ""
    try:
        completion = _complete(prompt)
        return _usable(completion.choices[0])
    except NoAnswer as problem:
        failure = problem.failure
        raise
    finally:
        if failure != "paused":
            _record(athlete, prompt, completion, failure, time.monotonic() - began)


def send(prompt: Prompt) -> Completion:
    """One bare request, which raises the SDK's own errors. Only `ask` may carry athletes' data."""
    # It takes a second to import, which a site with no model need not pay.
    import openai

    from agents.llm import servers

    client = openai.OpenAI(
        base_url=settings.MODEL_URL,
        # Local servers want none, but the SDK insists.
        api_key=settings.MODEL_KEY or "none",
        timeout=settings.MODEL_TIMEOUT,
        max_retries=0,
        http_client=openai.DefaultHttpxClient(verify=servers.certificates()),
    )
    # The SDK's time-out is for silence, so a reply that trickles would never meet it.
    deadline = threading.Timer(http.PATIENCE * settings.MODEL_TIMEOUT, client.close)
    deadline.daemon = True
    deadline.start()
    try:
        with client:
            reply = servers.send(client, _request(prompt), may_think=prompt.may_think)
            return Completion.model_validate(reply)
    finally:
        deadline.cancel()


def _complete(prompt: Prompt) -> Completion:
    import openai

    try:
        with http.guarded(gates.MODEL.key):
            try:
                return send(prompt)
            except openai.APIConnectionError:
                raise Unavailable("silent") from None
            except openai.InternalServerError:
                raise Unavailable("error") from None
    except Unavailable as problem:
        raise NoAnswer(str(problem) if str(problem) in FAILURES else "paused") from None
    except openai.APIStatusError as problem:
        # Not its message, which can quote the prompt or the key.
        logger.warning("The model’s server answered %s (%s).", problem.status_code, problem.code)
        quotas.note_reply(gates.MODEL.key, problem.status_code, problem.response.headers)
        raise NoAnswer("busy" if problem.status_code == 429 else "error") from None
    except ValidationError:
        raise NoAnswer("unreadable") from None


def _request(prompt: Prompt) -> dict[str, Any]:
    # Ollama reads only this older name for the limit.
    request = {
        "model": settings.MODEL_NAME,
        "messages": prompt.messages,
        "max_tokens": prompt.max_tokens,
    }
    return request | ({"tools": prompt.tools} if prompt.tools else {})


def _usable(choice: Choice) -> Said:
    if choice.message.refusal or choice.finish_reason == "content_filter":
        raise NoAnswer("refused")
    has_spoken = choice.message.text or choice.message.tool_calls
    if choice.finish_reason == "length" and not has_spoken:
        raise NoAnswer("thinking")
    if choice.finish_reason == "length" or not has_spoken:
        raise NoAnswer("unreadable")
    return choice.message


def _record(
    athlete: Athlete, prompt: Prompt, completion: Completion | None, failure: str, seconds: float
) -> None:
    # A server that counts nothing must not make the budget endless.
    sent = len(json.dumps([prompt.messages, prompt.tools])) // CHARACTERS_A_TOKEN
    received = len(completion.model_dump_json()) // CHARACTERS_A_TOKEN if completion else 0
    usage = (completion and completion.usage) or Usage()
    ModelCall.objects.create(
        athlete=athlete,
        run_id=logs.IDS.get().get("run_id"),
        at=timezone.now(),
        purpose=prompt.purpose,
        provider=str(urlsplit(settings.MODEL_URL).hostname),
        model=settings.MODEL_NAME,
        prompt_tokens=usage.prompt_tokens or (sent if completion else 0),
        completion_tokens=usage.completion_tokens or received,
        latency_ms=round(1000 * seconds),
        failure=failure,
    )
