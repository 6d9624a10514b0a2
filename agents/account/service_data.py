"""Deleting what came from one service, from the athlete's history and from their log."""

import datetime as dt
import json
from functools import partial

from django.db.models import QuerySet

from agentlog.content import Content, Origin
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from agents.account.erasures import RECORDINGS_A_SLICE, Attempt, Erasure
from agents.debrief.derived import Derived, Scored, scored_from
from agents.phrases import counted, listed
from agents.readiness.current import current_call
from agents.services.base import Integration
from athletes import connections
from athletes.jobs import JobKind
from athletes.models import Athlete, Connection
from athletes.ownership import in_batches
from training import retention
from training.models import Recording


def has_left_data(athlete: Athlete, service: Integration) -> bool:
    """Whether a service that is no longer connected may have left something to delete."""
    if connections.open_jobs(athlete, JobKind.DELETE_DATA, service.key).exists():
        return False
    days = athlete.wellness.filter(source=service.source)
    if any(rows.exists() for rows in (days, _recordings(athlete, service))):
        return True
    for entry in _entries(athlete).filter(kind=Kind.CONNECTION).order_by("-seq"):
        outcome = read(entry, OWNER).outcome
        if outcome.get("service") == service.key and "delete_data" in outcome:
            return not outcome["delete_data"]
    return False


def erase(
    athlete: Athlete, service: Integration, origin: Origin, attempt: Attempt | None = None
) -> None:
    erasure = Erasure(athlete, origin, attempt)
    if not erasure.is_logged:
        # Noted with the first slice, because the recordings that show it are about to go.
        if "activities" not in erasure.notes:
            erasure.notes["activities"] = scored_from(athlete, service.source)
        _delete_rows(erasure, service)
        _log(erasure, service)
    erasure.delete_content()


def _delete_rows(erasure: Erasure, service: Integration) -> None:
    athlete = erasure.athlete
    erasure.delete(athlete.wellness.filter(source=service.source), count_as="days")
    erasure.delete(retention.copies_of_deleted_wellness(athlete))
    recordings, delete = _recordings(athlete, service), partial(_delete_recordings, athlete)
    erasure.delete(recordings, delete, count_as="recordings", size=RECORDINGS_A_SLICE)
    erasure.delete(athlete.busy_times.filter(service=service.key))
    service.erase(athlete, erasure.delete)


def _log(erasure: Erasure, service: Integration) -> None:
    athlete, activities = erasure.athlete, erasure.notes["activities"]
    days, recordings = erasure.deleted["days"], erasure.deleted["recordings"]
    with erasure.atomic_after(lambda: _to_erase(athlete, service, activities)) as (tx, seqs):
        del erasure.notes["activities"]
        tomorrow = tx.today + dt.timedelta(1)
        was_audited = current_call(athlete, tomorrow) is not None
        athlete.escalations.filter(entry__seq__in=seqs).delete()
        athlete.declines.filter(entry__seq__in=seqs).delete()
        athlete.questions.filter(entry__seq__in=seqs).delete()
        if recordings:
            Derived.of(athlete, activities).delete()
        # The athlete has connected again since asking, and expects their history.
        connection = connections.find(athlete, service.key)
        if connection and connection.state != Connection.State.CLOSING:
            connections.fetch_afresh(connection, tx.now)
        if not (seqs or days or recordings):
            return

        entry = erasure.log(tx, seqs, _reason(service, days, recordings))
        if recordings:
            tx.queue(JobKind.THRESHOLDS_CHANGED, entry)
        tx.queue(JobKind.INPUTS_CHANGED, entry)
        if was_audited and not current_call(athlete, tomorrow):
            tx.queue(JobKind.AUDIT, entry, day=tomorrow.isoformat())


def _to_erase(athlete: Athlete, service: Integration, activities: Scored) -> list[int]:
    derived = Derived.of(athlete, activities)
    seqs: set[int] = set()
    for stored in in_batches(_entries(athlete).order_by("seq")):
        entry = read(stored, OWNER)
        may_repeat = entry.kind in (Kind.WORDING, Kind.AGENT_ACTION)
        repeats = may_repeat and entry.outcome.get("refers_to") in seqs
        if repeats or derived.includes(entry) or _draws_on(entry.content, service.source):
            seqs.add(entry.seq)
    return sorted(seqs)


def _entries(athlete: Athlete) -> QuerySet[AgentLogEntry]:
    return AgentLogEntry.objects.filter(chain_id=athlete.chain_id).select_related("stored")


def _recordings(athlete: Athlete, service: Integration) -> QuerySet[Recording]:
    return Recording.objects.filter(activity__athlete=athlete, source=service.source)


def _draws_on(content: Content, source: str) -> bool:
    if any(source in part.sources for part in (content.summary, *content.reasoning)):
        return True
    # A receipt holds weeks of readings, even on a day for which the service sent none.
    in_receipt = f'"{source}' in json.dumps(content.receipt)
    return in_receipt or any(source in fact.sources for fact in content.seen)


def _delete_recordings(athlete: Athlete, doomed: QuerySet[Recording]) -> None:
    """An activity that something else recorded too stays, and is scored again from that."""
    activities = athlete.activities.filter(pk__in=list(doomed.values_list("activity", flat=True)))
    doomed.only("pk").delete()
    activities.filter(recordings=None).only("pk").delete()
    activities.update(scored_with="")


def _reason(service: Integration, days: int, recordings: int) -> str:
    wellness = [f"{counted(days, 'day')} of wellness data"] if days else []
    rows = listed([*wellness, *([counted(recordings, "recording")] if recordings else [])])
    asked = f"You asked to delete what came from {service.label}."
    return f"{asked} Deleted {rows}." if rows else asked
