"""Offering the tools to the model, and carrying out its calls."""

import json
import logging
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from pydantic import BaseModel, ValidationError

from agents.chat.lookups import LOOKUPS, Found, Lookup
from agents.llm.client import Message
from agents.models import AgentAction
from agents.operations import FOR_CHAT, agent_actions
from agents.operations.base import Operation
from agents.operations.personal import ReportIllness
from athletes.transactions import AthleteTransaction, Refused

logger = logging.getLogger(__name__)

Tool = type[Lookup] | type[Operation]
TOOLS: dict[str, Tool] = {tool.key: tool for tool in LOOKUPS}
TOOLS |= {tool.key: tool for tool in FOR_CHAT}
FORMATS = {"date": "As YYYY-MM-DD", "time": "As HH:MM"}
LIMITS = {
    "minimum": "At least {}",
    "maximum": "At most {}",
    "maxLength": "At most {} characters",
    "maxItems": "At most {} items",
}


@cache
def offered() -> list[Message]:
    return [
        {
            "type": "function",
            "function": {"name": name, "description": tool.__doc__, "parameters": schema_of(tool)},
        }
        for name, tool in TOOLS.items()
    ]


def carry_out(
    tx: AthleteTransaction,
    name: str,
    arguments: str,
    *,
    relay: Callable[[Operation], AgentAction],
    among: dict[str, Tool] = TOOLS,
) -> Found:
    """`relay` makes or proposes a change. A call that fails changes nothing, and says why."""
    try:
        wanted = _parsed(name, arguments, among)
        with transaction.atomic():
            if isinstance(wanted, Lookup):
                found = wanted.run(tx.athlete, tx.today)
                return found if found.lines else Found([("", "Nothing was found.")])
            action = relay(wanted)
    except Refused as refusal:
        tx.athlete.refresh_from_db()
        return not_done(str(refusal))
    except (OperationalError, InterfaceError):
        # The database may soon be back, so the worker's retry is worth waiting for.
        raise
    except Exception:
        # A retry would fail in the same way, and keep the chat waiting for minutes.
        logger.exception("The chat tool %s failed", name)
        tx.athlete.refresh_from_db()
        return not_done("Something went wrong on this site.")
    waits = action.state == AgentAction.State.PENDING
    state = "Not done yet: it waits for the athlete’s approval" if waits else "Done"
    # A memory is the model's own sentence, so it must not come back as a fact.
    told = "" if wanted.in_private else f" {action.description}"
    warnings = [("tell the athlete", each) for each in agent_actions.warnings_of(action)]
    return Found([("", f"{state}.{told}"), *warnings])


def not_done(why: str) -> Found:
    return Found([("", f"Not done. {why}")], has_failed=True)


def reports_a_red_flag(name: str, arguments: str) -> bool:
    try:
        wanted = _parsed(name, arguments, TOOLS)
    except Refused:
        return False
    return isinstance(wanted, ReportIllness) and bool(wanted.red_flags)


def _parsed(name: str, arguments: str, among: dict[str, Tool]) -> Lookup | Operation:
    if name not in among:
        raise Refused("There is no such tool.")
    try:
        return among[name].model_validate_json(arguments or "{}")
    except ValidationError as problem:
        # Nothing that the model wrote is repeated, since results count as facts.
        fields = {str(error["loc"][0]) for error in problem.errors() if error["loc"]}
        wrong = ", ".join(sorted(fields & set(among[name].model_fields)))
        raise Refused(f"The arguments do not fit the tool: {wrong or 'read its schema'}.") from None


def schema_of(tool: type[BaseModel]) -> Any:
    """Without titles, which say nothing and would crowd a small model's context."""

    def lean(node: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in node.items() if key != "title"}

    schema = json.loads(json.dumps(tool.model_json_schema()), object_hook=lean)
    for name, field in schema["properties"].items():
        # An id's limits are only the database's.
        if not name.endswith("_id") and (words := ". ".join(_in_words(field))):
            field["description"] = words
    return {key: value for key, value in schema.items() if key != "description"}


def _in_words(field: dict[str, Any]) -> Iterator[str]:
    """Ollama shows the model a field's type, choices and description, and drops the rest."""
    for part in (field, *field.get("anyOf", ())):
        if "description" in part:
            yield part["description"]
        if "format" in part:
            yield FORMATS[part["format"]]
        yield from (words.format(part[key]) for key, words in LIMITS.items() if key in part)
