"""What describes a signal, and what a reading of one looks like."""

import datetime as dt
from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar, Literal, NamedTuple

import numpy as np

from agents.phrases import true_minus
from agents.readiness.rules.baselines import Scale
from agents.readiness.rules.days import Days
from agents.readiness.rules.grids import Counts, Floats, Mask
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


class Findings(NamedTuple):
    """A signal's level on each of some days."""

    levels: Counts
    # Each with the days that it is about. A later one replaces an earlier one.
    notes: tuple[tuple[Mask, str], ...] = ()

    @classmethod
    def nothing(cls, days: Days) -> "Findings":
        return cls(np.zeros(len(days), np.intp))

    def where(self, is_so: Mask, level: Level | Counts, note: str = "") -> "Findings":
        notes = (*self.notes, (is_so, note)) if note else self.notes
        return Findings(np.where(is_so, level, self.levels), notes)

    @property
    def level(self) -> Level:
        """Of a single day."""
        return Level(self.levels.item())

    @property
    def note(self) -> str:
        """Of a single day."""
        return next((note for is_so, note in reversed(self.notes) if is_so.item()), "")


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
    """One that reads wellness does so for all days at once, in `judge`, and words one of them in
    `describe`. Any other needs only `observe`."""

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

    def level(self, snapshot: Snapshot, policy: Policy) -> Level:
        """All that a backtest needs. It is quicker if it does without the figures and words."""
        seen = self.observe(snapshot, policy)
        return seen.level if seen else Level.NONE

    def judge(self, days: Days) -> Findings:
        levels = [self.level(snapshot, days.policy) for snapshot in days.snapshots]
        return Findings(np.fromiter(levels, np.intp))

    def beside_a_calm_heart(self, found: Findings, is_calm: Mask, days: Days) -> Findings:
        return found

    def describe(self, day: Days, found: Findings) -> Observation | None:
        return self.observe(day.snapshots[0], day.policy)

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


def grade(amounts: Floats, borderline: float, mild: float, low: float = np.inf) -> Findings:
    levels = np.where(amounts >= borderline, Level.BORDERLINE, Level.NONE)
    return Findings(levels).where(amounts >= mild, Level.MILD).where(amounts >= low, Level.LOW)
