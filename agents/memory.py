"""What Soigneur remembers. The rules never overwrite what the athlete has said or deleted."""

import datetime as dt
import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import QuerySet

from agentlog.content import Content, Origin, Sentence
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from agents.models import Memory
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, Refused, atomic_for

Source = Memory.Source

LONGEST = 300
# All of them go into each chat, and a small model's context is short.
MOST_TOLD = 40
CORRECTED, DELETED = "Corrected a memory", "Deleted a memory"


def remembered(athlete: Athlete) -> QuerySet[Memory]:
    return athlete.memories.exclude(text__isnull=True).order_by("-noted_on", "-pk")


def told(athlete: Athlete) -> list[str]:
    """The words of those that no debrief wrote, oldest first."""
    return [each.text for each in remembered(athlete).exclude(source=Source.DEBRIEF).order_by("pk")]


def recall(athlete: Athlete, topic: str) -> Memory | None:
    return remembered(athlete).filter(topic=topic).first()


def memory_source(topic: str) -> str:
    """The tag for a sentence that quotes a memory, which the athlete may later take back."""
    return f"memory:{topic}"


def habits(athlete: Athlete) -> list[str]:
    learnt = remembered(athlete).filter(category=Memory.Category.HABIT, source=Source.DEBRIEF)
    return [memory.topic.removeprefix("habit:") for memory in learnt]


def bearing_on(athlete: Athlete, day: dt.date, kinds: Sequence[str]) -> list[Sentence]:
    """For the audit. They add a word of warning, and decide nothing."""
    weekday = f"{day:%A}".casefold()
    return [
        Sentence(f"Worth remembering: {memory.text}")
        for memory in (remembered(athlete) if kinds else ())
        if set(kinds) & set(memory.kinds)
        or (memory.category == Memory.Category.CONSTRAINT and weekday in memory.text.casefold())
    ]


def last_taken_back(athlete: Athlete, since: dt.datetime) -> dt.datetime | None:
    """When the athlete last corrected or deleted a memory."""
    entries = AgentLogEntry.objects.filter(
        chain_id=athlete.chain_id, kind=Kind.MEMORY, at__gte=since
    ).select_related("stored")
    return max((e.at for e in entries if read(e, OWNER).outcome.get("taken_back")), default=None)


def learn(
    tx: AthleteTransaction,
    topic: str,
    category: Memory.Category,
    text: str,
    *,
    figures: Mapping[str, Any] | None = None,
    kinds: Sequence[str] = (),
) -> None:
    memory = tx.athlete.memories.filter(topic=topic).first()
    if memory is None or (memory.source == Source.DEBRIEF and memory.text != text):
        memory = memory or Memory(athlete=tx.athlete, topic=topic, category=category)
        memory.kinds = list(kinds)
        _write(tx, memory, text, Source.DEBRIEF, "Remembered", figures)


def unlearn(tx: AthleteTransaction, topic: str) -> None:
    if memory := tx.athlete.memories.filter(topic=topic, source=Source.DEBRIEF).first():
        _log(tx, memory, "No longer seems true", memory.text)
        memory.delete()


def add(
    athlete: Athlete, category: str, text: str, origin: Origin, source: Source = Source.ATHLETE
) -> Memory:
    with atomic_for(athlete, origin) as tx:
        if remembered(athlete).filter(topic__startswith="told:").count() >= MOST_TOLD:
            raise Refused(f"Soigneur keeps {MOST_TOLD} things that you tell it. Delete one first.")
        memory = Memory(athlete=athlete, topic=f"told:{secrets.token_hex(8)}", category=category)
        _write(tx, memory, _tidied(text), source, "Remembered")
        return memory


def correct(athlete: Athlete, memory_id: int, text: str, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        memory = _find(athlete, memory_id)
        if _tidied(text) != memory.text:
            _write(tx, memory, _tidied(text), Source.ATHLETE, CORRECTED)


def forget(athlete: Athlete, memory_id: int, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        memory = _find(athlete, memory_id)
        _log(tx, memory, DELETED, memory.text)
        memory.text, memory.figures, memory.source = None, {}, Source.ATHLETE
        memory.save()


def _find(athlete: Athlete, memory_id: int) -> Memory:
    if memory := remembered(athlete).filter(pk=memory_id).first():
        return memory
    raise Refused("Soigneur no longer remembers that.")


def _tidied(text: str) -> str:
    text = " ".join(text.split())
    if not 0 < len(text) <= LONGEST:
        raise Refused(f"A memory is one short note, of up to {LONGEST} characters.")
    return text


def _write(
    tx: AthleteTransaction,
    memory: Memory,
    text: str,
    source: Source,
    verb: str,
    figures: Mapping[str, Any] | None = None,
) -> None:
    memory.text, memory.figures = text, dict(figures or {})
    memory.source, memory.noted_on = source, tx.today
    memory.save()
    _log(tx, memory, verb, text)


def _log(tx: AthleteTransaction, memory: Memory, verb: str, text: str) -> None:
    # Untagged, so that chat cannot find in the log what the athlete has corrected or deleted.
    summary = Sentence(f"{verb}: {text}")
    outcome = {
        "memory": memory.pk,
        "activity": memory.figures.get("activity"),
        "taken_back": verb in (CORRECTED, DELETED),
    }
    tx.log(Kind.MEMORY, Content(summary, "Memory changed.", outcome=outcome))
