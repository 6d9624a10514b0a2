"""The test message. It is sent while the athlete waits, so that they see why one fails."""

import uuid

from agentlog.content import Origin
from agents.notify import allowance, sms
from agents.notify.channels import Channel
from agents.notify.message import Message, Note, address_of
from athletes.clients.errors import ServiceError
from athletes.models import Athlete
from athletes.transactions import Refused


def send_test(athlete: Athlete, channel: Channel, origin: Origin) -> None:
    if channel.key == "sms" and not sms.is_available():
        raise Refused(sms.NO_KEYS)
    if not channel.has_address(athlete):
        raise Refused(f"Set up {channel.name} first.")
    allowance.spend(athlete, f"test-{channel.key}", f"a test by {channel.name}", origin)
    reason = f"Soigneur can reach you by {channel.name}."
    note = Note("This is a test from Soigneur", address_of("messages"), reasons=(reason,))
    try:
        channel.send(athlete, Message(uuid.uuid4().hex, (note,)), origin)
    except ServiceError as problem:
        raise Refused(f"The test failed. {problem}") from None
    if not channel.has_address(athlete):
        raise Refused(f"The test was turned away. Set up {channel.name} again.")
