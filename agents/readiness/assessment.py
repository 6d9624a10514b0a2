"""What a decision means for each of the day's workouts."""

from collections.abc import Container
from dataclasses import dataclass

from agents.readiness.rules.caps import Cap
from agents.readiness.rules.day_caps import capped_day
from agents.readiness.rules.receipts import Receipt
from athletes.models import Athlete
from training import plan
from training.metrics.workouts import Prescription
from training.models import Workout


@dataclass(frozen=True)
class Assessment:
    workout: Workout
    # What the call allows, starting from the workout as a person last set it.
    allowed: Prescription
    cap: Cap | None
    done: bool

    @property
    def differs(self) -> bool:
        return self.allowed != self.workout.current


def assess(athlete: Athlete, receipt: Receipt) -> list[Assessment]:
    day = plan.span(athlete, receipt.snapshot.day, receipt.snapshot.day)
    return assess_these(day.workouts, day.finished, receipt)


def assess_these(
    workouts: list[Workout], done: Container[int], receipt: Receipt
) -> list[Assessment]:
    """`workouts` are all of the day's, since they share its time."""
    over = [workout.skipped or workout.pk in done for workout in workouts]
    taken = {n: 0 if w.skipped else w.as_done.minutes for n, w in enumerate(workouts) if over[n]}
    planned, caps = [workout.original for workout in workouts], receipt.decision.caps
    # What is protected will happen whatever is advised, so the others give way to it.
    if any(not workout.advice_only and workout.original.minutes for workout in workouts):
        taken = {n: w.minutes for n, w in enumerate(workouts) if w.advice_only} | taken
    found = capped_day(planned, caps, receipt.policy, taken)
    return [
        Assessment(workout, allowed, cap, is_over)
        for workout, (allowed, cap), is_over in zip(workouts, found, over, strict=True)
    ]
