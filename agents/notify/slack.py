"""Slack, through an incoming webhook."""

import html
import re

from agentlog.content import Origin
from agents.notify import replies
from agents.notify.message import Message, Note
from athletes import connections
from athletes.clients import http
from athletes.clients.errors import Rejected
from athletes.models import Athlete
from athletes.transactions import Refused

WEBHOOK = re.compile(r"https://hooks\.slack\.com/services(/[A-Za-z0-9_-]{1,100}){3}")
# Such as "action_prohibited". A proxy in front of Slack sends the same statuses in other words.
OWN_ERROR = re.compile(rb"[a-z]+(_[a-z]+)+")
GONE = {
    401: "Slack no longer accepts your webhook.",
    403: "Slack no longer accepts your webhook.",
    404: "Your Slack webhook, or its channel, no longer exists.",
    410: "Your Slack webhook’s channel has been archived.",
}


def connect(athlete: Athlete, address: str, origin: Origin) -> None:
    if not WEBHOOK.fullmatch(address):
        raise Refused(
            "That is not a Slack webhook. Copy the whole address, which looks like "
            "https://hooks.slack.com/services/T…/B…/…"
        )
    connections.connect(athlete, "slack", origin, secrets={"address": address})


def send(athlete: Athlete, message: Message, origin: Origin) -> None:
    if not (connection := connections.working(athlete, "slack")):
        return
    blocks = [*map(_escaped, message.advice), *map(_laid_out, message.notes)]
    body = {"text": "\n\n".join(blocks), "unfurl_links": False, "unfurl_media": False}
    with connections.using(connection, origin):
        reply = http.call("slack", "POST", connection.secrets["address"], json=body)
        if reply.status in GONE and OWN_ERROR.fullmatch(reply.body.strip()):
            raise Rejected(GONE[reply.status])
        replies.check_accepted(reply)


def _laid_out(note: Note) -> str:
    links = [f"<{url}|{label}>" for label, url in note.links]
    return f"{_escaped(note.text)}\n{' · '.join(links)}"


def _escaped(text: str) -> str:
    """Or a workout's name could ring a whole channel, or pass for one of the links."""
    return html.escape(text, quote=False)
