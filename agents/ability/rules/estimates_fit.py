"""Critical power or speed: the line, value = critical + reserve / seconds, over hard efforts."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import linear_regression
from typing import NamedTuple

from agents.ability.rules.estimates_efforts import Effort

# The model holds between these. A shorter or longer effort can only bear it out.
SHORTEST_S, LONGEST_S, LONG_S = 120, 1900, 420
FEWEST_EFFORTS = 3


class Limits(NamedTuple):
    """Speed spans a narrower range than power, so each has its own."""

    # An effort is over once the work falls to this share of it.
    eased: float
    # The critical value is at least this many times the athlete's usual cruising.
    over_cruising: float
    # The reserve, as seconds at the critical value. Easy training gives a flatter curve.
    reserve_s: tuple[float, float]
    # An effort this near the line is on it. One that is further under it still counts as hard.
    close: float
    hard: float
    # Efforts that give less than this share of the threshold in force were not all-out.
    of_threshold: float


POWER = Limits(0.80, 1.30, (32, 180), 0.03, 0.10, 0.80)
SPEED = Limits(0.89, 1.13, (18, 120), 0.02, 0.06, 0.86)


class Fit(NamedTuple):
    critical: float
    reserve: float
    efforts: tuple[Effort, ...] = ()

    def at(self, seconds: float) -> float:
        return self.critical + self.reserve / seconds

    def miss(self, seconds: int, value: float) -> float:
        return value / self.at(seconds) - 1


def fit(efforts: Sequence[Effort], bests: Mapping[int, float], limits: Limits) -> Fit | None:
    """`bests` are from all training. Efforts that it has beaten were not the athlete's limit."""
    usable = [each for each in efforts if SHORTEST_S <= each.seconds <= LONGEST_S]
    front = [
        each
        for each in usable
        if not any(o.seconds >= each.seconds and o.value > each.value for o in usable)
    ]
    floor = [each for each in bests.items() if SHORTEST_S <= each[0] <= LONGEST_S]
    fits = []
    for short, long in combinations(sorted(front, key=lambda each: each.seconds), 2):
        if long.seconds < max(LONG_S, 1.9 * short.seconds):
            continue
        line = _through([short, long])
        if any(line.miss(*best) > limits.close for best in floor):
            continue
        close = [e for e in usable if abs(line.miss(e.seconds, e.value)) <= limits.close]
        hard = [e for e in efforts if abs(line.miss(e.seconds, e.value)) <= limits.hard]
        line, (least, most) = _through(close), limits.reserve_s
        if len(hard) >= FEWEST_EFFORTS and least <= line.reserve / line.critical <= most:
            hard.sort(key=lambda each: (each not in close, -line.miss(each.seconds, each.value)))
            behind = tuple(sorted(hard[: max(len(close), FEWEST_EFFORTS)]))
            fits.append((len(close), line._replace(efforts=behind)))
    return max(fits)[1] if fits else None


def _through(efforts: Sequence[Effort]) -> Fit:
    line = linear_regression([1 / e.seconds for e in efforts], [e.value for e in efforts])
    return Fit(line.intercept, line.slope)
