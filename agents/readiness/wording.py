"""Signals in the athlete's own numbers and units."""

import datetime as dt
from collections.abc import Iterable
from typing import Any

from agentlog.content import Fact, Sentence
from agents.phrases import day_name, ordinal, signed, true_minus
from agents.readiness.rules import workload
from agents.readiness.rules.caps import Cap
from agents.readiness.rules.decide import Decision
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.signals import SIGNALS, TRENDS, Observation, in_sentence
from agents.readiness.rules.snapshot import Fetch, Outage
from athletes.models import Units
from training.dates import day_and_month
from training.metrics.fitness import RECENT_DAYS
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
    if kinds & {"fatigue", "deep_fatigue"} and first in ("dip", "priority_week"):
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
    value, usual = _shown(seen.key, seen.value, units), _shown(seen.key, seen.baseline, units)
    if seen.key == "form":
        text = _form(receipt)
    elif seen.key == "illness":
        text = f"You are {str(value).lower()}."
    elif seen.key == "pain":
        text = f"You reported {str(value).lower()}."
    elif seen.key == "rest_mode":
        text = "You have switched on rest mode in Oura."
    elif seen.key == "comeback":
        text = f"This is {str(value).lower()}."
    elif seen.key == "efficiency":
        text = f"Aerobic efficiency has faded on each recent steady ride, last time by {value}."
    elif seen.key == "projection":
        text = f"You are on course for your goal (projected fitness {value}), with room to ease."
    elif seen.since:
        signal = SIGNALS[TRENDS[seen.key]]
        way = "down" if signal.worse == "lower" else "up"
        text = f"{signal.label} has been {way} since {day_name(seen.since)}: {value} lately"
        text += f", against your usual {usual}." if usual else "."
    elif usual:
        text = f"{SIGNALS[seen.key].label} is {value}, against your usual {usual}."
    else:
        text = f"{SIGNALS[seen.key].label} is {value}."
    return Sentence(text, **tags([seen]))


def briefly(signals: list[Observation], receipt: Receipt, units: str) -> str:
    """The one or two strongest reasons, short enough for a one-line summary."""
    told_in_full = ("form", "illness", "pain", "rest_mode", "comeback", "efficiency", *TRENDS)
    if signals[0].key in told_in_full:
        return reason(signals[0], receipt, units).text
    parts = []
    for seen in signals[:2]:
        usual = _shown(seen.key, seen.baseline, units)
        part = f"{in_sentence(seen.key)} {_shown(seen.key, seen.value, units)}"
        if seen.key == "pain":
            part = str(seen.value).lower()
        elif seen.key == "rest_mode":
            part = part.lower()
        parts.append(f"{part} (usually {usual})" if usual else part)
    text = ", ".join(parts)
    return f"{text[0].upper()}{text[1:]}."


def form_figure(receipt: Receipt) -> str:
    """With a decimal where a whole number would hide which side of the cut-off it is on."""
    assert receipt.snapshot.standing
    form = receipt.snapshot.standing.form
    return signed(form, 1 if round(form) == receipt.policy.form_threshold else 0)


def _form(receipt: Receipt) -> str:
    assert receipt.snapshot.standing
    floor = receipt.policy.form_threshold + receipt.policy.form_streak_margin
    days = workload.streak(receipt.snapshot.standing, below=floor)
    streak = f"{'at least ' if days == RECENT_DAYS else ''}the {ordinal(days)} day"
    return f"Form is {form_figure(receipt)}, {streak} below {signed(floor)}."


def _fetched(fetch: Fetch) -> str:
    request = f", request id {fetch.request_id}" if fetch.request_id else ""
    return f"Fetched {_moment(fetch.at)}{request}."


def _moment(at: dt.datetime) -> str:
    return f"at {at:%H:%M} on {day_and_month(at)}"


def _shown(key: str, value: float | str | None, units: str) -> str | None:
    if value is None or isinstance(value, str):
        return value
    if key == "form":
        return signed(value)
    if key == "temperature" and units == Units.IMPERIAL:
        return true_minus(f"{value * 1.8:+.1f} °F")
    return true_minus(SIGNALS[key].template.format(value))
