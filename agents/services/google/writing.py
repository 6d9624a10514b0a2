"""Making a workout's event look as it should. What was written is learnt by reading it back."""

import hashlib
from dataclasses import asdict
from typing import Any

from agentlog.content import suppressed
from agentlog.kinds import Kind
from agents.models import CalendarEvent
from agents.services.google import event_fields, survey
from agents.services.google.event_fields import EventFields
from agents.services.google.events import TAG
from agents.services.google.sync_run import SyncRun
from athletes.transactions import atomic_for


def write_event(sync: SyncRun, workout_id: int) -> bool:
    """Returns whether there was anything to write. Raises Overtaken if the event has changed."""
    link = sync.link(workout_id)
    if not survey.is_out_of_date(link, sync.today):
        return False
    if not sync.may_write:
        if sync.has_consent:
            sync.held_back.add(workout_id)
        else:
            _note_withheld_consent(sync)
        return False
    if not (fields := event_fields.wanted(link)):
        release(sync, link)
    elif link.event_id:
        _patch(sync, link, fields)
    else:
        _insert(sync, link, fields)
    return True


def release(sync: SyncRun, link: CalendarEvent) -> None:
    """Give an adopted block back. Delete an event of ours, unless the athlete has written in it."""
    agreed = EventFields(**link.agreed)
    if link.adopted_from and (restored := event_fields.restored(link)) != agreed:
        _patch(sync, link, restored)
    elif link.adopted_from or {"title", "notes"} & set(link.kept):
        if not link.adopted_from:
            link.note(f"Left {agreed.described(sync.athlete.zone)}, because you had edited it.")
        link.let_go()
        link.save()
    else:
        link.intended = {}
        link.save()
        sync.calendar.delete(sync.events[link.event_id])


def _patch(sync: SyncRun, link: CalendarEvent, fields: EventFields) -> None:
    link.intended = asdict(fields)
    link.save()
    event, changed = sync.events[link.event_id], fields.differences(EventFields(**link.agreed))
    body = event_fields.body(fields, changed, sync.athlete.zone)
    # Not on the athlete's own block, nor over reminders that they have set.
    may_remind = event.is_tagged and not event.reminders.overrides
    if may_remind and (fields.is_all_day or event.is_all_day):
        body |= _reminders(fields)
    sync.calendar.patch(event, body)


def _insert(sync: SyncRun, link: CalendarEvent, fields: EventFields) -> None:
    # The id is ours to choose, so a repeat after a crash finds the event and cannot double it.
    name = f"{sync.athlete.chain_id}:{link.workout.pk}:{link.generation}"
    link.event_id, link.intended = hashlib.sha256(name.encode()).hexdigest()[:40], asdict(fields)
    link.save()
    body = event_fields.body(fields, event_fields.PARTS, sync.athlete.zone) | _reminders(fields)
    tag = {"private": {TAG: str(link.workout.pk)}}
    sync.calendar.insert({**body, "id": link.event_id, "extendedProperties": tag})


def _reminders(fields: EventFields) -> dict[str, Any]:
    """Google gives an all-day event the default for timed ones, which rings before midnight."""
    return {"reminders": {"useDefault": not fields.is_all_day}}


def _note_withheld_consent(sync: SyncRun) -> None:
    summary = "Your calendar was not changed, because you have not consented to that."
    with atomic_for(sync.athlete, sync.origin) as tx:
        content = suppressed("calendar_writes_consent", summary)
        tx.log(Kind.CONSENT, content, key=f"no-calendar-writes:{tx.today}")
