"""The ways in which vendors depart from the plain OpenAI-compatible server."""

from tests.fakes.model import IDS, FakeModel, completion, error
from tests.fakes.server import Response, route


class Gemini(FakeModel):
    """Version 3, which signs the first call of each step and cannot stop thinking."""

    def signed(self, message):
        for call in message.get("tool_calls", [])[:1]:
            call["extra_content"] = {"google": {"thought_signature": f"for {call['id']}"}}
        return message

    def refusal(self, asked):
        firsts = [m["tool_calls"][0] for m in asked["messages"] if "tool_calls" in m]
        is_signed = all(f"for {call['id']}" in str(call.get("extra_content")) for call in firsts)
        if not is_signed or "reasoning_effort" in asked:
            return Response([{"error": {"code": 400, "status": "INVALID_ARGUMENT"}}], 400)
        return None


class DeepSeek(FakeModel):
    """V4, as the strictest reports have it."""

    def signed(self, message):
        return {**message, "reasoning_content": "Let me see."}

    def refusal(self, asked):
        said = [m for m in asked["messages"] if m["role"] == "assistant"]
        is_whole = all(m.get("reasoning_content") for m in said if "tool_calls" in m)
        if not (is_whole and all("reasoning_content" in m for m in said)):
            return error(400, message="The `reasoning_content` must be passed back to the API.")
        return None


class Ollama(FakeModel):
    """With a model that thinks for 3,000 tokens, unless it is told not to."""

    KEPT = ("anyOf", "type", "items", "description", "enum")

    def refusal(self, asked):
        if asked.get("reasoning_effort") != "none" and asked["max_tokens"] < 3000:
            return completion({"role": "assistant", "content": "", "reasoning": "Hmm."}, "length")
        return None

    def shown(self, tool, field):
        """What reaches the model of a field's schema."""
        tools = {
            each["function"]["name"]: each["function"] for each in self.requests[-1].json["tools"]
        }
        schema = tools[tool]["parameters"]["properties"][field]
        return {key: value for key, value in schema.items() if key in self.KEPT}


class LlamaCpp(FakeModel):
    """Build 9222, which holds calls to a grammar. Where that goes wrong silently, this refuses."""

    def refusal(self, asked):
        for tool in asked.get("tools", ()):
            for field in tool["function"]["parameters"]["properties"].values():
                for part in (field, *field.get("anyOf", ())):
                    if part.get("maxLength", 0) >= 2000:
                        return error(400, message="failed to parse grammar")
                    if part.get("format") == "time" or "[^" in part.get("pattern", ""):
                        return error(400, message="The grammar wants a zone, or eats a quote.")
        return None


class OpenAI(FakeModel):
    """With a model that takes tools only through the Responses API."""

    can_reason = True

    def refusal(self, asked):
        if "max_tokens" in asked:
            return error(400, "max_tokens")
        if "tools" in asked or "reasoning_effort" in asked:
            return error(400, "reasoning_effort", message="Use /v1/responses.")
        return None

    @route("POST", "/v1/responses")
    def respond(self, request):
        asked, number = request.json, next(IDS)
        assert set(asked) <= {"model", "input", "tools", "max_output_tokens", "store", "include"}
        assert asked["store"] is False
        if "include" in asked and not self.can_reason:
            return error(400, "include")
        # Left to itself, the API makes every optional field of a tool a required one.
        assert all(tool["name"] and tool["strict"] is False for tool in asked.get("tools", ()))
        if not self.is_whole(asked["input"]):
            return error(400, "input")

        reply, thought = (
            self.next_reply(asked["input"]),
            {"type": "reasoning", "id": f"rs_{number}"},
        )
        output = [thought | {"summary": [], "encrypted_content": "gAAA"}] * self.can_reason
        if isinstance(reply, str):
            content = [{"type": "output_text", "text": reply, "annotations": []}]
            output.append({"type": "message", "role": "assistant", "content": content})
        elif isinstance(reply, list):
            output += [
                {"type": "function_call", "call_id": f"call_{next(IDS)}", **f} for f in reply
            ]
        else:
            return reply
        usage = {"input_tokens": 400, "output_tokens": 30}
        return {"status": "completed", "output": output, "incomplete_details": None, "usage": usage}

    def is_whole(self, items):
        def of(kind, field):
            return [item.get(field) for item in items if item.get("type") == kind]

        calls, thoughts = of("function_call", "call_id"), of("reasoning", "encrypted_content")
        has_reasons = all(thoughts) and (thoughts or not calls or not self.can_reason)
        return has_reasons and calls == of("function_call_output", "call_id")
