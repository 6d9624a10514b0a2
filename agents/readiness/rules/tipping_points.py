"""What would have changed a call, found by deciding again with one signal moved at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

from agents.readiness.rules.decide import Verdict, outcomes
from agents.readiness.rules.history import History
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.signals import SIGNALS
from agents.readiness.rules.signals.base import Observation, Range

CAUTION = {"GO": 0, "MODIFY": 1, "REST": 2}


@dataclass(frozen=True)
class TippingPoint:
    seen: Observation
    # A number in the stored unit, or one of the signal's states.
    value: float | str
    verdict: Verdict


def tipping_points(receipt: Receipt, *, imperial: bool = False) -> list[TippingPoint]:
    """Away from a GO, and towards it from any other verdict. The receipt is of today's rules."""
    # Each signal's values, nearest first. A state is a list of its own.
    ranges: list[tuple[Observation, Sequence[float | str]]] = []
    for seen in receipt.decision.signals:
        if SIGNALS[seen.key].states:
            ranges += [(seen, [state]) for state in _states(receipt, seen)]
        elif (possible := SIGNALS[seen.key].range_in(imperial)) and seen.value is not None:
            ranges += [(seen, values)] if (values := _numbers(receipt, seen, possible)) else []
    # For most signals, not even the furthest value tips it.
    furthest = _tried(receipt, [(seen, values[-1]) for seen, values in ranges])
    return [
        next(filter(None, _tried(receipt, [(seen, value) for value in values])))
        if values[1:]
        else point
        for (seen, values), point in zip(ranges, furthest, strict=True)
        if point
    ]


def _tried(
    receipt: Receipt, moves: Sequence[tuple[Observation, float | str]]
) -> list[TippingPoint | None]:
    """For each move, the tipping point that it is, if it is one."""
    snapshots = [
        SIGNALS[seen.key].with_state(receipt.snapshot, value)
        if isinstance(value, str)
        else SIGNALS[seen.key].with_number(receipt.snapshot, seen, value)
        for seen, value in moves
    ]
    decided = outcomes(History.of(*snapshots), receipt.policy)
    return [
        TippingPoint(*move, verdict) if _tips_it(receipt, verdict) else None
        for move, (verdict, _) in zip(moves, decided, strict=True)
    ]


def _numbers(receipt: Receipt, seen: Observation, possible: Range) -> list[float]:
    signal = SIGNALS[seen.key]
    assert isinstance(seen.value, float)
    if (signal.worse == "higher") == (receipt.decision.verdict == "GO"):
        values = [value for value in possible.values() if value > seen.value]
    else:
        values = [value for value in reversed(possible.values()) if value < seen.value]
    # Past that point a reading is doubted, and counts for less again.
    if (scale := signal.scale) and seen.baseline and receipt.decision.verdict == "GO":
        limit = scale.of(seen.baseline) + scale.implausible
        values = [value for value in values if scale.of(value) < limit]
    return values


def _states(receipt: Receipt, seen: Observation) -> list[str]:
    clear, *others = SIGNALS[seen.key].states
    # From a symptom the only way back is to be free of it: a milder one is no reason to train.
    return others if receipt.decision.verdict == "GO" else [clear]


def _tips_it(receipt: Receipt, verdict: Verdict) -> bool:
    was = receipt.decision.verdict
    return verdict != "GO" if was == "GO" else CAUTION[verdict] < CAUTION[was]
