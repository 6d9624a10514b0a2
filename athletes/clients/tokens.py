"""Keeping an access token fresh. A refresh token works once, so one worker refreshes at a time."""

import datetime as dt
import time
from functools import partial
from typing import Any

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from athletes import services
from athletes.clients import http
from athletes.clients.errors import Failed, Unavailable
from athletes.clients.oauth import Grant, Provider
from athletes.models import Connection

EARLY_SECONDS = 120
# Longer than a refresh can take, and so also the longest that a dead worker holds others up.
LOCK_LIFETIME = dt.timedelta(minutes=3)
POLL_SECONDS = 0.05


def as_secrets(grant: Grant, old_refresh_token: str | None = None) -> dict[str, Any]:
    return {
        "access_token": grant.access_token,
        # Google sends one only at first.
        "refresh_token": grant.refresh_token or old_refresh_token,
        "expires_at": timezone.now().timestamp() + grant.expires_in,
    }


def call(
    connection: Connection, provider: Provider, method: str, url: str, **options: Any
) -> http.Reply:
    """`http.call` as the athlete. A 401 that outlasts one refresh is returned like any other."""
    headers, token = options.pop("headers", {}), access_token(connection, provider)
    send = partial(http.call, provider.service, method, url, **options)
    reply = send(headers=headers | http.bearer(token))
    if reply.status == 401:
        reply = send(headers=headers | http.bearer(_replace(connection, provider, token)))
    return reply


def access_token(connection: Connection, provider: Provider) -> str:
    token: str = connection.secrets["access_token"]
    is_fresh = timezone.now().timestamp() < connection.secrets["expires_at"] - EARLY_SECONDS
    return token if is_fresh else _replace(connection, provider, token)


def _replace(connection: Connection, provider: Provider, stale: str) -> str:
    # Asked without them, a service may answer as if the athlete had ended the connection.
    if not services.get(provider.service).is_set_up:
        raise Failed(f"This site no longer has its keys for {connection.label}.")
    # A mark on the row rather than a row lock, which would hold a transaction open for the call.
    row = Connection.objects.filter(pk=connection.pk)
    give_up_at = time.monotonic() + settings.SERVICE_TIMEOUT
    while not _lock(row):
        if time.monotonic() > give_up_at:
            raise Unavailable(f"Another worker is still signing in to {connection.label}.")
        time.sleep(POLL_SECONDS)
    try:
        connection.refresh_from_db(fields=["secrets", "connected_at"])
        if connection.secrets["access_token"] == stale:
            if not (spent := connection.secrets["refresh_token"]):
                raise provider.rejected()
            connection.secrets = as_secrets(provider.refresh(spent), spent)
            # Unless the athlete has connected afresh meanwhile, and so has newer tokens.
            row.filter(connected_at=connection.connected_at).update(secrets=connection.secrets)
    finally:
        row.update(refreshing_until=None)
    return str(connection.secrets["access_token"])


def _lock(row: QuerySet[Connection]) -> bool:
    now = timezone.now()
    free = row.filter(Q(refreshing_until=None) | Q(refreshing_until__lt=now))
    return bool(free.update(refreshing_until=now + LOCK_LIFETIME))
