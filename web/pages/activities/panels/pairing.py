"""Which workout an activity was, and the others that it could have been."""

from typing import Any

from training import plan
from training.models import Activity
from training.pairing.reconcile import NEAR_IF_SAID


def panel(activity: Activity) -> dict[str, Any]:
    span = plan.span(activity.athlete, activity.date - NEAR_IF_SAID, activity.date + NEAR_IF_SAID)
    session = span.session_of(activity)
    return {
        "session": session,
        "workout": span.workout_of(session),
        "replaced": span.replaced_by(session),
        "other_parts": [part for part in session.parts if part != activity],
        "choices": [workout for workout in span.workouts if workout.original.minutes],
    }
