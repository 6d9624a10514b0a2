"""A service announcing new data in a signed event, which only brings the next sync forward."""

import datetime as dt
import hashlib
import hmac
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST
from pydantic import Field, TypeAdapter, ValidationError

from athletes import connections
from athletes.clients.oauth import Provider
from athletes.models import Connection

MAX_BYTES = 16 * 1024
# Oura and WHOOP retry for about an hour, and neither says whether a retry is signed afresh.
MAX_AGE = dt.timedelta(hours=2)


@dataclass(frozen=True)
class Sender:
    provider: Provider
    signature_header: str
    timestamp_header: str
    encode: Callable[[bytes], bytes]

    def sign(self, timestamp: str, body: bytes) -> bytes:
        secret = self.provider.client_secret.encode()
        return self.encode(hmac.digest(secret, timestamp.encode() + body, "sha256"))


@dataclass(frozen=True)
class Event:
    # Printable, since PostgreSQL cannot search for a NUL.
    user_id: int | Annotated[str, Field(pattern="^[ -~]*$")]
    # Only WHOOP sends these.
    type: str = ""
    trace_id: str = ""


EVENT = TypeAdapter(Event)


@require_POST
def receive(request: HttpRequest, sender: Sender) -> HttpResponse:
    body, now = request.read(MAX_BYTES + 1), timezone.now()
    if len(body) > MAX_BYTES:
        return refuse(413, f"An event may not be over {MAX_BYTES // 1024} kB.")
    timestamp = request.headers.get(sender.timestamp_header, "")
    signature = request.headers.get(sender.signature_header, "")
    if not constant_time_compare(signature, sender.sign(timestamp, body)):
        return refuse(403, "The signature is wrong.")
    if not _is_recent(timestamp, now):
        return refuse(403, "The timestamp is too far from this site’s clock.")
    try:
        event = EVENT.validate_json(body)
    except ValidationError:
        return refuse(400, "The event is not JSON with a user_id.")

    identity = hashlib.sha256(event.trace_id.encode() or body).hexdigest()
    key = f"webhook:{sender.provider.service}:{identity}"
    if not event.type.startswith("workout.") and not cache.get(key):
        known = Connection.objects.filter(service=sender.provider.service, athlete__is_active=True)
        for connection in known.filter(remote_id=str(event.user_id)).exclude(remote_id=""):
            connections.sync_soon(connection, "webhook", now)
        # Afterwards, so that the retry of an event that failed here is not taken for a repeat.
        cache.set(key, True, 2 * MAX_AGE.total_seconds())
    return HttpResponse(status=204)


def _is_recent(timestamp: str, now: dt.datetime) -> bool:
    """It counts seconds or milliseconds, and the first ten digits are the seconds in both."""
    found = re.fullmatch(r"([0-9]{10})([0-9]{3}|\.[0-9]+)?", timestamp)
    return found is not None and abs(now.timestamp() - int(found[1])) <= MAX_AGE.total_seconds()


def refuse(status: int, reason: str) -> HttpResponse:
    return HttpResponse(reason, status=status, content_type="text/plain; charset=utf-8")
