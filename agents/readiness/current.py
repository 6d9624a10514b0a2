"""A day's one current call: the newest entry about that day that holds a decision."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass

from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, Reading, read
from agents.models import Escalation
from agents.readiness.inputs.policies import policy_of
from agents.readiness.rules import receipts
from agents.readiness.rules.decide import Decision
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.signals import health
from athletes.consent import has_consent
from athletes.models import Athlete, Purpose
from training import wellness
from training.metrics.symptoms import LAPSES_AFTER_DAYS, Symptoms

CALL_KINDS = (Kind.LOAD_AUDIT, Kind.READINESS, Kind.RECHECK)


@dataclass(frozen=True)
class Call:
    entry: Reading
    receipt: Receipt

    @property
    def decision(self) -> Decision:
        return self.receipt.decision

    @property
    def is_audit(self) -> bool:
        return self.entry.kind == Kind.LOAD_AUDIT


def current_call(
    athlete: Athlete, day: dt.date, kinds: tuple[Kind, ...] = CALL_KINDS
) -> Call | None:
    entries = AgentLogEntry.objects.filter(chain_id=athlete.chain_id, about=day, kind__in=kinds)
    return call_among(entries.select_related("stored"))


def call_among(entries: Iterable[AgentLogEntry]) -> Call | None:
    # Sorted here, so that the database uses its index on the day and never walks the chain.
    for entry in sorted(entries, key=lambda entry: -entry.seq):
        reading = read(entry, OWNER)
        if reading.content.receipt:
            return Call(reading, receipts.from_json(reading.content.receipt))
    return None


def has_morning_call(athlete: Athlete, day: dt.date) -> bool:
    call = current_call(athlete, day)
    return call is not None and not call.is_audit


def open_escalations(athlete: Athlete) -> list[Escalation]:
    """None without consent: they are made of wellness data, and nothing could then end them."""
    ongoing = athlete.escalations.filter(ended_on=None).select_related("entry__stored")
    episodes = list(ongoing.order_by("pk"))
    return episodes if episodes and has_consent(athlete, Purpose.BIOMETRICS) else []


def safety_advice(athlete: Athlete, day: dt.date, *, is_allowed: bool | None = None) -> list[str]:
    """Straight from the latest reports, so that it never waits for a job or an approval.

    `is_allowed` is their consent, if that has just been read.
    """
    # Far enough to tell whether an illness that files report has lasted long enough for a doctor.
    back = dt.timedelta(policy_of(athlete).doctor_after_days + LAPSES_AFTER_DAYS)
    diary = wellness.Diary(athlete, day, day, back, is_allowed=is_allowed)
    return advice_on(athlete, diary.symptoms_on(day), day)


def advice_on(athlete: Athlete, symptoms: Symptoms, day: dt.date) -> list[str]:
    return health.advice(symptoms, day, policy_of(athlete))
