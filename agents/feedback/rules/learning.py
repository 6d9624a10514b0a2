"""What an athlete's answers may teach Soigneur, and what they may not."""

import datetime as dt

from agents.readiness.rules.sensitivity import CutOff

# A pattern is this many days with a veto, and more of them than days with an accept.
REPEATED = 3
# Shares of where the athlete's style puts the cut-off.
STEP, MOST_DRIFT = 0.05, 0.2


def is_pattern(vetoed_on: set[dt.date], accepted_on: set[dt.date]) -> bool:
    return len(vetoed_on) >= REPEATED and len(vetoed_on) > len(accepted_on)


def next_step(cut_off: CutOff, current: float, default: float) -> float | None:
    """One step bolder, unless that would take the cut-off too far from its default."""
    step = cut_off.step * max(1, round(STEP * default / cut_off.step))
    value = round(current + step, 3)
    return value if value <= min(cut_off.high, round(default * (1 + MOST_DRIFT), 3)) else None
