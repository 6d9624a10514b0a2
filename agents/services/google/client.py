"""The athlete's main Google calendar."""

import datetime as dt
import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import httplib2
from googleapiclient.discovery import build

from agents.planning.rules.free_slots import Span
from agents.services.google.events import Event, FreeBusy, Page
from agents.services.google.sign_in import PROVIDER
from athletes.clients import http, quotas, tokens
from athletes.clients.errors import Failed, Rejected, Unavailable
from athletes.models import Connection

MAIN = "primary"
MOST_PAGES = 20
RATE_LIMITS = ("rateLimitExceeded", "userRateLimitExceeded")
QUOTA_PAUSE = dt.timedelta(hours=1)


class Overtaken(Exception):
    """The event is not as it was last read: edited, deleted, or there already."""


class Calendar:
    """Google's client only words the requests. They are sent as any other service's are."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        # Given a transport, the client does not go looking for this host's own credentials.
        self.api = build("calendar", "v3", http=httplib2.Http())
        self.events = self.api.events()

    def list(self, span: Span) -> Page:
        """Every page as one, with each occurrence of a series as an event of its own."""
        query = {"calendarId": MAIN, "singleEvents": True, **_bounds(span)}
        items: tuple[Event, ...] = ()
        for _ in range(MOST_PAGES):
            reply = self._send(self.events.list(**query))
            # Google has dropped the listing halfway, so it starts again.
            if reply.status == 410 and query.pop("pageToken", None):
                items = ()
                continue
            page = reply.read(Page)
            items += page.items
            if not page.nextPageToken:
                return replace(page, items=items)
            query["pageToken"] = page.nextPageToken
        raise Failed("Google Calendar has too many events in the next two weeks to read.")

    def busy_times(self, calendar_ids: Sequence[str], span: Span) -> FreeBusy:
        body = {**_bounds(span), "items": [{"id": each} for each in calendar_ids]}
        return self._send(self.api.freebusy().query(body=body)).read(FreeBusy)

    def get(self, event_id: str) -> Event | None:
        """None if this calendar never had it, which is not the same as its being deleted."""
        reply = self._send(self.events.get(calendarId=MAIN, eventId=event_id))
        if reply.status == 410:
            return Event(event_id, status="cancelled")
        return None if reply.status == 404 else reply.read(Event)

    def insert(self, body: dict[str, Any]) -> None:
        self._write(self.events.insert(calendarId=MAIN, body=body))

    def patch(self, event: Event, body: dict[str, Any]) -> None:
        self._write(self.events.patch(calendarId=MAIN, eventId=event.id, body=body), event)

    def delete(self, event: Event) -> None:
        self._write(self.events.delete(calendarId=MAIN, eventId=event.id), event)

    def _write(self, request: Any, as_read: Event | None = None) -> None:
        if as_read:
            request.headers["If-Match"] = as_read.etag
        reply = self._send(request)
        if reply.status in (404, 409, 410, 412):
            raise Overtaken
        reply.check()

    def _send(self, request: Any) -> http.Reply:
        # Not `execute`, which hides a reply's headers and reads a body of any size.
        options = {"headers": request.headers, "data": request.body}
        reply = tokens.call(self.connection, PROVIDER, request.method, request.uri, **options)
        reason = _reason(reply)
        if reply.status == 401:
            raise PROVIDER.rejected()
        if reason in (*RATE_LIMITS, "quotaExceeded"):
            quotas.note(PROVIDER.service, 1)
        if reason in RATE_LIMITS:
            raise http.throttled(PROVIDER.service, reply.headers)
        if reason == "quotaExceeded":
            raise Unavailable("Google Calendar’s quota is used up for now.", QUOTA_PAUSE)
        if reason == "insufficientPermissions":
            raise Rejected("Google Calendar was connected without access to your events.")
        if reason == "accessNotConfigured":
            raise Failed("The Calendar API is not enabled in this site’s Google project.")
        return reply


def _bounds(span: Span) -> dict[str, Any]:
    return {"timeMin": span.start.isoformat(), "timeMax": span.end.isoformat()}


def _reason(reply: http.Reply) -> str:
    try:
        return "" if reply.ok else str(json.loads(reply.body)["error"]["errors"][0]["reason"])
    except (ValueError, LookupError, TypeError):
        return ""
