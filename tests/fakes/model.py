"""An OpenAI-compatible server that says what a test has scripted."""

import json
from itertools import count

from tests.fakes.server import Fake, Response, route

IDS = count(1)


def call(name, /, **arguments):
    return {"name": name, "arguments": json.dumps(arguments, default=str)}


def error(status, param=None, code=None, message="No."):
    body = {"message": message, "type": "invalid_request_error", "param": param, "code": code}
    return Response({"error": body}, status)


def completion(message, finish_reason="stop", usage=True):
    reply = {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "choices": [{"index": 0, "finish_reason": finish_reason, "message": message}],
    }
    counted = {"prompt_tokens": 400, "completion_tokens": 30, "total_tokens": 430}
    return Response(reply | ({"usage": counted} if usage else {}))


class FakeModel(Fake):
    hosts = ("model.test",)

    def __init__(self):
        super().__init__()
        self.script = []

    def will(self, *replies):
        """Each is a text, a list of calls, a Response, HANG, or a function of the messages.

        The last one repeats.
        """
        self.script = list(replies)

    @property
    def everything_sent(self):
        return "\n".join(json.dumps(each.json, ensure_ascii=False) for each in self.requests)

    @property
    def results(self):
        """What the tools returned in the latest request."""
        return [m["content"] for m in self.requests[-1].json["messages"] if m["role"] == "tool"]

    def handle(self, request):
        answer = super().handle(request)
        # The base class wraps whatever a route returns.
        return answer.body if type(answer.body) is object else answer

    @route("POST", "/v1/chat/completions")
    def complete(self, request):
        messages = request.json["messages"]
        asked = [call["id"] for m in messages for call in m.get("tool_calls", ())]
        assert asked == [m["tool_call_id"] for m in messages if m["role"] == "tool"]

        if refusal := self.refusal(request.json):
            return refusal
        reply = self.next_reply(messages)
        if isinstance(reply, str):
            return completion(self.signed({"role": "assistant", "content": reply, "refusal": None}))
        if isinstance(reply, list):
            calls = [{"id": f"call_{next(IDS)}", "type": "function", "function": f} for f in reply]
            message = {"role": "assistant", "content": None, "tool_calls": calls}
            return completion(self.signed(message), "tool_calls")
        return reply

    def next_reply(self, messages):
        reply = self.script.pop(0) if len(self.script) > 1 else self.script[0]
        return reply(messages) if callable(reply) else reply

    def refusal(self, asked):
        """What a vendor's own server would turn down."""

    def signed(self, message):
        """With whatever a vendor's own server adds."""
        return message
