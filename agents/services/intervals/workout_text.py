"""A session in intervals.icu's workout notation.

Any line of it can become a step, so a person's cue goes in only if it is plain words.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from agents.services.intervals.replies import DocStep
from training.library import Session, Step, targeting
from training.library.written import label_of
from training.metrics.thresholds import Thresholds
from training.sports import get_sport

Measure = Literal["power", "pace", "hr"]

SUFFIXES: dict[Measure, str] = {"power": "%", "pace": "% Pace", "hr": "% LTHR"}
CADENCE = re.compile(r"(\d+)(?:–(\d+))? rpm")
# "About 5 km pace" in a prompt would be read as a step of five kilometres.
CLAUSE_WITH_A_NUMBER = re.compile(r",[^,]*\d.*")
PLAIN_WORDS = re.compile(r"(?:[^\W\d_]|[ ,.!’])+")
NOTATION = re.compile(r"(?i)\b(ramp|free ?ride|press lap|max ?effort|hr|lthr|pace|rpm|mmp)\b")


@dataclass(frozen=True)
class Line:
    text: str
    seconds: int
    measure: Measure | None = None
    # In per cent of threshold.
    ends: tuple[int, ...] = ()
    metres: int = 0

    def is_read_as(self, step: DocStep) -> bool:
        target = self.measure and getattr(step, self.measure)
        ends = {target.value, target.start, target.end} - {None} if target else set()
        # It works out the time for a distance from its own threshold.
        is_as_long = step.distance == self.metres if self.metres else step.duration == self.seconds
        return is_as_long and ends == set(self.ends)


@dataclass(frozen=True)
class Block:
    times: int
    lines: tuple[Line, ...]

    def __str__(self) -> str:
        heading = [f"{self.times}x"] if self.times > 1 else []
        return "\n".join([*heading, *(line.text for line in self.lines)])


@dataclass(frozen=True)
class WorkoutText:
    blocks: tuple[Block, ...] = ()
    # Gym work has no targets that a device could hold anyone to, so it is only listed.
    exercises: tuple[str, ...] = ()

    def __str__(self) -> str:
        return "\n\n".join(map(str, (*self.blocks, *self.exercises)))

    def is_read_as(self, steps: Sequence[DocStep]) -> bool:
        """intervals.icu drops what it does not understand, and says nothing."""
        sent = [(block.times, line) for block in self.blocks for line in block.lines]
        read = [(step.reps or 1, inner) for step in steps for inner in step.steps or [step]]
        return len(sent) == len(read) and all(
            times == reps and line.is_read_as(step)
            for (times, line), (reps, step) in zip(sent, read, strict=True)
        )


def write(session: Session, sport: str, thresholds: Thresholds) -> WorkoutText:
    if session.exercises:
        listed = (f"{e.name}: {e.sets} × {e.reps}. {e.effort}" for e in session.exercises)
        return WorkoutText(exercises=tuple(listed))
    lines = tuple(_line(step, sport, thresholds) for step in session.steps)
    return WorkoutText(tuple(_blocks(lines)))


def with_plain_cues(session: Session) -> Session:
    def plain(step: Step) -> Step:
        is_plain = PLAIN_WORDS.fullmatch(step.label) and not NOTATION.search(step.label)
        return step if is_plain else replace(step, label=label_of(step, session.sport))

    return replace(session, steps=tuple(map(plain, session.steps)))


def _line(step: Step, sport: str, thresholds: Thresholds) -> Line:
    length = f"{step.metres}mtr" if step.metres else _duration(step.seconds)
    words = ["-", CLAUSE_WITH_A_NUMBER.sub("", step.label), length]
    # A head unit shows any step without this as work.
    role = [] if step.role == "work" else [f"intensity={step.role if step.high else 'rest'}"]
    if not (target := _target(step, sport, thresholds)):
        free = ["freeride"] if get_sport(sport).on == "wheels" else []
        return Line(" ".join(words + free + role), step.seconds, metres=step.metres)

    measure, low, high = target
    ends = (high, low) if step.start > step.end else (low, high)
    span = "-".join(map(str, dict.fromkeys(ends)))
    words.append(f"{'ramp ' if step.ramp else ''}{span}{SUFFIXES[measure]}")
    if step.cadence:
        words.append(f"{'-'.join(map(str, dict.fromkeys(step.cadence)))}rpm")
    elif cadence := CADENCE.search(step.label):
        words.append(f"{'-'.join(filter(None, cadence.groups()))}rpm")
    return Line(" ".join(words + role), step.seconds, measure, ends, step.metres)


def _target(step: Step, sport: str, thresholds: Thresholds) -> tuple[Measure, int, int] | None:
    if step.by_feel:
        return None
    percents = round(100 * step.low), round(100 * step.high)
    effort = get_sport(sport).effort
    by_heart = step.given and step.given.is_heart_rate and _by_heart(step, sport, thresholds)
    if by_heart:
        return by_heart
    # With no threshold at all here, there may still be an FTP there.
    if effort == "power" and (thresholds.ftp or not thresholds.lthr):
        return "power", *percents
    if thresholds.speed(sport):
        return "pace", *percents
    return _by_heart(step, sport, thresholds)


def _by_heart(step: Step, sport: str, thresholds: Thresholds) -> tuple[Measure, int, int] | None:
    if thresholds.lthr and (bpm := targeting.beats_per_minute(step, sport, thresholds)):
        return "hr", round(100 * bpm[0] / thresholds.lthr), round(100 * bpm[1] / thresholds.lthr)
    return None


def _duration(seconds: int) -> str:
    parts = {"h": seconds // 3600, "m": seconds // 60 % 60, "s": seconds % 60}
    return "".join(f"{count}{unit}" for unit, count in parts.items() if count)


def _blocks(lines: tuple[Line, ...]) -> Iterator[Block]:
    """Devices hold only so many steps, so repeats are folded. The notation cannot nest them."""
    while lines:
        repeats = (_repeated(lines, period) for period in range(1, len(lines) + 1))
        block = max(repeats, key=lambda each: (each.times - 1) * len(each.lines))
        yield block
        lines = lines[block.times * len(block.lines) :]


def _repeated(lines: tuple[Line, ...], period: int) -> Block:
    times = 1
    while lines[times * period :][:period] == lines[:period]:
        times += 1
    return Block(times, lines[:period])
