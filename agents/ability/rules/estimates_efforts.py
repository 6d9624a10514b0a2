"""The separate efforts in one activity, read from the shape of its curve."""

import datetime as dt
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

SHORTEST_S, LONGEST_S = 60, 3600
# Work that comes back to this share of an effort, within so many of its lengths, repeats it.
REPEAT, REPEATS_WITHIN = 0.94, 4
# A dropout looks like a rest between two repeats, but costs the whole effort less than this.
DROPOUT = 0.05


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
    points = sorted(each for each in done.bests.items() if each[0] >= SHORTEST_S * 3 / 4)
    if not points:
        whole = done.is_race and done.moving_s and done.speed
        return [Effort(done.activity_id, done.date, done.moving_s or 0, whole)] if whole else []
    added = [(b * wb - a * wa) / (b - a) for (a, wa), (b, wb) in pairwise(points)]
    found, interval = [], 0.0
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
        elif value >= (1 - DROPOUT) * interval:
            if not after:
                seconds = max(seconds, min(done.moving_s or 0, seconds * 4 // 3))
            elif after[1:] and after[1] < after[0]:
                # It ended between two durations of the curve.
                share = (after[0] - after[1]) / (value - after[1])
                seconds += round(share * (points[n + 1][0] - seconds))
            found.append(Effort(done.activity_id, done.date, seconds, value))
    return found


def cruising(done: Performance, efforts: list[Effort]) -> float | None:
    """The activity's average outside its longest effort."""
    if not done.bests or done.is_race:
        return None
    seconds, value = max(done.bests.items())
    if not efforts or (longest := efforts[-1]).seconds > 0.8 * seconds:
        return value
    return (seconds * value - longest.seconds * longest.value) / (seconds - longest.seconds)
