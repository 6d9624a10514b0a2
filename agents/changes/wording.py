"""What every entry about a change to workouts says of them."""

from collections.abc import Sequence
from typing import Any

from training.metrics.workouts import Prescription
from training.models import Workout


def day_summary(edits: Sequence[tuple[Workout, Prescription]]) -> str:
    names = [f"{workout.noun.capitalize()}: " if edits[1:] else "" for workout, _ in edits]
    named = zip(names, edits, strict=True)
    return "; ".join(f"{name}{workout.current} → {after}" for name, (workout, after) in named)


def item_outcome(workout: Workout, after: Prescription) -> dict[str, Any]:
    return {"workout": workout.pk, "before": workout.current.as_json(), "after": after.as_json()}
