"""What a decision means for each of the day's workouts."""

from collections.abc import Container
from dataclasses import dataclass

from agents.readiness.rules.caps import Cap, capped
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
    return [
        Assessment(
            workout,
            *capped(workout.original, receipt.decision.caps, receipt.policy),
            done=workout.skipped or workout.pk in done,
        )
        for workout in workouts
    ]
