"""Scripts in place of a calendar, a web search and a language model, while the demo is built.

Each replaces only the part that would use the network. What calls it is the real code.
"""

import datetime as dt
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from django.conf import settings
from django.test import override_settings
from pydantic import TypeAdapter

from agents.llm import client
from agents.llm.client import Prompt, Said, ToolCall
from agents.planning.rules.free_slots import Span
from agents.services.google.events import Event, Page
from agents.services.tavily import client as tavily
from athletes.models import Athlete

EVENT = TypeAdapter(Event)
EXPLANATION = (
    "Your body is asking for an easier day. Take it now, and the hard work will go better later."
)
# example.org is reserved for examples, so these lead to nobody's page.
PAGES = [
    tavily.Result(f"{title} (simulated)", f"https://example.org/{number}", text)
    for number, (title, text) in enumerate(
        [
            ("60 minute power yoga", "An intense flow for the whole body."),
            ("30 minute gentle mobility routine", "Easy stretching at home, with no equipment."),
        ]
    )
]


class Calendar:
    """As much of `agents.services.google.client.Calendar` as the story needs, in memory."""

    def __init__(self) -> None:
        self.bodies: dict[str, dict[str, Any]] = {}

    def list(self, span: Span) -> Page:
        events = map(EVENT.validate_python, self.bodies.values())
        ahead = (e for e in events if span.start < e.span(dt.UTC).end and not e.is_deleted)
        return Page("calendar#events", items=tuple(ahead))

    def get(self, event_id: str) -> Event | None:
        return EVENT.validate_python(self.bodies[event_id]) if event_id in self.bodies else None

    def insert(self, body: dict[str, Any]) -> None:
        self.bodies[body["id"]] = {**body, "etag": uuid.uuid4().hex}

    def patch(self, event: Event, body: dict[str, Any]) -> None:
        self.insert(self.bodies[event.id] | body)

    def delete(self, event: Event) -> None:
        self.patch(event, {"status": "cancelled"})


@contextmanager
def calendar(meetings: Sequence[Span]) -> Iterator[None]:
    diary = Calendar()
    for meeting in meetings:
        times = {"start": {"dateTime": meeting.start}, "end": {"dateTime": meeting.end}}
        diary.insert({"id": uuid.uuid4().hex, **times})
    with (
        patch("agents.services.google.sync_run.Calendar", lambda connection: diary),
        patch("agents.services.google.sign_in.SignIn.revoke", lambda provider, *tokens: None),
    ):
        yield


@contextmanager
def search() -> Iterator[None]:
    keys = {**settings.SERVICE_KEYS, "TAVILY_API_KEY": "simulated"}
    with override_settings(SERVICE_KEYS=keys), patch.object(tavily, "search", lambda query: PAGES):
        yield


@contextmanager
def model(calls: Sequence[ToolCall] = (), answer: str = "") -> Iterator[None]:
    """In chat, it makes these calls and then gives this answer."""

    def ask(athlete: Athlete, prompt: Prompt) -> Said:
        last = prompt.messages[-1]
        if prompt.purpose != "chat":
            return Said(content=EXPLANATION)
        return Said(content=answer) if last["role"] == "tool" else Said(tool_calls=list(calls))

    with override_settings(MODEL_NAME="simulated"), patch.object(client, "ask", ask):
        yield
