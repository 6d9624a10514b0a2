"""Fits a strength or mobility routine to the time available."""

from dataclasses import dataclass, replace

from training.library.steps import Exercise, Session, Step


@dataclass(frozen=True)
class Movement:
    exercise: Exercise
    # With the rest that follows it.
    one_set: Step


@dataclass(frozen=True)
class Routine:
    warmup: Step
    # The most important first: the last is the first to lose a set.
    movements: tuple[Movement, ...]
    # It takes whatever time the sets leave.
    cooldown: Step

    def fitted(self, seconds: int) -> Session:
        warmup = self.warmup.lasting(min(self.warmup.seconds, seconds))
        room = seconds - warmup.seconds
        counts = self._sets_within(room - self.cooldown.seconds)
        kept = [(move, sets) for move, sets in zip(self.movements, counts, strict=True) if sets]
        work = [move.one_set.lasting(sets * move.one_set.seconds) for move, sets in kept]
        cooldown = self.cooldown.lasting(room - sum(step.seconds for step in work))
        exercises = (replace(move.exercise, sets=sets) for move, sets in kept)
        return Session.of((warmup, *work, cooldown), exercises)

    def _sets_within(self, seconds: int) -> list[int]:
        """Deals sets out in rounds, so that a short session keeps every exercise it can."""
        counts = [0] * len(self.movements)
        for done in range(max(move.exercise.sets for move in self.movements)):
            for index, move in enumerate(self.movements):
                if done < move.exercise.sets:
                    seconds -= move.one_set.seconds
                    if seconds < 0:
                        return counts
                    counts[index] += 1
        return counts
