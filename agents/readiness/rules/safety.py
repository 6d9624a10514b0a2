"""Which decisions are made for safety's sake. No answer of the athlete's may weaken them."""

from agents.readiness.rules.decide import Decision
from agents.readiness.rules.signals import SIGNALS
from agents.readiness.rules.signals.base import Level

SAFETY_CAPS = ("rest", "illness", "comeback", "deep_fatigue")


def rests_on_safety(decision: Decision) -> bool:
    return any(cap.kind in SAFETY_CAPS for cap in decision.caps) or any(
        SIGNALS[seen.key].is_for_safety and seen.level >= Level.MILD for seen in decision.signals
    )
