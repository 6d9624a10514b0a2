"""One HTTP call to an outside service: bounded in time and size, and never retried here."""

import datetime as dt
import json
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any, TypeVar, cast

import requests
import urllib3
from django.conf import settings
from django.utils import timezone
from pydantic import TypeAdapter, ValidationError

from athletes import services, transactions
from athletes.clients import breaker, quotas
from athletes.clients.errors import Failed, Unavailable
from config import tracing

# Cloudflare, in front of intervals.icu, challenges some libraries' own.
USER_AGENT = "Soigneur (self-hosted training coach)"
MAX_BYTES = 16 * 1024**2
# A reply that keeps trickling in gets this many time-outs in all.
PATIENCE = 4
LONGEST_WAIT = dt.timedelta(hours=24)
REQUEST_ID_HEADERS = ("X-Request-Id", "X-Amzn-RequestId", "X-Amz-Cf-Id", "CF-Ray")

Shape = TypeVar("Shape")


@dataclass(frozen=True)
class Reply:
    service: str
    status: int
    headers: Mapping[str, str]
    body: bytes

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def request_id(self) -> str:
        """No vendor documents one, so this is whichever of the usual headers came back."""
        found = (self.headers.get(name) for name in REQUEST_ID_HEADERS)
        return next(filter(None, found), "")[:100]

    def read(self, shape: type[Shape]) -> Shape:
        """The body of a successful reply, checked against a dataclass or a list of them."""
        self.check()
        try:
            return cast(Shape, _adapter(cast(Any, shape)).validate_json(self.body))
        except ValidationError as problem:
            first = problem.errors()[0]
            field = ".".join(map(str, first["loc"])) or "The body"
            raise _noted(unreadable(self.service), f"{field}: {first['msg']}.") from None

    @property
    def is_forbidden(self) -> bool:
        """A 403 in the service's own JSON. A proxy's or a firewall's says nothing about access."""
        is_its_own = self.field("status") or self.field("detail")
        return self.status == 403 and bool(is_its_own or isinstance(self.field("error"), dict))

    def check(self) -> None:
        if self.status == 403 and not self.is_forbidden:
            raise blocked(self.service)
        if not self.ok:
            raise Failed(f"{services.label(self.service)} refused a request (HTTP {self.status}).")

    def field(self, name: str) -> Any:
        """From an error's body, which may be anything."""
        try:
            return json.loads(self.body).get(name)
        except (ValueError, AttributeError, RecursionError):
            return None


def route(url: str) -> str:
    """Where a service's address really is. Every call and redirect goes through here."""
    relay = settings.SERVICE_RELAY
    return f"{relay}/{url.removeprefix('https://')}" if relay else url


def bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


def call(
    service: str,
    method: str,
    url: str,
    *,
    headers: Mapping[str, str] | None = None,
    max_bytes: int = MAX_BYTES,
    breaker_name: str = "",
    **options: Any,
) -> Reply:
    """Raises Unavailable for 429, 5xx and silence. Any other status is the caller's to judge.

    `options` are those of `requests`. Redirects are not followed: they could lead anywhere.
    """
    with guarded(service, breaker_name) as annotate:
        annotate("http.request.method", method)
        try:
            with requests.request(
                method,
                route(url),
                headers={"User-Agent": USER_AGENT, **(headers or {})},
                timeout=settings.SERVICE_TIMEOUT,
                allow_redirects=False,
                stream=True,
                **options,
            ) as response:
                body = _body(service, response, max_bytes)
        except (requests.RequestException, urllib3.exceptions.HTTPError) as problem:
            # Not chained: the cause quotes the address, which can hold a token.
            raise _noted(silent(service), f"The cause: {type(problem).__name__}.") from None
        annotate("http.response.status_code", response.status_code)
        if response.status_code >= 500:
            raise broken(service, response.status_code, response.headers)
    quotas.note_reply(service, response.status_code, response.headers)
    reply = Reply(service, response.status_code, response.headers, body)
    # Outside the guard: one athlete's quota says nothing about the service.
    if reply.status == 429:
        # Garmin says how long to wait only in the body.
        raise throttled(service, reply.headers, str(reply.field("retryInSeconds") or ""))
    return reply


@contextmanager
def guarded(service: str, breaker_name: str = "") -> Iterator[tracing.Annotate]:
    """Around one call, by `call` or a vendor's own library. Unavailable counts against it."""
    name, label = breaker_name or service, services.label(service)
    breaker.admit(name, label)
    try:
        with traced(service) as annotate:
            yield annotate
    except Unavailable:
        breaker.note_failure(name, label)
        raise
    breaker.note_answer(name)


@contextmanager
def traced(service: str) -> Iterator[tracing.Annotate]:
    if transactions.IS_OPEN.get():
        raise RuntimeError("No network call may happen inside a transaction.")
    # No part of the address goes in: for Slack, push and calendars, the address is the secret.
    with tracing.span(f"call {service}", service=service) as annotate:
        yield annotate


def silent(service: str) -> Unavailable:
    return Unavailable(f"{services.label(service)} did not answer.")


def unreadable(service: str) -> Unavailable:
    return Unavailable(f"{services.label(service)} sent a reply that could not be read.")


def blocked(service: str) -> Unavailable:
    return Unavailable(f"A request was blocked on its way to {services.label(service)} (HTTP 403).")


def broken(service: str, status: int, headers: Mapping[str, str]) -> Unavailable:
    # Not X-RateLimit-Reset, which comes with every reply, however much of the quota is left.
    wait = wait_of(headers.get("Retry-After", ""))
    return Unavailable(f"{services.label(service)} is having trouble (HTTP {status}).", wait)


def throttled(service: str, headers: Mapping[str, str], seconds: str = "") -> Unavailable:
    wait = wait_of(headers.get("Retry-After") or headers.get("X-RateLimit-Reset", seconds))
    return Unavailable(f"{services.label(service)} asked for fewer requests.", wait)


def _noted(problem: Unavailable, note: str) -> Unavailable:
    """For `doctor`. The athlete is told only the message."""
    problem.add_note(note)
    return problem


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    """Building one takes longer than reading most replies."""
    return TypeAdapter(shape)


def wait_of(text: str) -> dt.timedelta | None:
    now = timezone.now()
    try:
        seconds = float(text) if text[:1].isdigit() else parsedate_to_datetime(text).timestamp()
        # Oura's reset is an instant, and WHOOP's a number of seconds.
        wait = dt.timedelta(seconds=seconds - now.timestamp() if seconds > 1e9 else seconds)
    except (ValueError, OverflowError):
        return None
    return min(wait, LONGEST_WAIT)


def _body(service: str, response: requests.Response, max_bytes: int) -> bytes:
    deadline, body = time.monotonic() + PATIENCE * settings.SERVICE_TIMEOUT, bytearray()
    while chunk := response.raw.read1(65536, decode_content=True):
        body += chunk
        if len(body) > max_bytes:
            raise Failed(f"{services.label(service)} sent more than {max_bytes // 1024**2} MB.")
        if time.monotonic() > deadline:
            raise silent(service)
    return bytes(body)
