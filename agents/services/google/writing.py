"""Making a workout's event look as it should. What was written is learnt by reading it back."""

import hashlib
from dataclasses import asdict
from typing import Any

from agentlog.content import suppressed
from agentlog.kinds import Kind
from agents.models import CalendarEvent
from agents.services.google import event_fields, survey
from agents.services.google.event_fields import Face
from agents.services.google.events import TAG
from agents.services.google.sync_run import Visit
from athletes.transactions import atomic_for


def write_event(visit: Visit, workout_id: int) -> bool:
    """Returns whether there was anything to write. Raises Overtaken if the event has changed."""
    link = visit.link(workout_id)
    if not survey.is_out_of_date(link, visit.today):
        return False
    if not visit.may_write:
        if visit.has_consent:
            visit.held_back.add(workout_id)
        else:
            _note_withheld_consent(visit)
        return False
    if not (face := event_fields.wanted(link)):
        release(visit, link)
    elif link.event_id:
        _patch(visit, link, face)
    else:
        _insert(visit, link, face)
    return True


def release(visit: Visit, link: CalendarEvent) -> None:
    """Give an adopted block back. Delete an event of ours, unless the athlete has written in it."""
    agreed = Face(**link.agreed)
    if link.adopted_from and (restored := event_fields.restored(link)) != agreed:
        _patch(visit, link, restored)
    elif link.adopted_from or {"title", "notes"} & set(link.kept):
        if not link.adopted_from:
            link.note(f"Left {agreed.described(visit.athlete.zone)}, because you had edited it.")
        link.let_go()
        link.save()
    else:
        link.intended = {}
        link.save()
        visit.calendar.delete(visit.events[link.event_id])


def _patch(visit: Visit, link: CalendarEvent, face: Face) -> None:
    link.intended = asdict(face)
    link.save()
    event = visit.events[link.event_id]
    body = event_fields.body(face, face.differences(Face(**link.agreed)), visit.athlete.zone)
    # Not on the athlete's own block, nor over reminders that they have set.
    if event.is_tagged and not event.reminders.overrides and (face.is_all_day or event.is_all_day):
        body |= _reminders(face)
    visit.calendar.patch(event, body)


def _insert(visit: Visit, link: CalendarEvent, face: Face) -> None:
    # The id is ours to choose, so a repeat after a crash finds the event and cannot double it.
    name = f"{visit.athlete.chain_id}:{link.workout.pk}:{link.generation}"
    link.event_id, link.intended = hashlib.sha256(name.encode()).hexdigest()[:40], asdict(face)
    link.save()
    body = event_fields.body(face, event_fields.PARTS, visit.athlete.zone) | _reminders(face)
    tag = {"private": {TAG: str(link.workout.pk)}}
    visit.calendar.insert({**body, "id": link.event_id, "extendedProperties": tag})


def _reminders(face: Face) -> dict[str, Any]:
    """Google gives an all-day event the default for timed ones, which rings before midnight."""
    return {"reminders": {"useDefault": not face.is_all_day}}


def _note_withheld_consent(visit: Visit) -> None:
    summary = "Your calendar was not changed, because you have not consented to that."
    with atomic_for(visit.athlete, visit.origin) as tx:
        content = suppressed("calendar_writes_consent", summary)
        tx.log(Kind.CONSENT, content, key=f"no-calendar-writes:{tx.today}")
