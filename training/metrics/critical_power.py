"""The two-parameter model of a power curve: P = CP + W′ / t."""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import linear_regression

SHORTEST_S, LONGEST_S = 120, 1200
# Without an effort at each end of that range, the slope is a guess.
SHORT_EFFORT_S, LONG_EFFORT_S = 300, 720
# Easy riding gives a flat curve and a tiny W′. Hard short efforts alone give a huge one.
BELIEVABLE_RESERVE_J = (5_000, 40_000)
WORST_MISS = 0.07


@dataclass(frozen=True)
class CriticalPower:
    watts: float
    reserve_j: float  # W′

    def power_for(self, seconds: float) -> float:
        return self.watts + self.reserve_j / seconds


def fit(best_watts: Mapping[int, float]) -> CriticalPower | None:
    """None unless the bests, by duration in seconds, look like all-out efforts."""
    efforts = {span: w for span, w in best_watts.items() if SHORTEST_S <= span <= LONGEST_S}
    if not efforts or min(efforts) > SHORT_EFFORT_S or max(efforts) < LONG_EFFORT_S:
        return None
    line = linear_regression([1 / span for span in efforts], list(efforts.values()))
    model = CriticalPower(line.intercept, line.slope)
    least, most = BELIEVABLE_RESERVE_J
    close = all(abs(model.power_for(span) - w) <= WORST_MISS * w for span, w in efforts.items())
    return model if close and model.watts > 0 and least <= model.reserve_j <= most else None
