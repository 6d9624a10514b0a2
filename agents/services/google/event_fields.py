"""The parts of an event that Soigneur writes, in a form that can be compared and stored."""

import datetime as dt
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
from training.library import TEMPLATES

DAY_MINUTES = 24 * 60
PARTS = ("title", "notes", "start", "minutes", "busy")


@dataclass(frozen=True)
class Face:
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

    def differences(self, other: "Face") -> set[str]:
        return {part for part in PARTS if getattr(self, part) != getattr(other, part)}

    def with_parts(self, parts: Collection[str], of: "Face") -> "Face":
        # The length of an all-day event means nothing to a timed one.
        alike = self.is_all_day == of.is_all_day or "start" in parts
        taken = [part for part in PARTS if part in parts and (alike or part != "minutes")]
        return replace(self, **{part: getattr(of, part) for part in taken})


def stored(values: Mapping[str, Any] | None) -> Face | None:
    return Face(**values) if values else None


def of_event(event: Event) -> Face:
    span = event.span(dt.UTC)
    start = span.start.date() if event.is_all_day else span.start
    busy = event.transparency != "transparent"
    return Face(event.summary, event.description, start.isoformat(), span.minutes, busy)


def wanted(link: CalendarEvent) -> Face | None:
    """How the event should look. None if the workout should have none."""
    workout, agreed, block = link.workout, stored(link.agreed), stored(link.adopted_from)
    if workout.cancelled or workout.original.kind == "rest":
        return None
    if block and not blocks.suits(block.title, workout):
        return None
    if not agreed and (workout.skipped or not workout.minutes):
        return None
    face = _of_workout(link, agreed)
    if block:
        notes = "\n\n".join(filter(None, [block.notes, face.notes]))
        face = replace(face, title=f"{block.title}: {face.title}", notes=notes)
        if workout.time is None and agreed and agreed.slot(link.athlete.zone)[0] == workout.date:
            face = replace(face, start=agreed.start, minutes=_length(link))
    return face.with_parts(link.kept, agreed) if agreed else face


def restored(link: CalendarEvent) -> Face:
    """An adopted block as it was, but for what the athlete has done to it since."""
    theirs = [*link.kept, *(["start"] if link.placed_by_athlete else [])]
    return Face(**link.adopted_from).with_parts(theirs, Face(**link.agreed))


def body(face: Face, parts: Collection[str], zone: ZoneInfo) -> dict[str, Any]:
    """Only these parts, so that a patch leaves every other field alone."""
    fields = {
        "title": {"summary": face.title},
        "notes": {"description": face.notes},
        "busy": {"transparency": "opaque" if face.busy else "transparent"},
        **dict.fromkeys(("start", "minutes"), _times(face, zone)),
    }
    return {name: value for part in parts for name, value in fields[part].items()}


def _of_workout(link: CalendarEvent, agreed: Face | None) -> Face:
    workout, athlete = link.workout, link.athlete
    template = TEMPLATES.get(workout.template)
    # The first line repeats the title, which the athlete may have made their own.
    lines = [
        str(workout.current),
        *([template.purpose] if template else []),
        settings.SOIGNEUR_URL + reverse("workout", args=[workout.pk]),
    ]
    face = Face(workout.title, "\n".join(lines), workout.date.isoformat(), DAY_MINUTES, False)
    if workout.time is None:
        return face
    start = athlete.instant(workout.date, workout.time).isoformat()
    # The plan has no seconds, and cannot tell the two passes of a repeated hour apart.
    if agreed and agreed.slot(athlete.zone) == (workout.date, workout.time):
        start = agreed.start
    return replace(face, start=start, minutes=_length(link), busy=bool(workout.minutes))


def _length(link: CalendarEvent) -> int:
    """A workout that has become rest keeps its event, so that an undo has one to restore."""
    return link.workout.minutes or link.workout.original.minutes


def _times(face: Face, zone: ZoneInfo) -> dict[str, Any]:
    start = dt.datetime.fromisoformat(face.start)
    ends = {"start": start, "end": start + dt.timedelta(minutes=face.minutes)}
    # A patch merges, so the other form has to be cleared by name.
    blank = {"date": None, "dateTime": None, "timeZone": None}
    return {
        side: blank | {"date": at.date().isoformat()}
        if face.is_all_day
        else blank | {"dateTime": at.astimezone(zone).isoformat(), "timeZone": zone.key}
        for side, at in ends.items()
    }
