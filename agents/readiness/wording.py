"""Signals in the athlete's own numbers and units."""

import datetime as dt
from collections.abc import Iterable
from typing import Any

from agentlog.content import Fact, Sentence
from agents.phrases import day_name
from agents.readiness.rules.caps import Cap
from agents.readiness.rules.decide import Decision
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.signals import SIGNALS
from agents.readiness.rules.signals.base import Observation
from agents.readiness.rules.snapshot import Fetch, Outage
from athletes.models import Units
from training.dates import day_and_month
from training.metrics.workouts import Prescription
from training.models import Workout

GUIDANCE = {
    "rest": "No training today.",
    "illness": "Rest, or move very gently.",
    "low_readiness": "Keep today easy.",
    "priority_week": "This is a priority week, so keep the work and cut its length.",
    "dip": "Keep today shorter.",
    "fatigue": "No hard work today.",
    "deep_fatigue": "Nothing hard or long today.",
    "efficiency": "Keep hard and long sessions shorter, until a steady ride holds up.",
    "comeback": "Build back gradually.",
    "recovery": "Nothing hard or long today.",
    "sore_legs": "Nothing hard or long today, and spare your legs.",
}
OUTAGES = {
    "rejected": "Needs reconnecting",
    "failing": "Not syncing",
    "stale": "Not synced today",
    "silent": "No recent nights",
}


def guidance(decision: Decision) -> str:
    if not decision.caps:
        return "Nothing argues against the plan."
    first, kinds = decision.caps[0].kind, {cap.kind for cap in decision.caps}
    if kinds & {"fatigue", "deep_fatigue", "recovery", "sore_legs"} and first in (
        "dip",
        "priority_week",
    ):
        return "Nothing hard today, and keep it short."
    return GUIDANCE[first]


def fact(seen: Observation, units: str) -> Fact:
    signal, is_sdnn = SIGNALS[seen.key], (seen.source or "").endswith(":sdnn")
    since = f"Worse than usual since {day_name(seen.since)}." if seen.since else ""
    return Fact(
        label=signal.label.replace("HRV", "HRV (SDNN)") if is_sdnn else signal.label,
        value=_shown(seen.key, seen.value, units),
        baseline=_shown(seen.key, seen.baseline, units),
        note=" ".join(filter(None, [since, seen.note, _fetched(seen.fetch) if seen.fetch else ""])),
        tipped=seen.tipped,
        evidence=signal.evidence,
        **tags([seen]),
    )


def outage_fact(outage: Outage) -> Fact:
    synced = f"Last synced {_moment(outage.synced_at)}." if outage.synced_at else "Never synced."
    note = f"{outage.problem} {synced}".strip()
    return Fact(
        outage.service, OUTAGES[outage.kind], note=note, biometric=True, sources=(outage.source,)
    )


def workout_fact(workout: Workout, prescription: Prescription, label: str) -> Fact:
    details = [prescription.name, f"at {workout.time:%H:%M}" if workout.time is not None else ""]
    return Fact(label, str(prescription), note=" ".join(filter(None, details)), biometric=False)


def tags(signals: Iterable[Observation]) -> dict[str, Any]:
    """How to tag a sentence or a fact that is built from these signals."""
    signals = list(signals)
    return {
        "biometric": any(SIGNALS[seen.key].biometric for seen in signals),
        "sources": tuple(sorted({seen.source.split(":")[0] for seen in signals if seen.source})),
    }


def public_cause(cap: Cap | None) -> str:
    """Readers who may not see biometrics are not told that it was an illness."""
    return "restored" if cap is None else "low_readiness" if cap.kind == "illness" else cap.kind


def behind(cap: Cap, receipt: Receipt) -> list[Observation]:
    return [seen for seen in receipt.decision.tipped if seen.key in cap.signals]


def reason(seen: Observation, receipt: Receipt, units: str) -> Sentence:
    signal, shown = SIGNALS[seen.key], fact(seen, units)
    against = f", against your usual {shown.baseline}" if shown.baseline else ""
    text = signal.reason(seen, str(shown.value), receipt.snapshot, receipt.policy)
    return Sentence(text or f"{signal.label} is {shown.value}{against}.", **tags([seen]))


def briefly(signals: list[Observation], receipt: Receipt, units: str) -> str:
    """The one or two strongest reasons, short enough for a one-line summary."""
    if SIGNALS[signals[0].key].is_told_in_full:
        return reason(signals[0], receipt, units).text
    parts = []
    for seen in signals[:2]:
        shown = fact(seen, units)
        part = SIGNALS[seen.key].in_brief(str(shown.value))
        parts.append(f"{part} (usually {shown.baseline})" if shown.baseline else part)
    text = ", ".join(parts)
    return f"{text[0].upper()}{text[1:]}."


def _fetched(fetch: Fetch) -> str:
    request = f", request id {fetch.request_id}" if fetch.request_id else ""
    return f"Fetched {_moment(fetch.at)}{request}."


def _moment(at: dt.datetime) -> str:
    return f"at {at:%H:%M} on {day_and_month(at)}"


def _shown(key: str, value: float | str | None, units: str) -> str | None:
    if value is None or isinstance(value, str):
        return value
    return SIGNALS[key].shown(value, units == Units.IMPERIAL)
