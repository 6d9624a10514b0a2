"""One run's view of the calendar."""

import datetime as dt
from dataclasses import dataclass, field
from functools import cached_property

from agentlog.content import Origin
from agents.models import CalendarEvent
from agents.services.google import blocks
from agents.services.google.client import Calendar
from agents.services.google.events import Event
from athletes import switches
from athletes.consent import has_consent
from athletes.models import Athlete, Connection, Purpose


@dataclass
class SyncRun:
    """Kept in memory, since events' titles must not reach a checkpoint."""

    connection: Connection
    origin: Origin
    # By id, as last read.
    events: dict[str, Event] = field(default_factory=dict)
    # By workout, why its event could not be written.
    failures: dict[int, str] = field(default_factory=dict)
    # The workouts whose events the operator's switch kept from being written.
    held_back: set[int] = field(default_factory=set)

    @cached_property
    def calendar(self) -> Calendar:
        return Calendar(self.connection)

    @property
    def athlete(self) -> Athlete:
        return self.connection.athlete

    @property
    def today(self) -> dt.date:
        return self.athlete.day_at(self.origin.now)

    @property
    def has_consent(self) -> bool:
        return has_consent(self.athlete, Purpose.CALENDAR_WRITES)

    @property
    def may_write(self) -> bool:
        return self.has_consent and switches.CALENDAR_WRITES.is_on

    def link(self, workout_id: int) -> CalendarEvent:
        return link_of(self.athlete, workout_id)

    def fetch(self, event_id: str) -> Event | None:
        self.events.pop(event_id, None)
        if event := self.calendar.get(event_id):
            self.events[event_id] = event
        return event

    def linked_ids(self) -> set[str]:
        links = self.athlete.calendar_events.filter(event_id__in=self.events)
        return set(links.values_list("event_id", flat=True))

    def free_blocks(self) -> list[Event]:
        linked, found = self.linked_ids(), blocks.among(self.events.values(), self.connection)
        return [block for block in found if block.id not in linked]


def link_of(athlete: Athlete, workout_id: int) -> CalendarEvent:
    """With the workout as it is now. Unsaved, if it has never had an event."""
    link = athlete.calendar_events.filter(workout_id=workout_id).first()
    link = link or CalendarEvent(athlete=athlete)
    link.workout = athlete.workouts.get(pk=workout_id)
    return link
