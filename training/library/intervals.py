"""Fits a ride or a run to the time available."""

from dataclasses import dataclass

from training.library.steps import Session, Step, duration

# Warm-up and cool-down together. A session no longer than this holds no efforts.
LEAST_EASY_S = 10 * 60
# Less than this of a further repeat is not worth the recovery before it.
SHORTEST_PART_S = 5 * 60
# Less spare time than this lengthens the cool-down instead of becoming a step.
SHORTEST_FILLER_S = 3 * 60


@dataclass(frozen=True)
class Repeat:
    recovery_before: tuple[Step, ...]
    work: tuple[Step, ...]

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.recovery_before + self.work


@dataclass(frozen=True)
class Intervals:
    warmup: Step
    # Short efforts that finish the warm-up. They are the first thing to go.
    primer: tuple[Step, ...]
    repeats: tuple[Repeat, ...]
    filler: Step
    # Whether spare time goes before the repeats, so that they are done on tired legs.
    filler_first: bool
    cooldown: Step

    def fitted(self, seconds: int) -> Session:
        ends = self.warmup.seconds + self.cooldown.seconds
        whole = ends + sum(duration(repeat.steps) for repeat in self.repeats)
        primer = self.primer if seconds >= whole + duration(self.primer) else ()

        easy = min(ends, seconds, max(LEAST_EASY_S, _whole_minutes(ends * seconds // whole)))
        cooldown = _whole_minutes(easy * self.cooldown.seconds // ends)
        room = seconds - easy - duration(primer)
        efforts = self._efforts_within(room)
        spare = room - duration(efforts)
        filler = self.filler.lasting(_whole_minutes(spare) if spare >= SHORTEST_FILLER_S else 0)

        middle = (filler, *primer, *efforts) if self.filler_first else (*primer, *efforts, filler)
        first = self.warmup.lasting(easy - cooldown)
        last = self.cooldown.lasting(cooldown + spare - filler.seconds)
        return Session.of((first, *middle, last))

    def _efforts_within(self, seconds: int) -> list[Step]:
        steps: list[Step] = []
        for repeat in self.repeats:
            if duration(repeat.steps) > seconds:
                part = _whole_minutes(seconds - duration(repeat.recovery_before))
                if part >= SHORTEST_PART_S or not steps:
                    steps += (*repeat.recovery_before, *_beginning(repeat.work, part))
                break
            steps += repeat.steps
            seconds -= duration(repeat.steps)
        return steps


def _beginning(steps: tuple[Step, ...], seconds: int) -> list[Step]:
    kept = []
    for step in steps:
        kept.append(step.lasting(min(step.seconds, seconds)))
        seconds -= kept[-1].seconds
    return kept


def _whole_minutes(seconds: int) -> int:
    return seconds - seconds % 60
