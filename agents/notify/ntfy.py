"""ntfy, on the athlete's own server or a public one."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from django.conf import settings

from agentlog.content import Origin
from agents.notify import links
from agents.notify.message import Button, Message, Note, clipped
from athletes import connections
from athletes.clients import http, public
from athletes.clients.errors import Failed, Rejected, ServiceError, Unavailable
from athletes.models import Athlete, Connection
from athletes.transactions import Refused

KEY, HOSTS = "ntfy", "NTFY_HOSTS"
ADDRESS = re.compile(r"(?P<server>(?i:https?)://[^/?#\s]+)/(?P<topic>[\w-]{1,64})/?", re.ASCII)
TOKEN = re.compile(r"[!-~]{0,200}")
MOST_ACTIONS = 3
# In bytes. With the advice and the buttons, they keep within the 4 kB that reaches a phone.
LONGEST_TITLE, LONGEST_TEXT = 160, 1200
REMEMBERED_DELIVERIES = 100
# ntfy's own codes.
BAD_PRIORITY, RESERVED_TOPIC = 40007, 40010
TURNED_AWAY = {
    40101: "The ntfy server does not accept your token.",
    40301: "The ntfy server does not let you publish to that topic. It needs a token that may.",
}


@dataclass(frozen=True)
class Published:
    event: Literal["message"]


def connect(athlete: Athlete, address: str, token: str, origin: Origin) -> None:
    if settings.DEMO:
        raise Refused("The demo connects to nothing.")
    if not (parts := ADDRESS.fullmatch(address if "://" in address else f"https://{address}")):
        raise Refused("That is not a topic’s address, which looks like https://ntfy.sh/your-topic.")
    if not TOKEN.fullmatch(token):
        raise Refused("That is not an access token, which looks like tk_ and 29 more characters.")
    secrets = {**parts.groupdict(), "token": token}
    try:
        _try_without_sending(secrets)
    except ServiceError as problem:
        raise Refused(str(problem)) from None
    connections.connect(athlete, KEY, origin, secrets=secrets)


def check(connection: Connection) -> str:
    """Raises a ServiceError if a message would not get through. It sends none."""
    _try_without_sending(connection.secrets)
    return "The server answers, and takes messages for the topic."


def send(athlete: Athlete, message: Message, origin: Origin) -> None:
    """Only the notifications that have not gone yet, so that a retry for one repeats none."""
    if not (connection := connections.working(athlete, KEY)):
        return
    with connections.using(connection, origin):
        for notes in _grouped(message.notes):
            name = hashlib.sha256(f"{message.key}:{notes[0].page}:{notes[0].title}".encode())
            sent, delivery = connection.cursor.get("sent", []), name.hexdigest()[:32]
            if delivery in sent:
                continue
            # Should only the reply be lost, the repeat replaces the first on the phone.
            body = {"topic": connection.secrets["topic"], "sequence_id": delivery}
            body |= _laid_out(Message(message.key, notes, message.advice))
            _post(connection.secrets, "", json.dumps(body, ensure_ascii=False)).read(Published)
            connections.remember(connection, sent=[*sent, delivery][-REMEMBERED_DELIVERIES:])


def _grouped(notes: tuple[Note, ...]) -> list[tuple[Note, ...]]:
    """Whatever can be answered goes alone, so that a tap answers nothing but what it shows."""
    rest = tuple(note for note in notes if not note.signed)
    return [*([rest] if rest else []), *((note,) for note in notes if note.signed)]


def _laid_out(message: Message) -> dict[str, Any]:
    first, *others = message.notes
    # A phone cuts a title to one line, so the text has it in full.
    lines = [*message.advice, clipped("\n".join(n.text for n in message.notes), LONGEST_TEXT)]
    buttons = first.buttons
    if len(buttons) > MOST_ACTIONS:
        lines, buttons = [*lines, *(f"{label}: {url}" for label, url in buttons)], ()
    return {
        "title": clipped((not others and first.lead) or "Soigneur", LONGEST_TITLE),
        "message": "\n".join(lines),
        "click": message.page,
        "actions": [_action(button) for button in buttons],
    }


def _action(button: Button) -> dict[str, Any]:
    if tap := links.tap_url(button.url):
        return {
            "action": "http",
            "label": button.label,
            "url": tap,
            "method": "POST",
            "clear": True,
        }
    return {"action": "view", "label": button.label, "url": button.url}


def _try_without_sending(secrets: Mapping[str, str]) -> None:
    """ntfy checks the right to publish before it reads the priority, and refuses this one."""
    code = _post(secrets, secrets["topic"], "", {"Priority": "none"}).field("code")
    if code == RESERVED_TOPIC:
        raise Failed("The ntfy server keeps that name for itself. Choose another topic.")
    if code != BAD_PRIORITY:
        raise Failed("The address did not answer as a topic on an ntfy server does.")


def _post(
    secrets: Mapping[str, str], path: str, body: str, headers: Mapping[str, str] | None = None
) -> http.Reply:
    target = public.Target.of(secrets["server"])
    # Whoever reads a message on its way could answer it.
    if target.scheme != "https" and not target.is_in(HOSTS):
        raise Failed(f"Give an https:// address, or have this site’s host allow it in {HOSTS}.")
    headers = {**(headers or {}), **(http.bearer(secrets["token"]) if secrets["token"] else {})}
    url = f"{secrets['server']}/{path}"
    try:
        reply = public.call(
            KEY, "POST", url, hosts_setting=HOSTS, headers=headers, body=body.encode()
        )
    except Unavailable as problem:
        # It is also shown among other channels' problems, where "the server" could be any.
        raise Unavailable(f"ntfy was not reached. {problem}", problem.retry_after) from None
    if isinstance(code := reply.field("code"), int) and code in TURNED_AWAY:
        raise Rejected(TURNED_AWAY[code])
    return reply
