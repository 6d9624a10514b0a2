"""Email. A crash just after sending sends it again: it is delivered at least once."""

from typing import Any

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse

from agentlog.content import Origin, suppressed
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry, Chain
from agentlog.reading import OWNER, Reading, read
from agents.calls.current import safety_advice
from agents.models import Action, Change
from agents.notify import links
from agents.rules.phrases import day_name
from athletes.doors import open_door
from athletes.models import Athlete
from training.metrics.workouts import Prescription

GATES = {
    "no_address": "No email was sent, because your account has no address.",
    "overtaken": "No email was sent, because its subject was already settled.",
}


def send(athlete: Athlete, seq: int, origin: Origin) -> None:
    """Tell the athlete about one entry."""
    entry = AgentLogEntry.objects.get(chain_id=athlete.chain_id, seq=seq)
    change = athlete.changes.filter(entry=entry).first()
    reading = read(entry, OWNER)

    if not athlete.email:
        _hold_back(athlete, "no_address", f"no-address:{athlete.day_at(origin.now)}", origin)
    elif reading.about < athlete.day_at(origin.now) or (change and _is_settled(change)):
        _hold_back(athlete, "overtaken", f"overtaken:{seq}", origin)
    else:
        context = {
            **_message(reading, change, origin),
            "advice": safety_advice(athlete, reading.about),
            "log_url": settings.SOIGNEUR_URL + reverse("entry", args=[reading.id]),
            "chain": Chain.objects.get(pk=athlete.chain_id),
        }
        deliver(athlete.email, context["subject"], "decision", context)


def deliver(address: str, subject: str, template: str, context: dict[str, Any]) -> None:
    body = render_to_string(f"emails/{template}.txt", context)
    message = EmailMultiAlternatives(" ".join(subject.split()), body, to=[address])
    message.attach_alternative(render_to_string(f"emails/{template}.html", context), "text/html")
    message.send()


def _message(reading: Reading, change: Change | None, origin: Origin) -> dict[str, Any]:
    day = "this week" if "changes" in reading.outcome else day_name(reading.about)
    if reading.kind == Kind.CHECK_IN:
        return {
            "subject": "How are you feeling today?",
            "lead": f"Check-in for {day}",
            "headline": "Are you still ill?",
            "reasons": ["The coach holds your training back until you say that you are well."],
            "buttons": [("Check in", settings.SOIGNEUR_URL + reverse("check_in"))],
        }

    lead = f"Advice for {day}"
    actions: list[Action] = []
    if change and change.took_effect:
        lead, actions = f"Changed for {day}", ["undo"]
    elif change:
        lead, actions = f"Proposed for {day}", ["approve", "reject"]
    headline = reading.summary
    if not change and "after" in reading.outcome:
        before, after = (Prescription(**reading.outcome[side]) for side in ("before", "after"))
        headline = f"{after} instead of {before}"
    return {
        "subject": f"{lead}: {headline}",
        "lead": lead,
        "headline": headline,
        "reasons": [sentence.text for sentence in reading.content.reasoning],
        "buttons": [(a.capitalize(), links.url(change, a, origin.now)) for a in actions if change],
        "signed": bool(actions),
    }


def _is_settled(change: Change) -> bool:
    return change.is_undone or change.state not in (Change.State.PENDING, Change.State.APPLIED)


def _hold_back(athlete: Athlete, gate: str, key: str, origin: Origin) -> None:
    with open_door(athlete, origin) as door:
        door.log(Kind.NOTIFICATION, suppressed(gate, GATES[gate]), key=key)
