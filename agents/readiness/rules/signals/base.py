"""What describes a signal, and what a reading of one looks like."""

import datetime as dt
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import ClassVar, Literal, NamedTuple

from agents.phrases import true_minus
from agents.readiness.rules.baselines import (
    Scale,
)
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.snapshot import Fetch, Snapshot


class Level(IntEnum):
    """How strongly a signal argues for less training."""

    NONE = 0
    # Tips nothing by itself, but settles a borderline morning.
    SUPPORTING = 1
    BORDERLINE = 2
    MILD = 3
    LOW = 4
    STOP = 5


@dataclass(frozen=True)
class Observation:
    key: str
    value: float | str | None = None
    baseline: float | None = None
    source: str | None = None
    level: Level = Level.NONE
    note: str = ""
    tipped: bool = False
    # Why this signal makes the call less sure, if it does.
    doubt: str = ""
    fetch: Fetch | None = None
    # Of a trend, its first day.
    since: dt.date | None = None

    def at(self, level: Level) -> "Observation":
        return replace(self, level=level) if level else self


@dataclass(frozen=True)
class Range:
    """The values that a signal can be given in a what-if, as the athlete sees them."""

    low: float
    high: float
    unit: str = ""
    digits: int = 0
    # How many of these units make one that is stored.
    factor: float = 1

    def values(self) -> list[float]:
        """Each value that can be printed, lowest first, in the stored unit."""
        per_unit = 10**self.digits
        steps = range(round(self.low * per_unit), round(self.high * per_unit) + 1)
        return [self.stored(step / per_unit) for step in steps]

    def stored(self, shown: float) -> float:
        return round(shown / self.factor, 6)


class State(NamedTuple):
    """What a signal that is no number can be in a what-if."""

    label: str
    # As in "GO had you not been ill", or "REST with a fever". Never something to try today.
    phrase: str


class Signal:
    # Stored in receipts, so it never changes.
    key: ClassVar[str]
    label: ClassVar[str]
    evidence: ClassVar[Literal["supported", "modest", "convention", "weak", "expert opinion"]]
    # How a value is written, unit included.
    template: ClassVar[str] = "{}"
    worse: ClassVar[Literal["lower", "higher"]] = "higher"
    biometric: ClassVar[bool] = True
    # The wellness values that a snapshot must hold for it.
    measures: ClassVar[tuple[str, ...]] = ()
    # If it is judged by its distance from the athlete's own normal.
    scale: ClassVar[Scale | None] = None
    # Read in the night, so its late arrival changes the call at any hour.
    is_overnight: ClassVar[bool] = False
    # No answer of the athlete's may weaken a call that it tips.
    is_for_safety: ClassVar[bool] = False
    # Signals that are largely the same thing have one vote between them.
    votes_as: ClassVar[str] = ""
    # A one-line summary gives its whole reason, rather than its label and value.
    is_told_in_full: ClassVar[bool] = False
    # It has one or the other. The first state is the one with nothing wrong.
    range: ClassVar[Range | None] = None
    states: ClassVar[dict[str, State]] = {}

    def observe(self, snapshot: Snapshot, policy: Policy) -> Observation | None:
        """None leaves it off the receipt."""

    def beside_a_calm_heart(
        self, seen: Observation, snapshot: Snapshot, policy: Policy
    ) -> Observation:
        return seen

    def with_number(self, snapshot: Snapshot, seen: Observation, value: float) -> Snapshot:
        """As if it had read this, with every baseline left alone."""
        raise NotImplementedError

    def with_state(self, snapshot: Snapshot, state: str) -> Snapshot:
        raise NotImplementedError

    def range_in(self, imperial: bool) -> Range | None:
        return self.range

    def shown(self, value: float, imperial: bool) -> str:
        return true_minus(self.template.format(value))

    def reason(self, seen: Observation, value: str, snapshot: Snapshot, policy: Policy) -> str:
        """A sentence about it, if it has a better one than "Sleep is 5 h, against your usual"."""
        return ""

    def in_brief(self, value: str) -> str:
        return f"{self.in_sentence} {value}"

    @property
    def in_sentence(self) -> str:
        return self.label if self.label.split()[0].isupper() else self.label.lower()


def grade(amount: float, borderline: float, mild: float, low: float | None = None) -> Level:
    if low is not None and amount >= low:
        return Level.LOW
    if amount >= mild:
        return Level.MILD
    return Level.BORDERLINE if amount >= borderline else Level.NONE
