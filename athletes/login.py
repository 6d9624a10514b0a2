"""Fitting django-allauth, which does login, throttling and password resets."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from agentlog.content import Actor, Origin
from athletes import api_tokens, limits
from athletes.models import Athlete

logger = logging.getLogger(__name__)

# allauth's limit on wrong passwords and codes looks back this far.
LOCKOUT_SECONDS = 300


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def get_client_ip(self, request: HttpRequest) -> str:
        return limits.address_of(request)

    def validation_error(self, code: str, *args: Any) -> Any:
        # allauth would show these as a mistake in the form, with status 200.
        if code in ("too_many_login_attempts", "rate_limited"):
            return limits.TooMany("failed login attempts", LOCKOUT_SECONDS)
        return super().validation_error(code, *args)

    def get_reset_password_from_key_url(self, key: str) -> str:
        # The configured address, never the request's Host header.
        return _reset_link(*key.split("-", 1))

    @transaction.atomic
    def set_password(self, user: Athlete, password: str) -> None:
        # Whoever knew the old password could have made one. First, so that the log says who acted.
        api_tokens.revoke_all(user, Origin(Actor("athlete", user.pk), "web", timezone.now()))
        super().set_password(user, password)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as problem:
            # An error page would tell a stranger that this address has an account.
            logger.error("Could not send a password reset: %s", problem)

    def add_message(self, request: HttpRequest, level: int, *args: Any, **kwargs: Any) -> None:
        # The page that follows already shows that one is logged in.
        if not args or not args[0].endswith("logged_in.txt"):
            super().add_message(request, level, *args, **kwargs)


def forget_old_addresses(athlete: Athlete) -> None:
    """allauth keeps its own copy, to which it would go on sending password resets."""
    EmailAddress.objects.filter(user=athlete).delete()


def set_password_link(athlete: Athlete) -> str:
    return _reset_link(user_pk_to_url_str(athlete), default_token_generator.make_token(athlete))


def _reset_link(uid: str, key: str) -> str:
    path = reverse("account_reset_password_from_key", kwargs={"uidb36": uid, "key": key})
    return settings.SOIGNEUR_URL + path
