"""Asking Oura to announce new data. Subscriptions belong to the site, not to an athlete."""

import datetime as dt
import logging
from itertools import product
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.utils.crypto import salted_hmac

from agents.services.oura.replies import Subscription
from agents.services.oura.sign_in import API, PROVIDER
from athletes.clients import http
from athletes.clients.errors import ServiceError
from config import address

logger = logging.getLogger(__name__)

PATH = "/webhooks/oura/"
WANTED = tuple(
    product(("create", "update", "delete"), ("daily_readiness", "sleep", "rest_mode_period"))
)
CHECK_EVERY = dt.timedelta(hours=12)
# They last 90 days.
RENEW_WITHIN = dt.timedelta(14)


def verification_token() -> str:
    return salted_hmac("oura-webhook", PROVIDER.client_id, algorithm="sha256").hexdigest()


def keep_up(now: dt.datetime) -> None:
    """A failure is the operator's to read about. Polling works without webhooks."""
    if not address.is_public(settings.SOIGNEUR_URL):
        return
    if cache.add("oura-subscriptions-checked", True, CHECK_EVERY.total_seconds()):
        try:
            _subscribe(settings.SOIGNEUR_URL + PATH, now)
        except ServiceError as problem:
            logger.warning("Could not subscribe to Oura’s webhooks. Polling goes on. %s", problem)


def _subscribe(callback: str, now: dt.datetime) -> None:
    held = {(s.event_type, s.data_type): s for s in _call("GET").read(list[Subscription])}
    renew_by = (now + RENEW_WITHIN).date()
    for event_type, data_type in WANTED:
        old = held.get((event_type, data_type))
        # The site has moved. Any other address is another program's, and is left alone.
        if old and old.callback_url != callback and old.callback_url.endswith(PATH):
            _call("DELETE", f"/{old.id}").check()
            old = None
        if old is None:
            wanted = {"event_type": event_type, "data_type": data_type, "callback_url": callback}
            _call("POST", json=wanted | {"verification_token": verification_token()}).check()
        elif old.callback_url == callback and old.expiration_time.date() <= renew_by:
            _call("PUT", f"/renew/{old.id}").check()


def _call(method: str, path: str = "", **options: Any) -> http.Reply:
    return http.call(
        PROVIDER.service,
        method,
        f"{API}/v2/webhook/subscription{path}",
        headers={"x-client-id": PROVIDER.client_id, "x-client-secret": PROVIDER.client_secret},
        # A handshake that cannot reach this site must not pause the reading of data.
        breaker_name="oura-subscriptions",
        **options,
    )
