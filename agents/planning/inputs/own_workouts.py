"""The athlete's own workouts that Soigneur may choose from."""

from agents.planning.inputs.levels import logged_levels
from athletes.models import Athlete
from training import own_workouts, plan
from training.metrics.workouts import KINDS, Prescription
from training.models import OwnWorkout

# In points of difficulty: the level of someone who has none yet, and how far above it is in reach.
USUAL_LEVEL, IN_REACH = 3, 1.5


def for_planner(athlete: Athlete) -> tuple[Prescription, ...]:
    """The season's own progression says how hard each may be."""
    return tuple(row.prescription for row in _offered(athlete))


def for_train_now(athlete: Athlete) -> tuple[Prescription, ...]:
    rows = _offered(athlete)
    levels = logged_levels(athlete) if rows else {}

    def is_in_reach(row: OwnWorkout) -> bool:
        level = levels.get(row.sport, {}).get(row.kind, USUAL_LEVEL)
        return not KINDS[row.kind].hard or (row.difficulty or 0) <= level + IN_REACH

    return tuple(row.prescription for row in rows if is_in_reach(row))


def _offered(athlete: Athlete) -> list[OwnWorkout]:
    if not plan.settings_of(athlete).uses_own_workouts:
        return []
    return list(own_workouts.library_of(athlete).exclude(kind="test").defer("text"))
