"""Offering the tools to the model, and carrying out its calls."""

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
        known = schema_of(among[name])["properties"]
        wrong = ", ".join(_expected(each, known[each]) for each in sorted(fields & set(known)))
        raise Refused(f"The arguments do not fit the tool: {wrong or 'read its schema'}.") from None


def _expected(name: str, field: dict[str, Any]) -> str:
    """Without its limits, which would count as figures that the answer may quote."""
    if name.endswith("_id"):
        return f"{name} (give the number that stands after {name} in brackets)"
    return f"{name} (as YYYY-MM-DD)" if field.get("format") == "date" else name


def schema_of(tool: type[BaseModel]) -> dict[str, Any]:
    schema = tool.model_json_schema()
    fields = {name: _lean(name, field) for name, field in schema["properties"].items()}
    return {key: schema[key] for key in schema if key not in ("title", "description")} | {
        "properties": fields
    }


def _lean(name: str, field: dict[str, Any]) -> dict[str, Any]:
    """Limits go in words alone, and the call is checked when it comes.

    Ollama drops them. llama.cpp makes a grammar of them, which a long text's limit breaks, a
    pattern lets run past its closing quote, and a time's format forces to have a zone.
    """
    # Leaving a field out says the same as null.
    whole = field | next(iter(field.get("anyOf", ())), {})
    lean = {key: whole[key] for key in ("type", "enum", "items") if key in whole}
    if whole.get("format") == "date":
        lean["format"] = "date"
    # An id's limits are only the database's.
    if not name.endswith("_id") and (words := ". ".join(_in_words(whole))):
        lean["description"] = words
    return lean


def _in_words(field: dict[str, Any]) -> Iterator[str]:
    if "description" in field:
        yield field["description"]
    if "format" in field:
        yield FORMATS[field["format"]]
    yield from (words.format(field[key]) for key, words in LIMITS.items() if key in field)
