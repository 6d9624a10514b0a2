"""What every calendar does with busy times, whichever service it is read from."""

import datetime as dt
from collections.abc import Iterable

from agentlog.content import Origin
from agents.planning import conflicts
from agents.planning.rules.free_slots import Span
from athletes import services
from athletes.models import Athlete, Connection
from training import plan
from training.models import BusyTime, Workout

DAYS_AHEAD = dt.timedelta(14)
# In a connection's cursor: some calendar of its could not be read the last time.
HAS_UNREAD = "has_unread"


def window(athlete: Athlete, today: dt.date) -> Span:
    return Span(*(athlete.instant(day, dt.time()) for day in (today, today + DAYS_AHEAD)))


def is_leave(out_of_office: Span) -> bool:
    """Whole days out of the office are leave, when most athletes train more."""
    return out_of_office.minutes >= 23 * 60


def store(connection: Connection, spans: Iterable[Span], within: Span, calendar: int = 0) -> None:
    """Inside a transaction. A copy of the calendar, not a decision, so it leaves no entry."""
    owner = {"athlete": connection.athlete, "service": connection.service, "calendar": calendar}
    busy = sorted({Span(max(b.start, within.start), min(b.end, within.end)) for b in spans})
    if busy != sorted((rows := BusyTime.objects.filter(**owner)).values_list("start", "end")):
        rows.delete()
        BusyTime.objects.bulk_create(BusyTime(start=start, end=end, **owner) for start, end in busy)


def must_ask(workout: Workout, reading: Connection) -> bool:
    """Before moving it: the athlete put it there, or a slot that looks free may not be."""
    athlete, keys = workout.athlete, [each.key for each in services.calendars()]
    linked = athlete.connections.filter(service__in=keys).exclude(state=Connection.State.CLOSING)
    is_unsure = any(
        each.cursor.get(HAS_UNREAD) or (each != reading and (each.problem or not each.synced_at))
        for each in linked
    )
    placed = athlete.calendar_events.filter(workout=workout, placed_by_athlete=True)
    return is_unsure or placed.exists()


def resolve_conflicts(reading: Connection, origin: Origin) -> None:
    athlete = reading.athlete
    today = athlete.day_at(origin.now)
    near = plan.workouts(athlete).filter(
        date__gte=today, date__lt=today + dt.timedelta(conflicts.DAYS_AHEAD)
    )
    done = plan.pairs(athlete, workouts := list(near))
    for workout in (each for each in workouts if each.pk not in done):
        # Moving the first part of a brick moves the rest.
        workout.refresh_from_db()
        if conflicts.needs_attention(workout, origin.now):
            conflicts.resolve(athlete, workout.pk, origin, ask_first=must_ask(workout, reading))
