"""OpenAI's Responses API, to and from the chat completions that other servers speak."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict

Message = dict[str, Any]

# The key under which a message keeps the items that it came as, to be sent back whole.
ITEMS = "response_items"
ENDINGS = {"max_output_tokens": "length", "content_filter": "content_filter"}


class Item(BaseModel):
    model_config = ConfigDict(extra="allow")

    type: str
    content: list[dict[str, Any]] | None = None
    call_id: str | None = None
    name: str | None = None
    arguments: str | None = None
    encrypted_content: str | None = None


class Response(BaseModel):
    output: list[Item]
    incomplete_details: dict[str, str | None] | None = None
    usage: dict[str, Any] | None = None


def plan_inputs(request: Mapping[str, Any]) -> dict[str, Any]:
    tools = [
        {"type": "function", "strict": False, **tool["function"]}
        for tool in request.get("tools", ())
    ]
    return {
        "model": request["model"],
        "input": [item for message in request["messages"] for item in _items(message)],
        "max_output_tokens": request.get("max_tokens") or request["max_completion_tokens"],
        # OpenAI keeps nothing, so the model's reasoning has to travel with the conversation.
        "store": False,
        "include": ["reasoning.encrypted_content"],
        **({"tools": tools} if tools else {}),
    }


def as_completion(body: bytes) -> dict[str, Any]:
    response = Response.model_validate_json(body)
    usage, reason = response.usage or {}, (response.incomplete_details or {}).get("reason")
    # Reasoning that comes without its content could only be looked up where nothing was stored.
    items = [each for each in response.output if each.type != "reasoning" or each.encrypted_content]
    parts = [part for item in items if item.type == "message" for part in item.content or ()]
    message = {
        "content": "".join(str(part.get("text") or "") for part in parts),
        "refusal": next((part["refusal"] for part in parts if "refusal" in part), None),
        "tool_calls": [
            {"id": item.call_id, "function": {"name": item.name, "arguments": item.arguments}}
            for item in items
            if item.type == "function_call"
        ],
        ITEMS: [item.model_dump(exclude_none=True) for item in items],
    }
    return {
        "choices": [{"message": message, "finish_reason": ENDINGS.get(reason or "")}],
        "usage": {
            "prompt_tokens": usage.get("input_tokens", 0),
            "completion_tokens": usage.get("output_tokens", 0),
        },
    }


def _items(message: Message) -> Iterator[Message]:
    if ITEMS in message:
        yield from message[ITEMS]
    elif message["role"] == "tool":
        result = {"call_id": message["tool_call_id"], "output": message["content"]}
        yield {"type": "function_call_output", **result}
    else:
        if message["content"]:
            yield {"role": message["role"], "content": message["content"]}
        for call in message.get("tool_calls", ()):
            yield {"type": "function_call", "call_id": call["id"], **call["function"]}
