"""Reading the coming days: when the athlete is busy, and which workouts need attention."""

import datetime as dt

from django.db.models import Q

from agentlog.content import suppressed
from agentlog.kinds import Kind
from agents.models import CalendarEvent
from agents.planning import conflicts
from agents.planning.rules.free_slots import Span
from agents.services import busy
from agents.services.google import event_fields
from agents.services.google.client import MAIN
from agents.services.google.sign_in import BUSY_TIMES
from agents.services.google.sync_run import SyncRun
from athletes import connections
from athletes.models import Athlete
from athletes.transactions import atomic_for
from training import plan

# So that a missed workout's event can still be dragged to a day that is to come.
DAYS_BACK = dt.timedelta(7)
NEVER = dt.datetime.max.replace(tzinfo=dt.UTC)


def read_calendar(sync: SyncRun) -> None:
    athlete, span = sync.athlete, busy.window(sync.athlete, sync.today)
    page = sync.calendar.list(span)
    sync.events = {event.id: event for event in page.items}
    for_training = sync.linked_ids() | {block.id for block in sync.free_blocks()}
    spans = [
        event.span(athlete.zone)
        for event in page.items
        if event.is_busy(athlete.zone) and not event.is_tagged and event.id not in for_training
    ]
    # On the main calendar, Google's busy times would include the workouts themselves.
    named = sync.connection.options.get("other_calendars", [])
    others = [name for name in named if name.casefold() not in (MAIN, page.summary.casefold())]
    elsewhere, has_unread = _busy_elsewhere(sync, others, span)
    with atomic_for(athlete, sync.origin) as tx:
        since = sync.connection.cursor.get("watching_since", tx.now.isoformat())
        connections.remember(sync.connection, watching_since=since, **{busy.HAS_UNREAD: has_unread})
        busy.store(sync.connection, spans + elsewhere, span)


def needing_attention(sync: SyncRun) -> list[int]:
    """Workouts' ids, soonest first. On most polls there are none."""
    return [
        link.workout.pk
        for link in links_in_view(sync.athlete, sync.today)
        if _has_drifted(sync, link) or conflicts.needs_attention(link.workout, sync.origin.now)
    ]


def links_in_view(athlete: Athlete, today: dt.date) -> list[CalendarEvent]:
    """For each workout that is still to do and has an event, or is near enough to get one."""
    recent = athlete.calendar_events.filter(workout__date__gte=today - DAYS_BACK)
    links = {link.workout_id: link for link in recent}
    with_event = [pk for pk, link in links.items() if link.event_id]
    ahead = Q(cancelled=False, date__gte=today, date__lt=today + busy.DAYS_AHEAD)
    workouts = list(athlete.workouts.filter(ahead | Q(pk__in=with_event)).order_by("date", "pk"))
    done = plan.pairs(athlete, [workout for workout in workouts if not workout.cancelled])
    for workout in workouts:
        links.setdefault(workout.pk, CalendarEvent(athlete=athlete)).workout = workout
    return [links[workout.pk] for workout in workouts if workout.pk not in done]


def is_out_of_date(link: CalendarEvent, today: dt.date) -> bool:
    if _is_history(link, today):
        return False
    wanted = event_fields.wanted(link)
    return event_fields.stored(link.agreed) != wanted if wanted else bool(link.event_id)


def _is_history(link: CalendarEvent, today: dt.date) -> bool:
    agreed = event_fields.stored(link.agreed)
    return link.workout.date < today and not (agreed and agreed.slot(link.athlete.zone)[0] >= today)


def _has_drifted(sync: SyncRun, link: CalendarEvent) -> bool:
    event = sync.events.get(link.event_id)
    if event is None and _is_history(link, sync.today):
        return False
    if not link.event_id:
        return is_out_of_date(link, sync.today)
    agreed = event_fields.stored(link.agreed)
    if event is None or event.is_deleted or event_fields.of_event(event) != agreed:
        return True
    has_travelled = link.zone != sync.athlete.timezone
    return has_travelled or is_out_of_date(link, sync.today) or not was_watched(sync, link)


def was_watched(sync: SyncRun, link: CalendarEvent) -> bool:
    """False if the athlete has disconnected since the event was last seen."""
    since = dt.datetime.fromisoformat(sync.connection.cursor["watching_since"])
    return link.agreed_at is not None and link.agreed_at >= since


def _busy_elsewhere(sync: SyncRun, names: list[str], span: Span) -> tuple[list[Span], bool]:
    """With whether any could not be read."""
    found = {}
    if names and BUSY_TIMES in sync.connection.scopes:
        found = sync.calendar.busy_times(names, span).calendars
    if unread := [name for name in names if name not in found or found[name].errors]:
        content = suppressed(
            "calendar_unreadable",
            f"Could not read when you are busy on {len(unread)} of your other calendars.",
            "Until it can, Soigneur asks before it moves a workout. Check their ids under "
            "Connections, and reconnect if that page asks you to.",
        )
        with atomic_for(sync.athlete, sync.origin) as tx:
            tx.log(Kind.CALENDAR, content, key=f"calendar-unreadable:{tx.today}")
    periods = [period for calendar in found.values() for period in calendar.busy]
    spans = [Span(each.start.astimezone(dt.UTC), each.end.astimezone(dt.UTC)) for each in periods]
    return spans, bool(unread)
