"""The calls that Soigneur makes to Garmin's Personal API, with an athlete's own key.

They are those of Garmin's `garmin-connect-personal-api-python` 1.0.0. That is not used itself
because it needs Python 3.12, and always writes the token to a file in plain text.
"""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils import timezone

from agentlog.content import Origin
from agents.services.garmin.replies import Hrv, HrvDays, Listed, Profile, Sleep, Summaries, Summary
from athletes import connections, services
from athletes.clients import http, rows
from athletes.clients.errors import Failed, Rejected
from athletes.clients.rows import OrNone, Row
from athletes.models import Connection

SERVICE = "garmin"
BASE = "https://personal.connectapi.garmin.com"
PROFILE = "userprofile-service/userprofile/settings"
BAD_KEY = "Garmin did not accept the key. It may have expired, or been deleted."
JWT = re.compile(rb"[\w-]+\.[\w-]+\.[\w-]+")
# A token lasts 24 hours.
RENEW_AFTER_S = 23 * 3600
# A page of more than 62 has been seen to give a 500.
PAGE_SIZE = 50
# Far more than a month holds. A list that goes on longer is going round in circles.
MAX_PAGES = 20
# Without the second, the download is refused.
ZIP_TYPES = "application/zip, application/x-zip-compressed, application/octet-stream"


def identify(key: str) -> str:
    return _checked(_get(_buy_token(key), PROFILE)).read(Profile).name


def check(connection: Connection) -> None:
    _checked(_get_as(connection, PROFILE)).read(Profile)


@dataclass(frozen=True)
class Client:
    """The daily lists come with the request's id."""

    connection: Connection
    origin: Origin

    def sleeps(self, first: dt.date, last: dt.date) -> tuple[list[Sleep], str]:
        reply = self._get("sleep-service/sleep/dailySleepSummariesByDate", _days(first, last))
        return self._daily(reply, None if _is_empty(reply) else reply.read(list[OrNone[Sleep]]))

    def hrv(self, first: dt.date, last: dt.date) -> tuple[list[Hrv], str]:
        reply = self._get(f"hrv-service/hrv/daily/{first}/{last}")
        return self._daily(reply, None if _is_empty(reply) else reply.read(HrvDays).days)

    def summaries(self, first: dt.date, last: dt.date) -> tuple[list[Summary], str]:
        reply = self._get("usersummary-service/v2/dailysummaries", _days(first, last))
        return self._daily(reply, None if _is_empty(reply) else reply.read(Summaries).days)

    def activities(self, first: dt.date, last: dt.date) -> Iterator[Listed]:
        """Newest first. A page is asked for only once the one before has been read."""
        for start in range(0, MAX_PAGES * PAGE_SIZE, PAGE_SIZE):
            query = _days(first, last) | {"start": start, "limit": PAGE_SIZE}
            reply = self._get("activitylist-service/activities/search/activities", query)
            page = [] if reply.status == 204 else reply.read(list[OrNone[Listed]])
            yield from rows.readable(page, "activities", self.connection, self.origin)
            if len(page) < PAGE_SIZE:
                return
        raise http.unreadable(SERVICE)

    def file(self, activity_id: str) -> bytes | None:
        """A ZIP of what the device wrote. One that is withheld says nothing of the key."""
        path = f"download-service/files/activity/{activity_id}"
        try:
            reply = _get_as(self.connection, path, accept=ZIP_TYPES)
        except Failed:
            return None  # It is too large.
        if reply.status == 401 or (reply.status == 403 and not _is_refusal(reply)):
            _checked(reply).check()
        return reply.body if reply.ok else None

    def _get(self, path: str, params: dict[str, Any] | None = None) -> http.Reply:
        return _checked(_get_as(self.connection, path, params=params))

    def _daily(self, reply: http.Reply, days: Sequence[Row | None] | None) -> tuple[list[Row], str]:
        found = rows.readable(days or [], "wellness data", self.connection, self.origin)
        return found, reply.request_id


def _get_as(connection: Connection, path: str, **options: Any) -> http.Reply:
    if not (service := services.get(SERVICE)).is_set_up:
        raise Failed(service.why_not_set_up)
    secrets = connection.secrets
    if timezone.now().timestamp() < secrets.get("renew_at", 0):
        reply = _get(secrets["token"], path, **options)
        # A token can be revoked early, and the key still be good.
        if reply.status != 401:
            return reply
    token, renew_at = _buy_token(secrets["key"]), timezone.now().timestamp() + RENEW_AFTER_S
    connections.keep_secrets(connection, token=token, renew_at=renew_at)
    return _get(token, path, **options)


def _get(token: str, path: str, accept: str = "application/json", **options: Any) -> http.Reply:
    headers = http.bearer(token) | {"Accept": accept}
    return http.call(SERVICE, "GET", f"{BASE}/{path}", headers=headers, **options)


def _buy_token(key: str) -> str:
    # Pasted with stray characters, it could not even be put in a header.
    if not (key.isascii() and key.isprintable() and key):
        raise Rejected(BAD_KEY)
    address = f"{BASE}/personalapitoken-service/personal-api/personal-api-key/token"
    headers = {"Authorization": f"ApiKey {key}", "Accept": "*/*"}
    reply = _checked(http.call(SERVICE, "POST", address, headers=headers))
    reply.check()
    if not JWT.fullmatch(token := reply.body.strip()):
        raise http.unreadable(SERVICE)
    return token.decode()


def _checked(reply: http.Reply) -> http.Reply:
    if _is_refusal(reply):
        raise Rejected(BAD_KEY)
    return reply


def _is_refusal(reply: http.Reply) -> bool:
    """A 403 counts only in Garmin's own JSON. Cloudflare's says nothing about the key."""
    return reply.status == 401 or (reply.status == 403 and bool(reply.field("error")))


def _is_empty(reply: http.Reply) -> bool:
    """As a 204 or a bare 200, for an account that has no such readings."""
    return reply.ok and not reply.body


def _days(first: dt.date, last: dt.date) -> dict[str, Any]:
    return {"startDate": first.isoformat(), "endDate": last.isoformat()}
