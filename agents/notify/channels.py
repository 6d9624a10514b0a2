"""The ways in which a message can reach an athlete."""

from collections.abc import Callable
from dataclasses import dataclass

from agentlog.content import Origin, Surface, statement
from agentlog.kinds import Kind
from agentlog.reading import OWNER, Audience
from agents.notify import mail, push, slack, sms
from agents.notify.message import Message
from athletes import connections
from athletes.models import Athlete, Service
from athletes.transactions import atomic_for

# For channels whose carrier can read what it carries.
NO_BIOMETRICS = Audience()


@dataclass(frozen=True)
class Channel:
    service: Service
    # As it reads after "by".
    name: str
    surface: Surface
    audience: Audience
    send: Callable[[Athlete, Message, Origin], None]

    def has_address(self, athlete: Athlete) -> bool:
        if self.service == Service.EMAIL:
            return bool(athlete.email)
        if self.service == Service.SMS and not sms.is_available():
            return False
        return connections.working(athlete, self.service) is not None

    def reaches(self, athlete: Athlete) -> bool:
        return getattr(athlete, f"by_{self.service}") and self.has_address(athlete)


CHANNELS: dict[str, Channel] = {
    channel.service: channel
    for channel in (
        Channel(Service.EMAIL, "email", "email", OWNER, mail.send),
        Channel(Service.PUSH, "push", "push", OWNER, push.send),
        Channel(Service.SLACK, "Slack", "slack", NO_BIOMETRICS, slack.send),
        Channel(Service.SMS, "SMS", "sms", NO_BIOMETRICS, sms.send),
    )
}


def forget(athlete: Athlete, service: Service, origin: Origin) -> None:
    """There is no token to revoke, so the address can go at once."""
    with atomic_for(athlete, origin) as tx:
        if connection := connections.find(athlete, service):
            connection.delete()
            outcome = {"service": service.value, "state": "disconnected"}
            tx.log(Kind.CONNECTION, statement(f"Disconnected {service.label}.", outcome=outcome))
