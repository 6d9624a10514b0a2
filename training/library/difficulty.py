"""How hard a workout is among those of its sport and kind, from its steps alone.

In each kind the library's easiest is 1 and its hardest 8, and each point multiplies what is asked
by the same amount. So a level means much the same in one kind as in another.
"""

import math
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np

from training.library.catalogue import progression
from training.library.effort import PROFILE_S, Profile, on_power_scale
from training.library.steps import Session
from training.metrics.workouts import HARD_INTENSITY, KINDS, Prescription

LOWEST, HARDEST_IN_LIBRARY, HIGHEST = 0.5, 8, 10.0
# How long a typical athlete can hold an effort: fractions of threshold, and minutes.
EFFORTS = (0.76, 0.83, 0.90, 1.00, 1.05, 1.10, 1.15, 1.20, 1.30, 1.50, 2.20, 3.0)
LOG_MINUTES = np.log((300, 180, 100, 45, 22, 11, 6.5, 4.5, 2.5, 1.2, 0.4, 0.15))
# What an interval takes partly comes back in a recovery, and the more the harder it was. These
# are efforts, the shares that last, and the time constant of the rest.
LASTING, RECOVERY_S = ((0.95, 1.15), (0.7, 0.2)), 300


def difficulty(workout: Prescription, harder_by: float = 1) -> float | None:
    """None without set steps, or where its kind has no scale. `harder_by` scales its efforts."""
    session = workout.session
    if session is None or workout.kind in ("test", "race") or workout.is_commitment:
        return None
    # The pace of a very long race is no hard effort, and says nothing of a level.
    if workout.series and not _demand_of(session, workout.kind):
        return None
    return _of_session(session, workout.kind, harder_by)


def difficulty_of_ride(profile: Profile, sport: str, kind: str) -> float | None:
    """Of training that followed no workout."""
    if not progression(sport, kind):
        return None
    return _points(_demand((PROFILE_S, each) for each in profile.effort), sport, kind)


@lru_cache(maxsize=8192)
def _of_session(session: Session, kind: str, harder_by: float) -> float | None:
    if not progression(session.sport, kind):
        return None
    return _points(_demand_of(session, kind, harder_by), session.sport, kind)


def _points(demand: float, sport: str, kind: str) -> float:
    least, most = _range(sport, kind)
    share = math.log(max(demand, 1e-9) / least) / math.log(most / least)
    return round(max(1 + (HARDEST_IN_LIBRARY - 1) * share, LOWEST), 1)


@cache
def _range(sport: str, kind: str) -> tuple[float, float]:
    """Intervals count whole. For an easy kind it is the length that makes the difference."""
    demands = [
        _demand_of(each.fitted(minutes), kind)
        for each in progression(sport, kind)
        for minutes in (
            (each.max_minutes,) if KINDS[kind].hard else (each.min_minutes, each.max_minutes)
        )
    ]
    return min(demands), max(*demands, 2 * min(demands))


def _demand_of(session: Session, kind: str, harder_by: float = 1) -> float:
    if not KINDS[kind].hard:
        return session.load * harder_by**2
    work = [
        step.middle * (1 if step.by_feel else harder_by) * (step.role == "work")
        for step in session.steps
    ]
    efforts = on_power_scale(np.array(work), session.sport)
    return _demand(zip((step.seconds for step in session.steps), efforts, strict=True))


def _demand(pieces: Iterable[tuple[int, float]]) -> float:
    """The most that is used up at any point, where 1 is holding one effort to exhaustion."""
    lasting = passing = most = 0.0
    for seconds, effort in pieces:
        if effort < HARD_INTENSITY:
            passing *= math.exp(-seconds / RECOVERY_S)
            continue
        used = seconds / 60 / math.exp(np.interp(effort, EFFORTS, LOG_MINUTES))
        share = float(np.interp(effort, *LASTING))
        lasting, passing = lasting + share * used, passing + (1 - share) * used
        most = max(most, lasting + passing)
    return most
