"""Which decisions are made for safety's sake. No answer of the athlete's may weaken them."""

from agents.readiness.rules.decide import Decision
from agents.readiness.rules.signals import SYMPTOMS, TRENDS, Level

SAFETY_CAPS = ("rest", "illness", "comeback", "deep_fatigue")
# A raised temperature and a ring's rest mode are often the first that is heard of an illness.
SAFETY_SIGNALS = (*SYMPTOMS, *TRENDS, "temperature", "rest_mode")


def rests_on_safety(decision: Decision) -> bool:
    return any(cap.kind in SAFETY_CAPS for cap in decision.caps) or any(
        seen.key in SAFETY_SIGNALS and seen.level >= Level.MILD for seen in decision.signals
    )
