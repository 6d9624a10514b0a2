"""What a call's row adds to its receipt: the replay, the flips, the day before and a what-if."""

from dataclasses import dataclass
from typing import Any

from agentlog.reading import Reading
from agents.readiness import movements, tipping_point_wording, wording
from agents.readiness.current import current_call
from agents.readiness.rules import receipts
from agents.readiness.rules.day_caps import capped_day
from agents.readiness.rules.decide import Decision
from agents.readiness.rules.receipts import Receipt
from athletes.models import Athlete
from training.dates import DAY
from training.metrics.workouts import Prescription
from web.pages.log import decline_charts
from web.pages.log.forms import WhatIfForm


@dataclass(frozen=True)
class Answer:
    """A decision that was never made, and what it would have meant."""

    decision: Decision
    guidance: str
    reasons: list[str]
    # Each as planned, and as the decision would allow it.
    workouts: list[tuple[Prescription, Prescription]]


def panel(athlete: Athlete, entry: Reading, supposed: Any = None) -> dict[str, Any]:
    """`supposed` is the what-if form's data, once it has been sent."""
    stored = receipts.from_json(entry.content.receipt)
    again = receipts.issue(stored.inputs)
    form = WhatIfForm(supposed, again, athlete.units, entry.id)
    what_if = receipts.issue(form.supposed()) if form.is_valid() else None
    return {
        "charts": decline_charts.charts(stored, athlete.units),
        "was": stored.decision,
        "symptoms": stored.snapshot.symptoms.listed(),
        "replay": receipts.replay(entry.content.receipt),
        "again": _answer(again, entry, athlete.units),
        "tipping_points": tipping_point_wording.lines(again, athlete.units),
        "day_before": None if entry.content.mark else _day_before(athlete, stored),
        "form": form,
        "what_if": what_if and _answer(what_if, entry, athlete.units),
    }


def _day_before(athlete: Athlete, receipt: Receipt) -> dict[str, Any] | None:
    call = current_call(athlete, receipt.snapshot.day - DAY)
    if call is None:
        return None
    moved = movements.movements(call.receipt, receipt, athlete.units)
    return {
        "call": call,
        "telling": [each for each in moved if each.effect],
        "others": [each for each in moved if not each.effect],
        "other_cause": movements.other_cause(call.receipt, receipt),
    }


def _answer(receipt: Receipt, entry: Reading, units: str) -> Answer:
    decision = receipt.decision
    planned = [
        Prescription(**{name: value for name, value in workout.items() if name != "id"})
        for workout in entry.outcome.get("workouts", [])
    ]
    allowed = [each for each, _ in capped_day(planned, decision.caps, receipt.policy)]
    return Answer(
        decision,
        wording.guidance(decision),
        [wording.reason(seen, receipt, units).text for seen in decision.tipped],
        list(zip(planned, allowed, strict=True)),
    )
