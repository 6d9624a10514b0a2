"""What a session is made of, and the load that its steps add up to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from training.metrics.power import WINDOW_S
from training.sports import get_sport

Role = Literal["warmup", "work", "recovery", "cooldown"]
Unit = Literal["percent", "zone", "watts", "pace", "heart_zone", "lthr", "max_hr", "bpm"]


@dataclass(frozen=True)
class Target:
    """As its author gave it. `low` is the easier end, so of a pace it is the more seconds."""

    unit: Unit
    low: float
    high: float
    # What a pace is for: "km", "mi" or "100m".
    per: str = ""

    @property
    def is_heart_rate(self) -> bool:
        return self.unit in ("heart_zone", "lthr", "max_hr", "bpm")


@dataclass(frozen=True)
class Step:
    label: str
    seconds: int
    # Fractions of FTP on a bike, and of threshold speed on foot or in the water.
    low: float
    high: float
    role: Role
    # The least and the most, out of 10.
    rpe: tuple[int, int]
    # A ramp climbs from low to high, or falls in a cool-down. A steady step stays between them.
    ramp: bool = False
    # Sprints, hills and tests: the athlete sets the effort, and no device should hold them to it.
    by_feel: bool = False
    # The step ends at this distance. Its seconds are then what that should take.
    metres: int = 0
    # The least and the most, in revolutions a minute.
    cadence: tuple[int, int] | None = None
    # What `low` and `high` were worked out from, unless that was a percentage of threshold.
    given: Target | None = None
    # A ramp that climbs in a cool-down, or falls anywhere else.
    backwards: bool = False

    @property
    def falls(self) -> bool:
        return self.ramp and (self.role == "cooldown") != self.backwards

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    @property
    def start(self) -> float:
        if not self.ramp:
            return self.middle
        return self.high if self.falls else self.low

    @property
    def end(self) -> float:
        if not self.ramp:
            return self.middle
        return self.low if self.falls else self.high

    def lasting(self, seconds: int) -> "Step":
        return self if seconds == self.seconds else replace(self, seconds=seconds)


@dataclass(frozen=True)
class Exercise:
    name: str
    sets: int
    reps: str  # "8", "10 each side" or "40 s"
    effort: str


@dataclass(frozen=True)
class Session:
    steps: tuple[Step, ...]
    exercises: tuple[Exercise, ...]
    # It follows from the steps, and its last digit depends on the processor.
    load: float = field(compare=False)
    sport: str = ""
    purpose: str = ""

    @property
    def metres(self) -> int:
        """Of a swim. On land, steps by distance are mixed with timed ones, and make no total."""
        return sum(step.metres for step in self.steps) if get_sport(self.sport).under_water else 0

    @property
    def minutes(self) -> int:
        return max(1, (duration(self.steps) + 30) // 60)

    def with_steps(self, steps: Iterable[Step]) -> "Session":
        kept = tuple(step for step in steps if step.seconds)
        load = swim_load(kept) if get_sport(self.sport).under_water else _load(kept)
        return replace(self, steps=kept, load=load)

    @classmethod
    def of(cls, steps: Iterable[Step], exercises: Iterable[Exercise] = ()) -> "Session":
        kept = tuple(step for step in steps if step.seconds)
        return cls(kept, tuple(exercises), _load(kept))


_SESSION = TypeAdapter(Session)


def to_json(session: Session | None) -> str:
    """For a workout's row. The fields of a session, a step and an exercise are stored keys."""
    return _SESSION.dump_json(session, exclude_defaults=True).decode() if session else ""


@lru_cache(maxsize=4096)
def from_json(stored: str) -> Session | None:
    return _SESSION.validate_json(stored) if stored else None


def duration(steps: Iterable[Step]) -> int:
    return sum(step.seconds for step in steps)


def swim_load(steps: Iterable[Step]) -> float:
    """Water's drag makes the load grow with the cube of speed."""
    return sum(step.seconds * step.middle**3 for step in steps) / 36


def _load(steps: Sequence[Step]) -> float:
    """Load by normalised power, without a sample for each second.

    Over steady steps the rolling mean is a straight line, except where an end of its window
    crosses into another step, so its fourth power can be summed exactly between those corners.
    """
    seconds, start, end = np.array([piece for step in steps for piece in _pieces(step)]).T
    # A piece of a ramp counts as the steady effort with the same mean fourth power.
    levels = _mean_fourth_power(start, end) ** 0.25
    edges = np.concatenate(([0], seconds.cumsum()))
    work = np.concatenate(([0], (seconds * levels).cumsum()))
    total = edges[-1]

    corners = np.sort(np.concatenate((edges, edges + WINDOW_S))).clip(WINDOW_S, total)
    in_window = np.interp(corners, edges, work) - np.interp(corners - WINDOW_S, edges, work)
    rolling = in_window / WINDOW_S
    area = np.diff(corners) @ _mean_fourth_power(rolling[:-1], rolling[1:])
    return float(100 * total / 3600 * (area / (total - WINDOW_S)) ** 0.5)


def _pieces(step: Step) -> list[tuple[float, float, float]]:
    """Seconds, start and end. A ramp's ends are kept apart: they share windows with other steps."""
    if not step.ramp or step.seconds <= 2 * WINDOW_S:
        return [(step.seconds, step.start, step.end)]
    rise = (step.end - step.start) * WINDOW_S / step.seconds
    return [
        (WINDOW_S, step.start, step.start + rise),
        (step.seconds - 2 * WINDOW_S, step.start + rise, step.end - rise),
        (WINDOW_S, step.end - rise, step.end),
    ]


def _mean_fourth_power(a: NDArray[np.float64], b: NDArray[np.float64]) -> NDArray[np.float64]:
    """Along a straight line from a to b."""
    return (a**4 + a * b * (a * a + a * b + b * b) + b**4) / 5
