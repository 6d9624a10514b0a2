"""Chat's tools for an athlete's own assistant, which is a model whose words nobody here checks."""

import datetime as dt
import json
from functools import partial
from typing import Any

from django.conf import settings
from django.urls import reverse

from agentlog.content import Origin
from agents.chat import safety, situation, tools
from agents.chat.lookups import Found, Lookup
from agents.llm import gates
from agents.operations import agent_actions
from athletes import switches
from athletes.models import Athlete
from athletes.transactions import atomic_for


class ReadToday(Lookup):
    """Start here: today's date and call, the coming week, goals, settings and memories."""

    key = "read_today"

    def run(self, athlete: Athlete, today: dt.date) -> Found:
        return situation.describe(athlete, today)


TOOLS: dict[str, tools.Tool] = {ReadToday.key: ReadToday, **tools.TOOLS}


def use(athlete: Athlete, name: str, arguments: dict[str, Any], origin: Origin) -> Found:
    text = json.dumps(arguments)
    # The assistant is not this site's to pay for.
    if gate := gates.closed_gate(athlete, origin, has_budget=False):
        found = tools.not_done(_why_closed(gate))
    else:
        with atomic_for(athlete, origin) as tx:
            relay = partial(agent_actions.pass_on, tx)
            found = tools.carry_out(tx, name, text, relay=relay, among=TOOLS)
    for entry in found.references:
        found.add(_address("entry", entry), "a withheld entry, for the athlete to open")
    if not found.has_failed and not issubclass(TOOLS[name], Lookup):
        found.add(_address("today"), "where the athlete can approve it, until their day ends")
    if tools.reports_a_red_flag(name, text):
        found.lines.insert(0, ("tell the athlete this first, word for word", safety.MESSAGE))
    return found


def _why_closed(gate: str) -> str:
    if gate == switches.LANGUAGE_MODEL.gate:
        return "Whoever runs this site has paused chat and assistants."
    return f"The athlete has to allow a language model first, at {_address('privacy')}"


def _address(page: str, *arguments: int) -> str:
    return settings.SOIGNEUR_URL + reverse(page, args=arguments)
