"""What the log, and the athlete, are told about the calendar."""

import hashlib
from collections.abc import Mapping, Set

from agentlog.content import Content, Fact, Origin, public, quoting, statement
from agentlog.kinds import Kind
from agents.models import CalendarEvent
from agents.phrases import counted
from agents.planning.workouts import Details
from agents.services.google import event_fields, survey
from agents.services.google.service import Google
from agents.services.google.sync_run import SyncRun, link_of
from athletes import connections, switches
from athletes.consent import has_consent
from athletes.models import Athlete, Purpose
from athletes.transactions import atomic_for

STEPS = ("Found the event", "Wrote it", "Checked for conflicts", "Read it back")
# Events' titles come from outside, and may be the athlete's own words.
SOURCE = Google().source


def record_writes(athlete: Athlete, origin: Origin) -> None:
    """One entry for all that was written, however many events that was."""
    waiting = athlete.calendar_events.filter(news__isnull=False).order_by("workout__date", "pk")
    if not waiting.exists():
        return
    with atomic_for(athlete, origin) as tx:
        links = list(waiting.select_related("workout"))
        lines = [quoting(SOURCE, line) for link in links for line in link.news]
        plain = f"Updated {counted(len(links), 'event')} in your calendar."
        content = Content(
            lines[0] if len(lines) == 1 else public(plain),
            plain,
            steps=STEPS,
            reasoning=tuple(lines) if len(lines) > 1 else (),
            outcome={"workouts": [link.workout_id for link in links]},
        )
        tx.log(Kind.CALENDAR, content, about=links[0].workout.date)
        waiting.update(news=None)


def note_status(sync: SyncRun) -> None:
    """For the Connections page. A refused write is tried at each poll, until it goes through."""
    cause = next(iter(sync.failures.values()), "")
    problem = cause and f"Your calendar is out of date, so go by the plan. {cause}"
    connections.note_synced(sync.connection, sync.origin.now, problem)


def report_held_back(athlete: Athlete, workout_ids: Set[int], origin: Origin) -> None:
    if workout_ids:
        workouts = athlete.workouts.filter(pk__in=workout_ids).order_by("date", "pk")
        switches.holds_back(
            switches.CALENDAR_WRITES,
            athlete,
            origin,
            Kind.CALENDAR,
            undone="Your calendar was not brought up to date, so go by the plan.",
            would=[f"{'removed' if w.cancelled else 'written'} {Details.of(w)}" for w in workouts],
        )


def report_outage(athlete: Athlete, cause: str, origin: Origin) -> None:
    if has_consent(athlete, Purpose.CALENDAR_WRITES):
        today = athlete.day_at(origin.now)
        links = survey.links_in_view(athlete, today)
        # An event that is missing far ahead misleads nobody, and the next poll will add it.
        urgent = [link for link in links if link.agreed or (link.workout.date - today).days <= 1]
        report_failures(athlete, {link.workout.pk: cause for link in urgent}, origin)


def report_failures(athlete: Athlete, causes: Mapping[int, str], origin: Origin) -> None:
    """Once for each state of the workouts, however often the write fails."""
    links = [link_of(athlete, workout_id) for workout_id in causes]
    today = athlete.day_at(origin.now)
    if not (stale := [link for link in links if survey.is_out_of_date(link, today)]):
        return
    first, states = stale[0], [(link.workout.pk, link.workout.revision) for link in stale]
    others = f", and {counted(len(stale) - 1, 'other workout')}" if stale[1:] else ""
    cancelled = "no longer has" if first.workout.cancelled else "has"
    content = statement(
        f"Your calendar is out of date: the plan {cancelled} {Details.of(first.workout)}{others}.",
        f"{causes[first.workout.pk]} Go by the plan until the calendar catches up.",
        seen=tuple(map(_still_showing, stale)),
        outcome={"unwritten": [link.workout.pk for link in stale]},
    )
    key = f"calendar-failed:{hashlib.sha256(repr(states).encode()).hexdigest()}"
    with atomic_for(athlete, origin) as tx:
        tx.notify(tx.log(Kind.CALENDAR, content, about=max(first.workout.date, today), key=key))


def _still_showing(link: CalendarEvent) -> Fact:
    agreed = event_fields.stored(link.agreed)
    shown = agreed.described(link.athlete.zone) if agreed else "Nothing"
    return Fact("Last seen there", shown, biometric=False, sources=(SOURCE,))
