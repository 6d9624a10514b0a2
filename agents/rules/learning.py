"""What an athlete's answers may teach the coach, and what they may not."""

import datetime as dt

from agents.rules.decide import Decision
from agents.rules.signals import SYMPTOMS, TRENDS, Level
from agents.rules.tuning import Dial
from training.dates import WEEKDAYS

SAFETY_CAPS = ("rest", "illness", "comeback", "deep_fatigue")
# A raised temperature and a ring's rest mode are often the first that is heard of an illness.
SAFETY_SIGNALS = (*SYMPTOMS, *TRENDS, "temperature", "rest_mode")

# A pattern is this many days with a veto, and more of them than days with an accept.
REPEATED = 3
# Shares of where the athlete's style puts the threshold.
STEP, MOST_DRIFT = 0.05, 0.2

# Each with the hour at which it ends.
PARTS_OF_DAY = {"morning": 12, "afternoon": 17, "evening": 24}
TIMES = (*WEEKDAYS, *PARTS_OF_DAY)


def rests_on_safety(decision: Decision) -> bool:
    return any(cap.kind in SAFETY_CAPS for cap in decision.caps) or any(
        seen.key in SAFETY_SIGNALS and seen.level >= Level.MILD for seen in decision.signals
    )


def is_pattern(vetoed_on: set[dt.date], accepted_on: set[dt.date]) -> bool:
    return len(vetoed_on) >= REPEATED and len(vetoed_on) > len(accepted_on)


def next_step(dial: Dial, current: float, default: float) -> float | None:
    """One step bolder, unless that would take the threshold too far from its default."""
    step = dial.step * max(1, round(STEP * default / dial.step))
    value = round(current + step, 3)
    return value if value <= min(dial.high, round(default * (1 + MOST_DRIFT), 3)) else None


def times_of(day: dt.date, start: dt.time | None) -> list[str]:
    """A workout's weekday and, if it has a set time, its part of the day."""
    if start is None:
        return [WEEKDAYS[day.weekday()]]
    part = next(part for part, ends in PARTS_OF_DAY.items() if start.hour < ends)
    return [WEEKDAYS[day.weekday()], part]


def workouts_at(time: str) -> str:
    return f"{time.capitalize() if time in WEEKDAYS else time} workouts"
