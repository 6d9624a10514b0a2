"""What a goal's event will ask of this athlete."""

import datetime as dt

from training.events import EVENTS
from training.events.pacing import PacedLeg, paced_legs
from training.models import Goal


def legs_of(goal: Goal, today: dt.date) -> tuple[PacedLeg, ...]:
    """Empty for a goal with no event."""
    event = EVENTS.get(goal.event)
    return paced_legs(event, goal.distance_km, goal.minutes) if event else ()
