"""Deleting what came from one service, from the athlete's history and from their log."""

import datetime as dt
import json

from django.db.models import QuerySet

from agentlog.content import Content, Origin
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from agents.actions.derived import Derived, latest_remark
from agents.calls.current import current_call
from agents.rules.phrases import counted, listed
from athletes import connections
from athletes.doors import open_door
from athletes.jobs import JobKind
from athletes.models import Athlete, Connection, Service
from training.models import Recording


def has_left_data(athlete: Athlete, service: Service) -> bool:
    """Whether a service that is no longer connected may have left something to delete."""
    if connections.open_jobs(athlete, JobKind.DELETE_DATA, service).exists():
        return False
    days = athlete.wellness.filter(source=service.source)
    if any(rows.exists() for rows in (days, _recordings(athlete, service))):
        return True
    for entry in _entries(athlete).filter(kind=Kind.CONNECTION).order_by("-seq"):
        outcome = read(entry, OWNER).outcome
        if outcome.get("service") == service and "delete_data" in outcome:
            return not outcome["delete_data"]
    return False


def erase(athlete: Athlete, service: Service, origin: Origin) -> None:
    # Outside the door, because reading years of entries would keep everyone else waiting.
    remark = latest_remark(athlete)
    derived, seqs = _to_erase(athlete, service)
    with open_door(athlete, origin) as door:
        if latest_remark(athlete) != remark:
            derived, seqs = _to_erase(athlete, service)
        tomorrow = door.today + dt.timedelta(1)
        was_audited = current_call(athlete, tomorrow) is not None
        connection = connections.find(athlete, service)
        days, _ = athlete.wellness.filter(source=service.source).delete()
        athlete.escalations.filter(entry__seq__in=seqs).delete()
        if recordings := _delete_recordings(athlete, service):
            derived.delete()
        if service == Service.GOOGLE:
            athlete.busy_times.all().delete()
        # While the connection is closing, its events are still to be taken back.
        if service == Service.GOOGLE and not connection:
            _forget_events(athlete)
        elif service == Service.INTERVALS and not connection:
            athlete.remote_workouts.all().delete()
        # The athlete has connected again since asking, and expects their history.
        if connection and connection.state != Connection.State.CLOSING:
            connections.fetch_afresh(connection, door.now)
        if not (seqs or days or recordings):
            return

        entry = door.chain.erase(seqs, _reason(service, days, recordings), about=door.today)
        if recordings:
            door.queue(JobKind.THRESHOLDS_CHANGED, entry)
        door.queue(JobKind.INPUTS_CHANGED, entry)
        if was_audited and not current_call(athlete, tomorrow):
            door.queue(JobKind.AUDIT, entry, day=tomorrow.isoformat())


def _to_erase(athlete: Athlete, service: Service) -> tuple[Derived, list[int]]:
    derived = Derived.of(athlete, service.source)
    seqs: set[int] = set()
    for stored in _entries(athlete).order_by("seq").iterator(500):
        entry = read(stored, OWNER)
        may_repeat = entry.kind in (Kind.WORDING, Kind.COACH_ACTION)
        repeats = may_repeat and entry.outcome.get("refers_to") in seqs
        if repeats or derived.includes(entry) or _draws_on(entry.content, service.source):
            seqs.add(entry.seq)
    return derived, sorted(seqs)


def _entries(athlete: Athlete) -> QuerySet[AgentLogEntry]:
    return AgentLogEntry.objects.filter(chain_id=athlete.chain_id).select_related("stored")


def _recordings(athlete: Athlete, service: Service) -> QuerySet[Recording]:
    return Recording.objects.filter(activity__athlete=athlete, source=service.source)


def _draws_on(content: Content, source: str) -> bool:
    if any(source in part.sources for part in (content.summary, *content.reasoning)):
        return True
    # A receipt holds weeks of readings, even on a day for which the service sent none.
    in_receipt = f'"{source}' in json.dumps(content.receipt)
    return in_receipt or any(source in fact.sources for fact in content.seen)


def _delete_recordings(athlete: Athlete, service: Service) -> int:
    """An activity that something else recorded too stays, and is scored again from that."""
    doomed = _recordings(athlete, service)
    count = doomed.count()
    athlete.activities.filter(recordings__source=service.source).update(scored_with="")
    doomed.defer("streams").delete()
    athlete.activities.filter(recordings=None).delete()
    return count


def _forget_events(athlete: Athlete) -> None:
    for link in athlete.calendar_events.exclude(event_id=""):
        # Should the athlete connect again, the same id finds an event that was left behind.
        link.let_go(id_is_spent=False)
        link.save()
    athlete.calendar_events.update(news=None)


def _reason(service: Service, days: int, recordings: int) -> str:
    wellness = [f"{counted(days, 'day')} of wellness data"] if days else []
    rows = listed([*wellness, *([counted(recordings, "recording")] if recordings else [])])
    asked = f"You asked to delete what came from {service.label}."
    return f"{asked} Deleted {rows}." if rows else asked
