"""How much of what the call needs it had."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from agents.phrases import listed
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals import SIGNALS, SYMPTOMS
from agents.readiness.rules.signals.base import Level, Observation
from agents.readiness.rules.snapshot import Snapshot
from training.metrics.symptoms import CHECK_IN

DOUBTS = {
    "missing": "there is nothing for today yet on {}",
    "no_baseline": "there are too few readings for a baseline of {}",
    "glitch": "the jump in {} may be a fault of the sensor",
    "short_history": "your training history is under two weeks long",
    "unknown_load": "an activity this week has no known load, so a typical one was assumed",
    "break": "nothing shows yet how you have come out of the break",
    "gap": "your history has a gap of over six weeks, so fitness starts again after it",
}
OUTAGES = {
    "rejected": "the connection to {} needs renewing",
    "failing": "the last contact with {} failed",
    "stale": "there has been no sync with {} today",
    "silent": "nothing has come from {} for the last three nights",
}


@dataclass(frozen=True)
class Confidence:
    level: Literal["high", "medium", "low"]
    reason: str


def confidence(signals: Sequence[Observation], snapshot: Snapshot, policy: Policy) -> Confidence:
    if any(seen.key in SYMPTOMS and seen.level >= Level.LOW for seen in signals):
        return Confidence("high", "What you reported outranks every measurement.")

    is_empty = all(seen.value is None for seen in signals)
    # What the athlete adds by checking in is more to go on, baseline or none.
    signals = [s for s in signals if s.value is None or s.source != CHECK_IN or s.doubt == "glitch"]
    raised, state = {seen.doubt for seen in signals}, snapshot.fitness_state
    if not is_empty and (state is None or state.days_of_history < policy.estimate_settles_days):
        raised.add("gap" if "gap" in raised else "short_history")
    if (back := snapshot.comeback) and back.days_off and not back.days:
        raised.add("break")
    doubts = [
        wording.format(
            listed([SIGNALS[seen.key].in_sentence for seen in signals if seen.doubt == doubt])
        )
        for doubt, wording in DOUBTS.items()
        if doubt in raised
    ]
    doubts += [OUTAGES[outage.kind].format(outage.service) for outage in snapshot.outages]
    if is_empty:
        doubts = doubts or ["there is no data to go on yet"]
        level: Literal["medium", "low"] = "low"
    elif doubts:
        level = "low" if len(doubts) > 1 else "medium"
    else:
        return Confidence("high", "Everything that you usually record is here.")
    reason = "; ".join(doubts)
    return Confidence(level, f"{reason[0].upper()}{reason[1:]}.")
