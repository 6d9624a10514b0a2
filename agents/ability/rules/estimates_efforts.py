"""The separate efforts in one activity, read from the shape of its curve."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from training.metrics.efforts import DURATIONS

SHORTEST_S, LONGEST_S = 60, 3600
# Work that comes back to this share of an effort, within so many of its lengths, repeats it.
REPEAT, REPEATS_WITHIN = 0.94, 4
# Repeats with rests so short that they cost less than this share are one effort.
SHORT_RESTS = 0.05
# Two bends that are nearer in length than this belong to one effort.
APART = 1.35


@dataclass(frozen=True)
class Performance:
    """What one activity says of ability."""

    activity_id: int
    date: dt.date
    # By duration in seconds: watts or metres a second, and beats a minute.
    bests: dict[int, float] = field(default_factory=dict)
    pulse: dict[int, float] = field(default_factory=dict)
    moving_s: int | None = None
    # Over the whole of a run or a swim, in metres a second.
    speed: float | None = None
    is_race: bool = False
    # The length of the all-out effort that the plan asked for, if it was a test.
    test_s: int | None = None


class Effort(NamedTuple):
    activity_id: int
    date: dt.date
    seconds: int
    value: float


def efforts_in(done: Performance, eased: float) -> list[Effort]:
    """Shortest first. An effort ends where the next stretch adds under `eased` of its level.

    So the parts of one long effort are not efforts. Nor is an interval that was repeated, since
    nobody repeats the most that they can do.
    """
    points = [(s, done.bests[s]) for s in DURATIONS if s >= SHORTEST_S * 3 / 4 and s in done.bests]
    if not points:
        if done.is_race and done.moving_s and done.speed:
            return [Effort(done.activity_id, done.date, done.moving_s, done.speed)]
        return []
    added = [(b * wb - a * wa) / (b - a) for (a, wa), (b, wb) in pairwise(points)]
    found: list[Effort] = []
    interval = 0.0
    for n, (seconds, value) in enumerate(points[1:], 1):
        after = added[n:]
        if seconds > LONGEST_S or added[n - 1] < eased * value:
            continue
        if after and after[0] >= eased * value:
            continue
        soon = sum(later <= REPEATS_WITHIN * seconds for later, _ in points[n + 1 :])
        if any(each >= REPEAT * value for each in after[:soon]):
            # Surges of a minute or so come and go in any ride.
            interval = interval or (value if seconds >= 2 * SHORTEST_S else 0)
        elif value >= (1 - SHORT_RESTS) * interval:
            # It ended somewhere between the durations on either side.
            last = points[n + 1][0] if after else LONGEST_S + 1
            near = [each for each in done.bests.items() if points[n - 1][0] <= each[0] < last]
            whole = max(near, key=lambda each: each[0] * (each[1] - eased * value))
            if not found or whole[0] >= APART * found[-1].seconds:
                found.append(Effort(done.activity_id, done.date, *whole))
    return found


def hardest(done: Sequence[Performance], today: dt.date) -> set[int]:
    """The ids of the few activities of each quarter whose samples are worth reading again."""
    found: set[int] = set()
    for quarter in {(today - each.date).days // 90 for each in done}:
        own = [each for each in done if each.bests and (today - each.date).days // 90 == quarter]
        usual = median([max(each.bests.items())[1] for each in own] or [0])
        for seconds in (180, 420, 900):
            best = sorted((each.bests.get(seconds, 0), each.activity_id) for each in own)[-3:]
            found |= {pk for value, pk in best if value > max(0.85 * best[-1][0], 1.1 * usual)}
    return found


def cruising(done: Performance, efforts: list[Effort]) -> float | None:
    """The activity's average outside its main effort."""
    if not done.bests or done.is_race:
        return None
    seconds, value = max(done.bests.items())
    parts = [each for each in efforts if each.seconds <= 0.6 * seconds]
    rest = ((seconds * value - e.seconds * e.value) / (seconds - e.seconds) for e in parts)
    return min(rest, default=value)
