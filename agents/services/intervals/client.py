"""The calls that Soigneur makes to intervals.icu, with an athlete's personal key."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from agentlog.content import Origin
from agents.services.intervals.replies import (
    Account,
    AnyEvent,
    Event,
    Listed,
    SportSettings,
    Wellness,
)
from athletes.clients import http, rows
from athletes.clients.errors import Failed, Rejected
from athletes.clients.rows import OrNone, Row
from athletes.models import Connection

BASE = "https://intervals.icu/api/v1"
BAD_KEY = "intervals.icu did not accept the API key."


def identify(key: str) -> str:
    """The id of the key's owner. Raises Rejected for a bad key."""
    # Pasted with stray characters, it could not even be put in a header.
    if not (key.isascii() and key.isprintable() and key):
        raise Rejected(BAD_KEY)
    return _call(key, "GET", "athlete/0").read(Account).id


@dataclass(frozen=True)
class Client:
    connection: Connection
    origin: Origin

    def wellness(self, first: dt.date, last: dt.date) -> tuple[list[Wellness], str]:
        """With the request's id."""
        reply = self._call("GET", "athlete/0/wellness", params=_days(first, last))
        return self._readable(reply.read(list[OrNone[Wellness]]), "wellness data"), reply.request_id

    def sport_settings(self) -> list[SportSettings]:
        reply = self._call("GET", "athlete/0/sport-settings")
        return self._readable(reply.read(list[OrNone[SportSettings]]), "thresholds")

    def activities(self, first: dt.date, last: dt.date) -> list[Listed]:
        # A bare date might stand for the start of that day.
        days = _days(first, last) | {"newest": f"{last}T23:59:59"}
        fields = ",".join(Listed.model_fields)
        reply = self._call("GET", "athlete/0/activities", params=days | {"fields": fields})
        return self._readable(reply.read(list[OrNone[Listed]]), "activities")

    def file(self, activity_id: str) -> bytes | None:
        """As the device wrote it, perhaps gzipped. One that is withheld says nothing of the key."""
        path = f"activity/{quote(activity_id, safe='')}/file"
        try:
            reply = self._call("GET", path, may_be_withheld=True)
            reply.check()
        except Failed:
            return None  # It is withheld, missing or too large.
        return reply.body

    def events(self, first: dt.date, last: dt.date) -> list[Event]:
        reply = self._call("GET", "athlete/0/events", params=_days(first, last))
        return self._readable(reply.read(list[OrNone[Event]]), "events")

    def events_by_id(self, event_ids: Iterable[str]) -> dict[str, Event | None]:
        """None for one that has been deleted. One that cannot be read is left out."""
        replies = {each: self._call("GET", f"athlete/0/events/{each}") for each in event_ids}
        deleted = [each for each, reply in replies.items() if reply.status == 404]
        sent = [reply.read(AnyEvent).root for reply in replies.values() if reply.status != 404]
        found = {str(event.id): event for event in self._readable(sent, "events")}
        return {**dict.fromkeys(deleted), **found}

    def create_event(self, event: Mapping[str, Any]) -> Event:
        # The API's description makes the last two required.
        query = {"upsert": "true", "upsertOnUid": "false", "updatePlanApplied": "false"}
        reply = self._call("POST", "athlete/0/events/bulk", params=query, json=[event])
        return reply.read(tuple[Event])[0]

    def update_event(self, event_id: int, event: Mapping[str, Any]) -> Event | None:
        """None if it has been deleted."""
        reply = self._call("PUT", f"athlete/0/events/{event_id}", json=event)
        return None if reply.status == 404 else reply.read(Event)

    def delete_events(self, event_ids: Iterable[int]) -> None:
        if doomed := [{"id": each} for each in event_ids]:
            self._call("PUT", "athlete/0/events/bulk-delete", json=doomed).read(dict[str, Any])

    def _call(self, method: str, path: str, **options: Any) -> http.Reply:
        return _call(self.connection.secrets["key"], method, path, **options)

    def _readable(self, listed: Sequence[Row | None], what: str) -> list[Row]:
        return rows.readable(listed, what, self.connection, self.origin)


def _call(
    key: str, method: str, path: str, *, may_be_withheld: bool = False, **options: Any
) -> http.Reply:
    reply = http.call("intervals", method, f"{BASE}/{path}", auth=("API_KEY", key), **options)
    if reply.status == 401 or (reply.is_forbidden and not may_be_withheld):
        raise Rejected(BAD_KEY)
    return reply


def _days(first: dt.date, last: dt.date) -> dict[str, str]:
    return {"oldest": first.isoformat(), "newest": last.isoformat()}
