"""Whether a session has a workout's intervals in it. The debrief then marks each one."""

from enum import IntEnum
from functools import lru_cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from training import library
from training.library.effort import PROFILE_S, Profile, on_power_scale
from training.library.steps import Session, Step
from training.metrics.workouts import Prescription

EASIEST_ZONE, ANAEROBIC_ZONE = 3, 6
# Above this, ten-second means and a pulse no longer follow the effort.
HIGHEST = {"power": 1.15, "pace": 1.15, "heart_rate": 1.0}
# Less work than this leaves no mark on a pulse or a pace.
LEAST_TELLING_S = 360
# For a workout with no steps: by its zone, an effort and the seconds to spend above it.
ZONE_WORK = {3: (0.74, 900), 4: (0.82, 720), 5: (0.95, 360), 6: (1.05, 90), 7: (1.05, 20)}

Effort = NDArray[np.float64]


class Work(IntEnum):
    ABSENT = 0
    # Something of their shape, far below their target.
    FAINT = 1
    ATTEMPTED = 2
    AS_WRITTEN = 3


def work_in(profile: Profile | None, planned: Prescription) -> Work | None:
    """None if the samples cannot tell."""
    if profile is None or planned.other_sport:
        return None
    if session := planned.session:
        return _by_steps(profile, session)
    return _by_zone(profile, planned)


def is_work(step: Step, sport: str) -> bool:
    return step.role == "work" and library.zone(step, sport) >= EASIEST_ZONE


def _by_zone(profile: Profile, planned: Prescription) -> Work | None:
    floor, seconds = ZONE_WORK[planned.zone]
    if profile.sensor == "heart_rate":
        if seconds < LEAST_TELLING_S:
            return None
        floor = min(floor, 0.9)
    # Over a minute, so that surges out of corners do not add up to intervals.
    window = 1 if seconds < LEAST_TELLING_S else 60 // PROFILE_S
    share = PROFILE_S * np.count_nonzero(_means(profile.effort, window) >= floor) / seconds
    if share < 1:
        return Work.FAINT if share >= 0.5 else Work.ABSENT
    # A steady ride can sit in the zone too, so the totals have to agree.
    return None if profile.sensor == "heart_rate" or window == 1 else Work.ATTEMPTED


@lru_cache(maxsize=512)
def _by_steps(profile: Profile, session: Session) -> Work | None:
    is_pulse = profile.sensor == "heart_rate"
    blocks, easy = _blocks(session, is_pulse)
    total = sum(seconds for seconds, _ in blocks)
    # Uphill, a hard effort is a slow one.
    by_feel = profile.sensor == "pace" and any(
        step.by_feel and is_work(step, session.sport) for step in session.steps
    )
    # A pulse cannot follow efforts that are this short and this hard.
    are_bursts = is_pulse and all(
        step.seconds < 60 and library.zone(step, session.sport) >= ANAEROBIC_ZONE
        for step in session.steps
        if is_work(step, session.sport)
    )
    if (
        not blocks
        or by_feel
        or are_bursts
        or (total < LEAST_TELLING_S and profile.sensor != "power")
    ):
        return None

    effort, free = profile.effort, np.ones(len(profile.percent), bool)
    held = np.array([_take_best(effort, free, _window(s, is_pulse)) for s, _ in blocks])
    weights = np.array([seconds / total for seconds, _ in blocks])
    targets = np.array([target for _, target in blocks])
    reachable = targets.clip(max=HIGHEST[profile.sensor])
    between = float(np.median(effort[free])) if free.any() else 0.0
    level = held / reachable
    # How far they stand out from the rest of the session, as a share of how far they should.
    contrast = (held - between) / (reachable - easy).clip(min=0.1)

    def most(holds: NDArray[np.bool_], share: float) -> bool:
        return bool(weights[holds].sum() >= share - 1e-6)

    floor, sharp = (0.9, 0.3) if is_pulse else (0.82, 0.5)
    on_target = (level >= 0.93) & (held <= 1.12 * targets) & (contrast >= sharp)
    # A pulse stays up after an interval, and a window is a little shorter than its interval.
    beside = PROFILE_S * np.count_nonzero(effort[free] >= 0.93 * reachable.min())
    allowed = total * (1.0 if is_pulse else 0.3) + 2 * PROFILE_S * len(blocks)
    if most(on_target, 0.75) and beside <= allowed:
        return Work.AS_WRITTEN
    if most((level >= floor) & ((contrast >= sharp) | (level >= 0.97)), 1 / 3):
        return Work.ATTEMPTED
    return Work.FAINT if most((level >= 0.65) & (contrast >= 0.5), 0.5) else Work.ABSENT


def _blocks(session: Session, is_pulse: bool) -> tuple[list[tuple[int, float]], float]:
    """Each unbroken piece of work as seconds and effort, longest first, and the effort between."""

    def is_in_block(step: Step) -> bool:
        # A pulse has no time to fall in a short recovery.
        is_short = step.role == "recovery" and step.seconds < 60
        return is_work(step, session.sport) or (is_pulse and is_short)

    blocks, easy = [], []
    for works, run in groupby(session.steps, is_in_block):
        steps = list(run)
        efforts = on_power_scale(np.array([step.middle for step in steps]), session.sport)
        seconds = [step.seconds for step in steps]
        if works:
            blocks.append((sum(seconds), float(np.average(efforts, weights=seconds))))
        else:
            easy.append(np.repeat(efforts, seconds))
    return sorted(blocks, reverse=True), float(np.median(np.concatenate(easy))) if easy else 0.5


def _window(seconds: int, is_pulse: bool) -> int:
    """Shorter than the interval: its ends fall between samples, and a pulse is slow to rise."""
    return max(60, 2 * seconds // 3) // PROFILE_S if is_pulse else max(1, seconds // PROFILE_S - 1)


def _take_best(effort: Effort, free: NDArray[np.bool_], window: int) -> float:
    """The hardest stretch that is still free, which then no longer is. 0 if there is no room."""
    means = np.where(_means(~free, window) > 0, 0, _means(effort, window))
    if not means.any():
        return 0.0
    start = int(means.argmax())
    free[start : start + window] = False
    return float(means[start])


def _means(values: Effort | NDArray[np.bool_], window: int) -> Effort:
    total = np.concatenate(([0.0], np.cumsum(values)))
    means: Effort = (total[window:] - total[:-window]) / window
    return means
