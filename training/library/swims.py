"""Fits a swim's sets to the time available, at one swimmer's pace."""

from dataclasses import dataclass, replace
from itertools import groupby

from training.library.intervals import Repeat
from training.library.steps import Session, Step, duration, swim_load

# Threshold seconds for 100 m, where the swimmer's own are not known.
USUAL_PACE = 120
# Every step is whole lengths, whether the pool is 25 m or 50 m.
LENGTH_M = 50
# Of a session too short for all its sets, the most that warming up and cooling down take.
MOST_EASY_SHARE = 0.4


@dataclass(frozen=True)
class Swim:
    warmup: Step
    repeats: tuple[Repeat, ...]
    # Swum over and over in the time that the sets leave.
    filler: Repeat
    cooldown: Step

    @property
    def whole_s(self) -> int:
        """With every set, and no filler."""
        return duration((self.warmup, *self.filler.recovery_before, *self._sets, self.cooldown))

    @property
    def _sets(self) -> list[Step]:
        return [step for repeat in self.repeats for step in repeat.steps]

    def fitted(self, seconds: int) -> Session:
        rest, ends = self.filler.recovery_before[0], (self.warmup, self.cooldown)
        share = 1 if seconds >= self.whole_s else MOST_EASY_SHARE * seconds / duration(ends)
        warmup, cooldown = (_within(step, int(share * step.seconds)) for step in ends)
        room = seconds - warmup.seconds - cooldown.seconds
        steps: list[Step] = []
        for repeat in self.repeats:
            following = (*(repeat.recovery_before or (rest,)), *repeat.work)
            if duration(following) > room:
                break
            steps += following
            room -= duration(following)
        while (piece := _within(self.filler.work[0], room - rest.seconds)).metres:
            steps += (rest, piece)
            room -= rest.seconds + piece.seconds
        # Less than a length is left, and it is spent at the wall.
        kept = tuple(s for s in (warmup, *steps, rest.lasting(room), cooldown) if s.seconds)
        return Session(kept, (), swim_load(kept))


def distance(metres: float) -> str:
    return f"{metres:,.0f} m"


def sets_in_words(session: Session) -> str:
    """For a calendar, which a swimmer may copy onto a card for the poolside."""
    sets = []
    for step, run in groupby(step for step in session.steps if step.metres):
        times = f"{count} × " if (count := len(list(run))) > 1 else ""
        sets.append(f"{times}{distance(step.metres)} {step.label[0].lower()}{step.label[1:]}")
    return f"{distance(session.metres)}: {'; '.join(sets)}."


def description(session: Session) -> str:
    return f"{session.purpose}\n{sets_in_words(session)}" if session.metres else session.purpose


def _within(step: Step, seconds: int) -> Step:
    """As many of its lengths as take no longer than this."""
    if seconds >= step.seconds:
        return step
    metres = max(0, step.metres * seconds // step.seconds // LENGTH_M * LENGTH_M)
    return replace(step, metres=metres, seconds=step.seconds * metres // step.metres)
