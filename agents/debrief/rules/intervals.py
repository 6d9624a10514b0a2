"""Finding a workout's intervals in what was done, wherever the road let the athlete fit them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from training.library import Step
from training.library.effort import Trace
from training.metrics.efforts import SHORTEST_RUN_S
from training.metrics.workouts import Prescription
from training.pairing.intervals import is_work
from training.sports import get_sport

# How far under the bottom of its range an interval still counts. Meters differ by about this.
TOLERANCE = 0.03
# The targets of sprints and hills are only a guide.
TOLERANCE_BY_FEEL = 0.15


@dataclass(frozen=True)
class Interval:
    # Percent of threshold. None where the activity had no room for it.
    held: float | None
    hit: bool


def work_steps(planned: Prescription) -> list[Step]:
    if not (planned.is_hard and (session := planned.session)):
        return []
    shortest = SHORTEST_RUN_S if get_sport(session.sport).effort == "pace" else 0
    return [s for s in session.steps if is_work(s, session.sport) and s.seconds >= shortest]


def find(steps: Sequence[Step], trace: Trace) -> list[Interval]:
    """The best reading: one stretch for each step, in order, and no two overlapping."""
    total = np.concatenate(([0], np.cumsum(trace.percent)))
    # By second: the best score of the steps so far, within the activity up to then.
    best, endings = np.zeros(len(total)), []
    for step in steps:
        ending_here = np.full(len(total), -1.0)
        if step.seconds < len(total):
            means = (total[step.seconds :] - total[: -step.seconds]) / step.seconds
            ending_here[step.seconds :] = best[: -step.seconds] + _worth(means, step)
        endings.append((best, ending_here))
        best = np.maximum(best, np.maximum.accumulate(ending_here))

    found, until = [], len(total) - 1
    for step, (without, ending_here) in zip(steps[::-1], endings[::-1], strict=True):
        end = int(ending_here[: until + 1].argmax())
        if ending_here[end] <= without[until]:
            found.append(Interval(None, False))
            continue
        until = end - step.seconds
        held = float(total[end] - total[until]) / step.seconds
        found.append(Interval(held, held >= _least(step)))
    return found[::-1]


def _least(step: Step) -> float:
    return 100 * step.low * (1 - (TOLERANCE_BY_FEEL if step.by_feel else TOLERANCE))


def _worth(means: NDArray[np.float64], step: Step) -> NDArray[np.float64]:
    """A hit outweighs any near miss. Between hits, the harder stretch is the interval."""
    share = means / (100 * step.middle)
    worth: NDArray[np.float64] = (means >= _least(step)) + np.minimum(share, 1) ** 4 + share / 100
    return worth
