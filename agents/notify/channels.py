"""The ways in which a message can reach an athlete."""

from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings

from agentlog.content import Origin, Surface, statement
from agentlog.kinds import Kind
from agentlog.reading import OWNER, Audience
from agents.notify import mail, ntfy, push, slack, sms
from agents.notify.message import Message
from athletes import connections
from athletes.models import Athlete, Connection
from athletes.services import Service
from athletes.transactions import atomic_for

# For channels whose carrier can read what it carries.
NO_BIOMETRICS = Audience()


@dataclass
class Channel(Service):
    key: str
    label: str
    # As it reads after "by".
    name: str
    surface: Surface
    audience: Audience
    send: Callable[[Athlete, Message, Origin], None]
    site_keys: tuple[str, ...] = ()

    is_for_messages = True

    def has_address(self, athlete: Athlete) -> bool:
        return self.is_set_up and connections.working(athlete, self.key) is not None

    def reaches(self, athlete: Athlete) -> bool:
        return getattr(athlete, f"by_{self.key}") and self.has_address(athlete)


class Email(Channel):
    @property
    def is_set_up(self) -> bool:
        return not settings.MAIL_FOLDER

    @property
    def is_configured(self) -> bool:
        return True

    def check_site(self) -> str:
        return mail.check()

    def has_address(self, athlete: Athlete) -> bool:
        return bool(athlete.email)


class Ntfy(Channel):
    def check(self, connection: Connection) -> str:
        return ntfy.check(connection)


class Sms(Channel):
    def check_site(self) -> str:
        return sms.check()


CHANNELS = {
    channel.key: channel
    for channel in (
        Email("email", "Email", "email", "email", OWNER, mail.send),
        Channel("push", "Web Push", "push", "push", OWNER, push.send),
        Ntfy("ntfy", "ntfy", "ntfy", "ntfy", NO_BIOMETRICS, ntfy.send),
        Channel("slack", "Slack", "Slack", "slack", NO_BIOMETRICS, slack.send),
        Sms("sms", "SMS", "SMS", "sms", NO_BIOMETRICS, sms.send, sms.KEY_NAMES),
    )
}


def forget(athlete: Athlete, channel: Channel, origin: Origin) -> None:
    """There is no token to revoke, so the address can go at once."""
    with atomic_for(athlete, origin) as tx:
        if connection := connections.find(athlete, channel.key):
            connection.delete()
            outcome = {"service": channel.key, "state": "disconnected"}
            tx.log(Kind.CONNECTION, statement(f"Disconnected {channel.label}.", outcome=outcome))
