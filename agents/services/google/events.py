"""Google's replies, as far as they are read. Field names are Google's own."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Literal

from pydantic import AwareDatetime

from agents.planning.rules.free_slots import Span
from agents.services import busy

# The private property that marks an event as made by Soigneur.
TAG = "soigneur"
NEVER_BUSY = ("workingLocation", "birthday")


@dataclass(frozen=True)
class Moment:
    dateTime: AwareDatetime | None = None
    date: dt.date | None = None

    def __post_init__(self) -> None:
        if not (self.dateTime or self.date):
            raise ValueError("neither a day nor an instant")

    def instant(self, zone: dt.tzinfo) -> dt.datetime:
        """A day begins at midnight wherever the athlete now is."""
        local = self.dateTime or dt.datetime.combine(self.date or dt.date.min, dt.time(), zone)
        return local.astimezone(dt.UTC)


@dataclass(frozen=True)
class Attendee:
    self: bool = False
    responseStatus: str = ""


@dataclass(frozen=True)
class Reminders:
    useDefault: bool = True
    overrides: tuple[dict[str, str | int], ...] = ()


@dataclass(frozen=True)
class Event:
    # All that a deleted event is sure to have.
    id: str
    status: str = "confirmed"
    etag: str = ""
    summary: str = ""
    description: str = ""
    start: Moment | None = None
    end: Moment | None = None
    transparency: str = "opaque"
    eventType: str = "default"
    attendees: tuple[Attendee, ...] = ()
    reminders: Reminders = Reminders()
    extendedProperties: dict[str, dict[str, str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.is_deleted and not (self.start and self.end and self.etag):
            raise ValueError("an event without its times or its etag")

    @property
    def is_deleted(self) -> bool:
        return self.status == "cancelled"

    @property
    def is_all_day(self) -> bool:
        return bool(self.start and self.start.date)

    @property
    def is_tagged(self) -> bool:
        return TAG in self.extendedProperties.get("private", {})

    def span(self, zone: dt.tzinfo) -> Span:
        assert self.start and self.end
        return Span(self.start.instant(zone), self.end.instant(zone))

    def is_busy(self, zone: dt.tzinfo) -> bool:
        if self.is_deleted or self.transparency == "transparent" or self.eventType in NEVER_BUSY:
            return False
        if self.eventType == "outOfOffice" and busy.is_leave(self.span(zone)):
            return False
        return not any(each.self and each.responseStatus == "declined" for each in self.attendees)


@dataclass(frozen=True)
class Page:
    # Required, so that a reply with nothing in it is not taken for an empty calendar.
    kind: Literal["calendar#events"]
    # For the main calendar, its id.
    summary: str = ""
    items: tuple[Event, ...] = ()
    nextPageToken: str | None = None


@dataclass(frozen=True)
class Period:
    start: AwareDatetime
    end: AwareDatetime


@dataclass(frozen=True)
class BusyCalendar:
    busy: tuple[Period, ...] = ()
    errors: tuple[dict[str, str], ...] = ()


@dataclass(frozen=True)
class FreeBusy:
    calendars: dict[str, BusyCalendar]
