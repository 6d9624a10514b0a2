"""How the signals moved from one call to another."""

from dataclasses import dataclass, replace

from agents.readiness import wording
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.signals import SIGNALS
from agents.readiness.rules.signals.base import Observation


@dataclass(frozen=True)
class Movement:
    label: str
    before: str | None
    after: str | None
    # How its part in the call changed. Blank if it did not.
    effect: str


def movements(earlier: Receipt, later: Receipt, units: str) -> list[Movement]:
    before, after = ({seen.key: seen for seen in r.decision.signals} for r in (earlier, later))
    found = []
    for key in SIGNALS:
        old, new = before.get(key, Observation(key)), after.get(key, Observation(key))
        was, now = wording.fact(old, units), wording.fact(new, units)
        effect = _effect(old, new)
        # Two devices' figures are not comparable, and a reading that is absent has not moved.
        comparable = was.value and now.value and old.source == new.source
        if effect or (comparable and was.value != now.value):
            found.append(Movement(now.label, was.value, now.value, effect))
    return found


def other_cause(earlier: Receipt, later: Receipt) -> str:
    """What else could have moved the call, if anything did."""
    if earlier.rules_version != later.rules_version:
        return "The rules changed between the two calls."
    if replace(earlier.policy, recovery_sport=later.policy.recovery_sport) != later.policy:
        return "Your sensitivity changed between the two calls."
    return ""


def _effect(old: Observation, new: Observation) -> str:
    if old.tipped != new.tipped:
        return "Now tips the call." if new.tipped else "No longer tips the call."
    if new.tipped and old.level != new.level:
        return "Counts for more now." if new.level > old.level else "Counts for less now."
    return ""
