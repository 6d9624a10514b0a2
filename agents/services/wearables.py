"""What rings and straps have in common."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from django.utils import timezone
from pydantic import AliasChoices, Field

from agentlog.content import OPERATOR, Origin
from agents.services import nights
from agents.services.base import Integration
from agents.services.nights import Night
from athletes.clients import http, rows, tokens
from athletes.clients.errors import Failed
from athletes.clients.oauth import Provider
from athletes.clients.rows import OrNone
from athletes.consent import has_consent
from athletes.models import Connection, Purpose
from training.dates import DAY, WEEK, span

# Far more than a backfill fills. A list that goes on longer is going round in circles.
MAX_PAGES = 50

Record = TypeVar("Record")


class NotAllowed(Exception):
    """The service's own 403, or a 401 that a fresh token did not cure. Each list judges it."""

    def __init__(self, status: int) -> None:
        self.status = status


@dataclass(frozen=True)
class Page(Generic[Record]):
    # WHOOP's name for them, and Oura's.
    records: Annotated[
        list[OrNone[Record]], Field(validation_alias=AliasChoices("records", "data"))
    ]
    next_token: str | None = None


class Fetched(NamedTuple, Generic[Record]):
    record: Record
    request_id: str


@dataclass(frozen=True)
class Poll:
    """The days that one sync asks for."""

    connection: Connection
    provider: Provider
    origin: Origin
    first: dt.date
    last: dt.date

    def __iter__(self) -> Iterator[dt.date]:
        return iter(span(self.first, self.last))

    def nights(self, found: Mapping[dt.date, Night], measures: Sequence[str]) -> list[Night]:
        """A night that is no longer listed was deleted. An empty list proves no such thing."""
        gone = dict.fromkeys(measures)
        return [found.get(day, Night(day, gone)) for day in self] if found else []

    def naps(self, seconds: Sequence[tuple[dt.date, float]]) -> Iterator[Night]:
        for day in self:
            minutes = round(sum(length for on, length in seconds if on == day) / 60)
            yield Night(day, {"nap_minutes": minutes})


class Wearable(Integration):
    policy = (
        "readiness, sleep, HRV, heart rate, temperature, rest mode, naps and stress are read. "
        "None of it goes to a language model."
    )
    delete_warning = (
        "Its readings are deleted, and the log’s entries that quote them are erased. "
        "Today’s call is made again without them."
    )
    provider: Provider
    poll_every = dt.timedelta(minutes=30)
    gives_wellness = is_worn = True

    def nights(self, poll: Poll) -> Iterator[Night]:
        raise NotImplementedError

    def check(self, connection: Connection) -> str:
        if not has_consent(connection.athlete, Purpose.BIOMETRICS):
            raise Failed("The athlete has not consented to wellness data, so none is read.")
        origin = Origin(OPERATOR, "command", timezone.now())
        today = connection.athlete.day_at(origin.now)
        found = self.nights(Poll(connection, self.provider, origin, today - WEEK + DAY, today))
        days = {night.date for night in found if any(night.values.values())}
        return f"It has values for {len(days)} of the last 7 days."

    def fetch(self, connection: Connection, origin: Origin) -> None:
        if days := nights.days_to_fetch(connection, origin):
            poll = Poll(connection, self.provider, origin, *days)
            nights.store_as_they_come(connection, self.nights(poll), origin)


def read_pages(
    poll: Poll, url: str, query: dict[str, Any], token_name: str, shape: type[Page[Record]]
) -> list[Fetched[Record]]:
    """`token_name` is the parameter that asks for a page after the first."""
    found: list[Fetched[Record] | None] = []
    pages: list[str | None] = [None]
    while True:
        params = query | {token_name: pages[-1]}
        reply = tokens.call(poll.connection, poll.provider, "GET", url, params=params)
        if reply.status == 401 or reply.is_forbidden:
            raise NotAllowed(reply.status)
        page = reply.read(shape)
        found += [Fetched(record, reply.request_id) if record else None for record in page.records]
        if not page.next_token:
            break
        if page.next_token in pages or len(pages) == MAX_PAGES:
            raise http.unreadable(reply.service)
        pages.append(page.next_token)
    if found and not any(found):
        raise http.unreadable(reply.service)
    return rows.readable(found, "wellness data", poll.connection, poll.origin)
