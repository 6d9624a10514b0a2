"""A workout's profile, as outlines for an SVG that is 1000 wide and 100 high."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from training import library
from training.metrics.workouts import Prescription
from training.sports import get_sport

WIDTH, HEIGHT = 1000, 100
# At the top of zones 1 to 6, so that a run and a ride of like effort look alike.
ZONE_HEIGHTS = (28, 44, 58, 72, 86, 100)
GAP_BETWEEN_EXERCISES, GAP_BETWEEN_SETS = 24, 6
FEWEST_SET_ROWS = 4

Shape = tuple[int, str]


@dataclass(frozen=True)
class Picture:
    # One path for each zone.
    paths: tuple[Shape, ...]
    # Without steps, only the zone is known.
    is_sketch: bool = False


def picture_of(workout: Prescription) -> Picture | None:
    if not workout.minutes:
        return None
    if not (session := workout.session):
        height = ZONE_HEIGHTS[min(workout.zone, len(ZONE_HEIGHTS)) - 1]
        return Picture(((workout.zone, _outline(0, WIDTH, height, height)),), is_sketch=True)
    return _picture(session, workout.zone)


@lru_cache(maxsize=1024)
def _picture(session: library.Session, top_zone: int) -> Picture:
    shapes = _sets(session, top_zone) if session.exercises else _steps(session, session.sport)
    paths: dict[int, str] = defaultdict(str)
    for zone, outline in shapes:
        paths[zone] += outline
    return Picture(tuple(paths.items()))


def _steps(session: library.Session, sport: str) -> Iterator[Shape]:
    scale, left = WIDTH / sum(step.seconds for step in session.steps), 0.0
    tops = get_sport(sport).zone_tops
    for step in session.steps:
        start, end = np.interp((step.start, step.end), (0, *tops), (0, *ZONE_HEIGHTS))
        right = left + step.seconds * scale
        yield library.zone(step, sport), _outline(left, right, start, end)
        left = right


def _sets(session: library.Session, zone: int) -> Iterator[Shape]:
    """A stack for each exercise, with a plate for each set."""
    column = (WIDTH + GAP_BETWEEN_EXERCISES) / len(session.exercises)
    row = HEIGHT / max(FEWEST_SET_ROWS, *(exercise.sets for exercise in session.exercises))
    for place, exercise in enumerate(session.exercises):
        left, right = place * column, (place + 1) * column - GAP_BETWEEN_EXERCISES
        for below in range(exercise.sets):
            top = (below + 1) * row - GAP_BETWEEN_SETS
            yield zone, _outline(left, right, top, top, floor=below * row)


def _outline(left: float, right: float, start: float, end: float, floor: float = 0) -> str:
    base = HEIGHT - floor
    return f"M{left:.1f} {base:.0f}V{HEIGHT - start:.0f}L{right:.1f} {HEIGHT - end:.0f}V{base:.0f}Z"
