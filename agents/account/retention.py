"""Deleting health data while the account stays: what has grown old, or all wellness on request."""

import datetime as dt
import json
from collections import Counter

from django.db.models import QuerySet

from agentlog.content import Content, Fact, Origin, Sentence, statement
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from agents.account import mail_folder
from agents.account.erasures import RECORDINGS_A_SLICE, Attempt, Erasure
from agents.models import Turn
from agents.phrases import counted, day_name, listed
from agents.services.catalogue import SERVICES
from athletes import connections
from athletes.consent import has_consent
from athletes.jobs import JobKind
from athletes.models import Athlete, Purpose
from athletes.ownership import in_batches
from athletes.transactions import Refused, atomic_for
from training import retention
from training.metrics.symptoms import CHECK_IN
from training.models import ImportedFile, WellnessDay
from training.readers.wellness_sources import SOURCES

# The record of what the athlete allowed and chose.
ALWAYS_KEPT = (
    *(Kind.CONSENT, Kind.COACHING, Kind.CONNECTION, Kind.SETTINGS, Kind.EXPERIMENT),
    *(Kind.ACCOUNT, Kind.ERASURE),
)
# These can quote wellness without naming its source.
MAY_QUOTE_WELLNESS = (Kind.ESCALATION, Kind.AGENT_ACTION, Kind.IMPORT)
WELLNESS_SOURCES = {*SOURCES, CHECK_IN, *(each.source for each in SERVICES if each.gives_wellness)}


def delete_what_is_old(athlete: Athlete, origin: Origin, attempt: Attempt | None = None) -> None:
    """It stops if the athlete changes their mind, and says what had gone by then."""
    days = athlete.retention_days
    erasure = Erasure(athlete, origin, attempt, lambda: athlete.retention_days == days)
    if not erasure.is_logged:
        seqs, reason = _delete_old_rows(erasure, days) if days else ([], "")
        with erasure.tx() as tx:
            seqs = seqs if erasure.is_wanted() else []
            if seqs or erasure.deleted:
                erasure.log(tx, seqs, f"{reason} {_in_words(erasure.deleted)}".strip())
    erasure.delete_content()


def _delete_old_rows(erasure: Erasure, days: int) -> tuple[list[int], str]:
    """Returns the entries that are as old, and the reason to give."""
    athlete = erasure.athlete
    first_kept = athlete.day_at(erasure.origin.now) - dt.timedelta(days)
    since = athlete.instant(first_kept, dt.time())
    mail_folder.erase(athlete, before=since)
    erasure.delete(athlete.agent_actions.filter(open_until__lt=first_kept))
    erasure.delete(athlete.escalations.filter(began_on__lt=first_kept))
    erasure.delete(athlete.declines.filter(seen_on__lt=first_kept))
    _delete_wellness_and_chat(erasure, retention.old_wellness(athlete, first_kept), since)
    held = retention.with_old_streams(athlete, first_kept)
    erasure.delete(held, retention.delete_streams, count_as="streams", size=RECORDINGS_A_SLICE)
    old = _erasable(athlete).filter(at__lt=since, about__lt=first_kept)
    reason = f"You keep health data for {days} days, so from {day_name(first_kept)}."
    return list(old.values_list("seq", flat=True)), reason


def ask_to_delete_wellness(athlete: Athlete, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        if has_consent(athlete, Purpose.BIOMETRICS):
            raise Refused("Withdraw your consent to wellness data first, or more would arrive.")
        entry = tx.log(Kind.CONSENT, statement("Asked to delete all wellness data."))
        tx.queue(JobKind.DELETE_WELLNESS, entry)


def delete_wellness(athlete: Athlete, origin: Origin, attempt: Attempt | None = None) -> None:
    erasure = Erasure(athlete, origin, attempt)
    if not erasure.is_logged:
        mail_folder.erase(athlete)
        connections.forget_readings(athlete)
        erasure.delete(athlete.escalations.all())
        erasure.delete(athlete.declines.all())
        erasure.delete(athlete.agent_actions.filter(entry__kind__in=MAY_QUOTE_WELLNESS))
        _delete_wellness_and_chat(erasure, athlete.wellness.all())
        with erasure.atomic_after(lambda: _quoting_wellness(athlete)) as (tx, seqs):
            athlete.agent_actions.filter(entry__seq__in=seqs).delete()
            if seqs or erasure.deleted:
                reason = f"You asked to delete your wellness data. {_in_words(erasure.deleted)}"
                tx.queue(JobKind.INPUTS_CHANGED, erasure.log(tx, seqs, reason.strip()))
    erasure.delete_content()


def _delete_wellness_and_chat(
    erasure: Erasure, days: QuerySet[WellnessDay], before: dt.datetime | None = None
) -> None:
    athlete = erasure.athlete
    erasure.delete(days, count_as="wellness", by="date")
    erasure.delete(retention.copies_of_deleted_wellness(athlete))
    reports = ImportedFile.objects.filter(pk__in=retention.quoting_reports(athlete, before))
    erasure.delete(reports, retention.stop_quoting)
    turns = athlete.turns.exclude(state=Turn.State.THINKING)
    erasure.delete(turns.filter(at__lt=before) if before else turns, count_as="chat")


def _quoting_wellness(athlete: Athlete) -> list[int]:
    entries = in_batches(_erasable(athlete).select_related("stored"))
    return [
        entry.seq
        for entry in entries
        if entry.kind in MAY_QUOTE_WELLNESS or _holds_wellness(read(entry, OWNER).content)
    ]


def _erasable(athlete: Athlete) -> QuerySet[AgentLogEntry]:
    entries = AgentLogEntry.objects.filter(chain_id=athlete.chain_id, stored__isnull=False)
    return entries.exclude(kind__in=ALWAYS_KEPT)


def _holds_wellness(content: Content) -> bool:
    parts: tuple[Sentence | Fact, ...] = (content.summary, *content.reasoning, *content.seen)
    if any(p.biometric is not False and WELLNESS_SOURCES.intersection(p.sources) for p in parts):
        return True
    receipt = json.dumps(content.receipt)
    return any(f'"{source}"' in receipt for source in WELLNESS_SOURCES)


def _in_words(counts: Counter[str]) -> str:
    wellness, streams, chat = counts["wellness"], counts["streams"], counts["chat"]
    parts = {
        f"{counted(wellness, 'day')} of wellness data": wellness,
        f"the second-by-second data of {counted(streams, 'activity', 'activities')}": streams,
        f"{counted(chat, 'question')} in chat": chat,
    }
    deleted = [words for words, count in parts.items() if count]
    return f"Deleted {listed(deleted)}." if deleted else ""
