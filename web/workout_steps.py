"""A workout's steps as an athlete reads them: repeats folded, with their own targets."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from athletes.models import Athlete, Units
from training import library
from training.library import Exercise, Session, Step, swims
from training.scoring import Scorer


@dataclass(frozen=True)
class Line:
    label: str
    length: str
    zone: int
    # The most precise comes first, and RPE is always there, but for a rest at the wall.
    targets: tuple[str, ...]
    is_recovery: bool


@dataclass(frozen=True)
class Repeat:
    times: int
    work: tuple["Line | Repeat", ...]
    between: tuple[Line, ...]

    @property
    def lines_covered(self) -> int:
        once = sum(part.lines_covered if isinstance(part, Repeat) else 1 for part in self.work)
        return self.times * once + (self.times - 1) * len(self.between)


@dataclass(frozen=True)
class Instructions:
    purpose: str
    parts: tuple[Line | Repeat, ...]
    exercises: tuple[Exercise, ...]
    # Whether a threshold would turn RPE into numbers.
    lacks_thresholds: bool
    # Of a swim, in all.
    distance: str


def instructions_for(
    athlete: Athlete, session: Session | None, day: dt.date
) -> Instructions | None:
    if session is None:
        return None
    thresholds = Scorer(athlete).thresholds(day, session.sport)

    def line(step: Step) -> Line:
        miles = athlete.units == Units.IMPERIAL
        aim = library.targets(step, session.sport, thresholds, miles=miles)
        targets = tuple(filter(None, (aim.power, aim.pace, aim.heart_rate, aim.rpe)))
        length = swims.distance(step.metres) if step.metres else _length(step.seconds)
        zone = library.zone(step, session.sport)
        return Line(step.label, length, zone, targets if step.high else (), step.role == "recovery")

    # A routine's exercises stand for its work steps.
    lines = [line(step) for step in session.steps if not session.exercises or step.role != "work"]
    could_have = not (session.exercises or all(step.by_feel for step in session.steps))
    lacks = could_have and all(len(each.targets) <= 1 for each in lines)
    distance = swims.distance(session.metres) if session.metres else ""
    return Instructions(session.purpose, fold(lines), session.exercises, lacks, distance)


def fold(lines: Sequence[Line]) -> tuple[Line | Repeat, ...]:
    parts: list[Line | Repeat] = []
    while lines:
        repeats = filter(None, (_repeat(lines, period) for period in range(1, len(lines))))
        longest = max(repeats, key=lambda repeat: repeat.lines_covered, default=None)
        # Only the winner is folded within, or a hundred repeats would take for ever.
        parts.append(
            replace(longest, work=fold(lines[: len(longest.work)])) if longest else lines[0]
        )
        lines = lines[longest.lines_covered if longest else 1 :]
    return tuple(parts)


def _repeat(lines: Sequence[Line], period: int) -> Repeat | None:
    """The first `period` lines, if they come again. The last time may lack its recovery."""
    if lines[0].is_recovery:
        return None
    once = lines[:period]
    resting = len(list(takewhile(lambda line: line.is_recovery, reversed(once))))
    matching = next((n for n, line in enumerate(lines) if line != once[n % period]), len(lines))
    times, working = (matching + resting) // period, period - resting
    return Repeat(times, tuple(once[:working]), tuple(once[working:])) if times > 1 else None


def _length(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    if not rest:
        return f"{minutes} min"
    return f"{seconds} s" if minutes < 2 else f"{minutes} min {rest} s"
