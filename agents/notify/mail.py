"""Email. A crash just after sending sends it again: it is delivered at least once."""

import logging
import smtplib
from email.utils import parseaddr
from typing import Any

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.core.mail.backends.smtp import EmailBackend
from django.template.loader import render_to_string

from agentlog.content import Origin
from agents.notify.message import Message, address_of
from athletes.clients import http
from athletes.clients.errors import Failed, ServiceError, Unavailable
from athletes.models import Athlete

logger = logging.getLogger(__name__)


def send(athlete: Athlete, message: Message, origin: Origin) -> None:
    context = {
        "message": message,
        "signed": any(note.signed for note in message.notes),
        "log_url": address_of("log"),
        "settings_url": address_of("messages"),
        "footnotes": [note.footnote for note in message.notes if note.footnote],
    }
    send_to(athlete.email, message.title, "decision", context)


def send_to(address: str, subject: str, template: str, context: dict[str, Any]) -> None:
    """For jobs: a failure becomes the error that tells the worker whether to try again."""
    refusal = None
    with http.guarded("email"):
        try:
            deliver(address, subject, template, context)
        except smtplib.SMTPRecipientsRefused as refused:
            # Raised outside the guard: one full mailbox says nothing about the server.
            refusal = _answered(refused.recipients.popitem()[1][0], "your address")
        except smtplib.SMTPResponseException as refused:
            logger.warning("The mail server answered %s", refused)
            raise _answered(refused.smtp_code, "the message") from None
        except OSError as problem:
            logger.warning("The mail server could not be used: %r", problem)
            raise Unavailable("The mail server did not answer.") from None
    if refusal:
        raise refusal


def deliver(address: str, subject: str, template: str, context: dict[str, Any]) -> None:
    body = render_to_string(f"emails/{template}.txt", context)
    message = EmailMultiAlternatives(" ".join(subject.split()), body, to=[address])
    message.attach_alternative(render_to_string(f"emails/{template}.html", context), "text/html")
    message.send()


def check() -> str:
    """As far as naming the sender."""
    if settings.MAIL_FOLDER:
        return f"EMAIL_URL is not set, so mail is kept in {settings.MAIL_FOLDER}."
    server, sender = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}", settings.DEFAULT_FROM_EMAIL
    try:
        with EmailBackend() as backend:
            assert backend.connection
            backend.connection.ehlo_or_helo_if_needed()
            code, words = backend.connection.mail(parseaddr(sender)[1])
    except smtplib.SMTPAuthenticationError as refused:
        raise Failed(
            f"{server} refused the login in EMAIL_URL (SMTP {refused.smtp_code})."
        ) from None
    except OSError as problem:
        raise Failed(f"{server} could not be used: {problem}") from None
    if code != 250:
        raise Failed(
            f"{server} refused the sender {sender}: {code} {words.decode(errors='replace')}"
        )
    return f"{server} takes mail from {sender}."


def _answered(code: int, what: str) -> ServiceError:
    if code >= 500:
        return Failed(f"The mail server refused {what} (SMTP {code}).")
    return Unavailable(f"The mail server did not take {what} for now.")
