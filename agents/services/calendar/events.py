"""Which of a calendar's events make the athlete busy."""

import datetime as dt
import subprocess
import sys
from dataclasses import dataclass

from django.conf import settings
from django.urls import reverse
from pydantic import TypeAdapter

from agents.planning.rules.free_slots import Span
from agents.services import blocks, busy
from athletes.clients.errors import Failed, Unavailable
from athletes.models import Athlete, Connection
from training import plan

# A subscriber's copy of the plan can be this far behind, and show a workout that has since moved.
STALE = dt.timedelta(28)
LONGEST_WAIT_SECONDS = 60


@dataclass(frozen=True)
class Occurrence:
    start: dt.datetime
    end: dt.datetime
    uid: str
    title: str
    status: str
    transparency: str
    # Outlook's own word for it.
    shown_as: str
    # For a main Google calendar, its owner's email address.
    calendar_name: str
    has_guests: bool
    declined_by: tuple[str, ...]
    links: tuple[str, ...]

    @property
    def span(self) -> Span:
        return Span(self.start.astimezone(dt.UTC), self.end.astimezone(dt.UTC))


@dataclass(frozen=True)
class Expanded:
    occurrences: tuple[Occurrence, ...]
    left_out: int


@dataclass(frozen=True)
class Reader:
    """All that the busy times depend on, beside the calendar itself."""

    zone: str
    today: dt.date
    window: Span
    email: str
    block_titles: tuple[str, ...]
    # The ids and links by which the athlete's workouts are known, should they come back.
    own: tuple[str, ...]

    @classmethod
    def of(cls, connection: Connection, now: dt.datetime) -> "Reader":
        athlete = connection.athlete
        today, titles = athlete.day_at(now), tuple(sorted(blocks.titles_in(connection.options)))
        window, own = busy.window(athlete, today), _marks(athlete, today)
        return cls(athlete.timezone, today, window, athlete.email.lower(), titles, own)

    def read(self, data: bytes) -> tuple[list[Span], int]:
        """The busy times, and how many events could not be read."""
        found, own = self._expand(data), set(self.own)
        theirs = (each for each in found.occurrences if own.isdisjoint((each.uid, *each.links)))
        return [each.span for each in theirs if self._is_busy(each)], found.left_out

    def _is_busy(self, event: Occurrence) -> bool:
        is_free = (
            event.status == "CANCELLED"
            or event.transparency == "TRANSPARENT"
            or event.shown_as in ("FREE", "WORKINGELSEWHERE")
            or (event.shown_as == "OOF" and busy.is_leave(event.span))
            or any(name and name in event.declined_by for name in (self.email, event.calendar_name))
            or (blocks.words(event.title) in self.block_titles and not event.has_guests)
        )
        return not is_free and event.span.overlaps(self.window)

    def _expand(self, data: bytes) -> Expanded:
        # It brings in icalendar, which pages and commands need not wait for.
        from agents.services.calendar import expand

        days = (self.today, self.today + busy.DAYS_AHEAD)
        # By its path and with -P, so that it imports nothing of Soigneur's.
        command = [sys.executable, "-P", expand.__file__, self.zone, *map(str, days)]
        try:
            ran = subprocess.run(
                command, input=data, capture_output=True, timeout=LONGEST_WAIT_SECONDS
            )
        except subprocess.TimeoutExpired:
            raise Unavailable("The calendar took too long to read.") from None
        # Its errors are dropped, since they can quote an event.
        if ran.returncode == expand.RUNAWAY:
            raise Failed("The calendar has an event that repeats too often to be worked out.")
        if ran.returncode == expand.TOO_MANY:
            raise Failed("The calendar has too many events to read.")
        if ran.returncode:
            raise Failed("The calendar is damaged.")
        return TypeAdapter(Expanded).validate_json(ran.stdout)


def _marks(athlete: Athlete, today: dt.date) -> tuple[str, ...]:
    recent = athlete.workouts.filter(date__gte=today - STALE).order_by("pk")
    return tuple(
        mark
        for pk in recent.values_list("pk", flat=True)
        for mark in (
            plan.feed_uid(athlete, pk),
            settings.SOIGNEUR_URL + reverse("workout", args=[pk]),
        )
    )
