"""What would have changed a call, found by deciding again with one signal moved at a time."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from agents.readiness.rules.decide import Verdict, outcomes
from agents.readiness.rules.history import History
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.signals import SIGNALS
from agents.readiness.rules.signals.base import Observation, Range
from agents.readiness.rules.snapshot import Snapshot

CAUTION = {"GO": 0, "MODIFY": 1, "REST": 2}


@dataclass(frozen=True)
class TippingPoint:
    seen: Observation
    # A number in the stored unit, or one of the signal's states.
    value: float | str
    verdict: Verdict


def tipping_points(receipt: Receipt, *, imperial: bool = False) -> list[TippingPoint]:
    """Away from a GO, and towards it from any other verdict. The receipt is of today's rules."""
    found: list[TippingPoint] = []
    for seen in receipt.decision.signals:
        if SIGNALS[seen.key].states:
            found += _states(receipt, seen)
        elif (possible := SIGNALS[seen.key].range_in(imperial)) and seen.value is not None:
            found += _nearest(receipt, seen, possible)
    return found


def _nearest(receipt: Receipt, seen: Observation, possible: Range) -> Iterator[TippingPoint]:
    signal = SIGNALS[seen.key]

    def verdict_at(value: float) -> Verdict:
        return _verdict(receipt, signal.with_number(receipt.snapshot, seen, value))

    assert isinstance(seen.value, float)
    if (signal.worse == "higher") == (receipt.decision.verdict == "GO"):
        values = [value for value in possible.values() if value > seen.value]
    else:
        values = [value for value in reversed(possible.values()) if value < seen.value]
    # Past that point a reading is doubted, and counts for less again.
    if (scale := signal.scale) and seen.baseline and receipt.decision.verdict == "GO":
        limit = scale.of(seen.baseline) + scale.implausible
        values = [value for value in values if scale.of(value) < limit]
    # Otherwise a worse value never gives a bolder call, so halving finds the nearest.
    if values and _tips_it(receipt, verdict_at(values[-1])):
        first = bisect_left(values, True, key=lambda value: _tips_it(receipt, verdict_at(value)))
        yield TippingPoint(seen, values[first], verdict_at(values[first]))


def _states(receipt: Receipt, seen: Observation) -> Iterator[TippingPoint]:
    clear, *others = SIGNALS[seen.key].states
    # From a symptom the only way back is to be free of it: a milder one is no reason to train.
    for state in others if receipt.decision.verdict == "GO" else [clear]:
        verdict = _verdict(receipt, SIGNALS[seen.key].with_state(receipt.snapshot, state))
        if _tips_it(receipt, verdict):
            yield TippingPoint(seen, state, verdict)


def _verdict(receipt: Receipt, snapshot: Snapshot) -> Verdict:
    return outcomes(History.of(snapshot), receipt.policy)[0].verdict


def _tips_it(receipt: Receipt, verdict: Verdict) -> bool:
    was = receipt.decision.verdict
    return verdict != "GO" if was == "GO" else CAUTION[verdict] < CAUTION[was]
