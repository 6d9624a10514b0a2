"""Putting a request in the way that the server wants, which a proxy may tell only by refusing."""

import ssl
from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import httpx2
import openai
from django.conf import settings
from pydantic import TypeAdapter

from agents.llm import responses

OPENAI_HOST, OLLAMA_PORT = "api.openai.com", 11434
# Ollama has a model think unless told not to, which takes minutes on a home machine.
WITHOUT_THINKING = {"reasoning_effort": "none"}
JSON = TypeAdapter(dict[str, Any])


@cache
def certificates() -> ssl.SSLContext:
    """Loading them is slow, and each request has a client of its own."""
    return httpx2.create_ssl_context()


def send(client: openai.OpenAI, request: dict[str, Any], *, may_think: bool) -> dict[str, Any]:
    """Returns a chat completion, as yet unchecked."""
    server = urlsplit(settings.MODEL_URL)
    has_begun = any(responses.ITEMS in message for message in request["messages"])
    if server.hostname == OPENAI_HOST or has_begun:
        return _respond(client, responses.plan_inputs(request))
    if server.port == OLLAMA_PORT or not may_think:
        request = request | WITHOUT_THINKING
    if server.port == OLLAMA_PORT and "tools" in request:
        # Unasked, it uses 1 whatever the model's own setting, and small models then invent ids.
        request = request | {"temperature": 0}
    tried = [request]
    while True:
        try:
            return JSON.validate_json(
                client.chat.completions.with_raw_response.create(**request).content
            )
        except (
            openai.BadRequestError,
            openai.UnprocessableEntityError,
            openai.NotFoundError,
        ) as refusal:
            if (request := _amended(request, refusal)) not in tried:
                tried.append(request)
            elif refusal.param == "reasoning_effort" or "v1/responses" in refusal.message:
                return _respond(client, responses.plan_inputs(request))
            else:
                raise


def _amended(request: Mapping[str, Any], refusal: openai.APIStatusError) -> dict[str, Any]:
    amended = dict(request)
    if refusal.param == "max_tokens" and "max_tokens" in amended:
        amended["max_completion_tokens"] = amended.pop("max_tokens")
    elif "reasoning_content" in refusal.message:
        # DeepSeek can want it on earlier turns' answers too, whose reasoning is not kept.
        amended["messages"] = [
            {"reasoning_content": "", **message} if message["role"] == "assistant" else message
            for message in request["messages"]
        ]
    elif not amended.pop("reasoning_effort", None) and refusal.param == "reasoning_effort":
        # Some models cannot stop thinking, and others take tools only if they do.
        amended |= WITHOUT_THINKING
    return amended


def _respond(client: openai.OpenAI, request: dict[str, Any]) -> dict[str, Any]:
    try:
        return responses.as_completion(client.responses.with_raw_response.create(**request).content)
    except openai.BadRequestError as refusal:
        # A model that does not reason has no reasoning to include.
        if refusal.param == "include" and request.pop("include", None):
            return _respond(client, request)
        raise
