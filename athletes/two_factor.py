"""Two-factor login. allauth checks the codes; this encrypts its secrets and logs each change."""

from collections.abc import Iterator
from contextlib import contextmanager

from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator

from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from athletes.models import Athlete
from athletes.transactions import Refused, atomic_for
from config.encryption import decrypt, encrypt

SUMMARIES = {
    "on": "Turned two-factor login on.",
    "off": "Turned two-factor login off.",
    "new_codes": "Made new recovery codes. The old ones no longer work.",
}


class Adapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultMFAAdapter.error_messages,
        "incorrect_code": "That code is wrong, or has been used.",
    }

    def encrypt(self, text: str) -> str:
        return encrypt(text.encode()).decode()

    def decrypt(self, encrypted_text: str) -> str:
        return decrypt(encrypted_text.encode()).decode()


@contextmanager
def logged(athlete: Athlete, change: str, origin: Origin) -> Iterator[None]:
    """A transaction round a change that allauth makes."""
    with atomic_for(athlete, origin) as tx:
        yield
        tx.log(Kind.ACCOUNT, statement(SUMMARIES[change], outcome={"two_factor": change}))


def remove(athlete: Athlete, origin: Origin) -> None:
    with logged(athlete, "off", origin):
        if not Authenticator.objects.filter(user=athlete).delete()[0]:
            raise Refused(f"{athlete.username} does not use two-factor login.")
