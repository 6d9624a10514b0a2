"""Deleting health data while the account stays: what has grown old, or all wellness on request."""

import datetime as dt
import json

from django.db.models import QuerySet

from agentlog.content import Content, Fact, Origin, Sentence, statement
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from agents.account import mail_folder
from agents.actions.derived import latest_remark
from agents.models import Turn
from agents.rules.phrases import counted, day_name, listed
from athletes.consent import has_consent
from athletes.doors import Refused, open_door
from athletes.jobs import JobKind
from athletes.models import Athlete, Purpose
from athletes.ownership import in_batches
from training import thinning
from training.metrics.symptoms import CHECK_IN
from training.readers.wellness_sources import SOURCES

# The record of what the athlete allowed and chose.
ALWAYS_KEPT = (
    *(Kind.CONSENT, Kind.COACHING, Kind.CONNECTION, Kind.SETTINGS, Kind.EXPERIMENT),
    *(Kind.ACCOUNT, Kind.ERASURE),
)
# These can quote wellness without naming its source.
MAY_QUOTE_WELLNESS = (Kind.ESCALATION, Kind.COACH_ACTION, Kind.IMPORT)
WELLNESS_SOURCES = frozenset({*SOURCES, CHECK_IN})


def delete_what_is_old(athlete: Athlete, origin: Origin) -> None:
    if athlete.retention_days is None:
        return
    days = athlete.retention_days
    first_kept = athlete.day_at(origin.now) - dt.timedelta(days)
    since = athlete.instant(first_kept, dt.time())
    mail_folder.erase(athlete, before=since)
    with open_door(athlete, origin) as door:
        if athlete.retention_days != days:
            return
        old = _erasable(athlete).filter(at__lt=since, about__lt=first_kept)
        seqs = list(old.values_list("seq", flat=True))
        athlete.coach_actions.filter(open_until__lt=first_kept).delete()
        athlete.escalations.filter(began_on__lt=first_kept).delete()
        deleted = _in_words(
            wellness=thinning.delete_wellness(athlete, before=first_kept),
            streams=thinning.delete_streams(athlete, before=first_kept),
            chat=_delete_chat(athlete.turns.filter(at__lt=since)),
        )
        if seqs or deleted:
            reason = f"You keep health data for {days} days, so from {day_name(first_kept)}."
            door.chain.erase(seqs, f"{reason} {deleted}".strip(), about=door.today)


def ask_to_delete_wellness(athlete: Athlete, origin: Origin) -> None:
    with open_door(athlete, origin) as door:
        if has_consent(athlete, Purpose.BIOMETRICS):
            raise Refused("Withdraw your consent to wellness data first, or more would arrive.")
        entry = door.log(Kind.CONSENT, statement("Asked to delete all wellness data."))
        door.queue(JobKind.DELETE_WELLNESS, entry)


def delete_wellness(athlete: Athlete, origin: Origin) -> None:
    # Outside the door, because reading years of entries would keep everyone else waiting.
    remark, seqs = latest_remark(athlete), _quoting_wellness(athlete)
    mail_folder.erase(athlete)
    with open_door(athlete, origin) as door:
        if latest_remark(athlete) != remark:
            seqs = _quoting_wellness(athlete)
        athlete.coach_actions.filter(entry__seq__in=seqs).delete()
        athlete.escalations.all().delete()
        deleted = _in_words(
            wellness=thinning.delete_wellness(athlete), chat=_delete_chat(athlete.turns.all())
        )
        if seqs or deleted:
            reason = f"You asked to delete your wellness data. {deleted}".strip()
            door.queue(JobKind.INPUTS_CHANGED, door.chain.erase(seqs, reason, about=door.today))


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


def _delete_chat(turns: QuerySet[Turn]) -> int:
    return turns.exclude(state=Turn.State.THINKING).delete()[1].get(Turn._meta.label, 0)


def _in_words(*, wellness: int, chat: int, streams: int = 0) -> str:
    parts = {
        f"{counted(wellness, 'day')} of wellness data": wellness,
        f"the second-by-second data of {counted(streams, 'activity', 'activities')}": streams,
        f"{counted(chat, 'question')} in chat": chat,
    }
    deleted = [words for words, count in parts.items() if count]
    return f"Deleted {listed(deleted)}." if deleted else ""
