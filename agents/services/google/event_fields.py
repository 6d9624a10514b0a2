"""The parts of an event that Soigneur writes, in a form that can be compared and stored."""

import datetime as dt
import html
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.urls import reverse

from agents.models import CalendarEvent
from agents.phrases import day_name
from agents.services.google import blocks
from agents.services.google.events import Event
from training.library import swims

DAY_MINUTES = 24 * 60
PARTS = ("title", "notes", "start", "minutes", "busy")


@dataclass(frozen=True)
class EventFields:
    title: str
    notes: str
    # In ISO form: an instant in UTC, or the date of an all-day event.
    start: str
    minutes: int
    busy: bool

    @property
    def is_all_day(self) -> bool:
        return "T" not in self.start

    def slot(self, zone: ZoneInfo) -> tuple[dt.date, dt.time | None]:
        if self.is_all_day:
            return dt.date.fromisoformat(self.start), None
        local = dt.datetime.fromisoformat(self.start).astimezone(zone)
        return local.date(), dt.time(local.hour, local.minute)

    def described(self, zone: ZoneInfo) -> str:
        day, time = self.slot(zone)
        return f"“{self.title}” on {day_name(day)}" + ("" if time is None else f" at {time:%H:%M}")

    def differences(self, other: "EventFields") -> set[str]:
        return {part for part in PARTS if getattr(self, part) != getattr(other, part)}

    def with_parts(self, parts: Collection[str], of: "EventFields") -> "EventFields":
        # The length of an all-day event means nothing to a timed one.
        alike = self.is_all_day == of.is_all_day or "start" in parts
        taken = [part for part in PARTS if part in parts and (alike or part != "minutes")]
        return replace(self, **{part: getattr(of, part) for part in taken})


def stored(values: Mapping[str, Any] | None) -> EventFields | None:
    return EventFields(**values) if values else None


def of_event(event: Event) -> EventFields:
    span = event.span(dt.UTC)
    start = span.start.date() if event.is_all_day else span.start
    busy = event.transparency != "transparent"
    return EventFields(event.summary, event.description, start.isoformat(), span.minutes, busy)


def wanted(link: CalendarEvent) -> EventFields | None:
    """How the event should look. None if the workout should have none."""
    workout, agreed, block = link.workout, stored(link.agreed), stored(link.adopted_from)
    if workout.cancelled or workout.original.kind == "rest":
        return None
    if block and not blocks.suits(block.title, workout):
        return None
    if not agreed and (workout.skipped or not workout.minutes):
        return None
    fields = _of_workout(link, agreed)
    if block:
        notes = "\n\n".join(filter(None, [block.notes, fields.notes]))
        fields = replace(fields, title=f"{block.title}: {fields.title}", notes=notes)
        if workout.time is None and agreed and agreed.slot(link.athlete.zone)[0] == workout.date:
            fields = replace(fields, start=agreed.start, minutes=_length(link))
    return fields.with_parts(link.kept, agreed) if agreed else fields


def restored(link: CalendarEvent) -> EventFields:
    """An adopted block as it was, but for what the athlete has done to it since."""
    theirs = [*link.kept, *(["start"] if link.placed_by_athlete else [])]
    return EventFields(**link.adopted_from).with_parts(theirs, EventFields(**link.agreed))


def body(fields: EventFields, parts: Collection[str], zone: ZoneInfo) -> dict[str, Any]:
    """Only these parts, so that a patch leaves every other field alone."""
    by_part = {
        "title": {"summary": fields.title},
        "notes": {"description": fields.notes},
        "busy": {"transparency": "opaque" if fields.busy else "transparent"},
        **dict.fromkeys(("start", "minutes"), _times(fields, zone)),
    }
    return {name: value for part in parts for name, value in by_part[part].items()}


def _of_workout(link: CalendarEvent, agreed: EventFields | None) -> EventFields:
    workout, athlete = link.workout, link.athlete
    about = swims.description(session) if (session := workout.current.session) else ""
    # The first line repeats the title, which the athlete may have made their own.
    lines = [
        str(workout.current),
        # Google shows a description as HTML.
        *([html.escape(about, quote=False)] if about else []),
        settings.SOIGNEUR_URL + reverse("workout", args=[workout.pk]),
    ]
    fields = EventFields(
        workout.title, "\n".join(lines), workout.date.isoformat(), DAY_MINUTES, False
    )
    if workout.time is None:
        return fields
    start = athlete.instant(workout.date, workout.time).isoformat()
    # The plan has no seconds, and cannot tell the two passes of a repeated hour apart.
    if agreed and agreed.slot(athlete.zone) == (workout.date, workout.time):
        start = agreed.start
    return replace(fields, start=start, minutes=_length(link), busy=bool(workout.minutes))


def _length(link: CalendarEvent) -> int:
    """A workout that has become rest keeps its event, so that an undo has one to restore."""
    return link.workout.minutes or link.workout.original.minutes


def _times(fields: EventFields, zone: ZoneInfo) -> dict[str, Any]:
    start = dt.datetime.fromisoformat(fields.start)
    ends = {"start": start, "end": start + dt.timedelta(minutes=fields.minutes)}
    # A patch merges, so the other form has to be cleared by name.
    blank = {"date": None, "dateTime": None, "timeZone": None}
    return {
        side: blank | {"date": at.date().isoformat()}
        if fields.is_all_day
        else blank | {"dateTime": at.astimezone(zone).isoformat(), "timeZone": zone.key}
        for side, at in ends.items()
    }
