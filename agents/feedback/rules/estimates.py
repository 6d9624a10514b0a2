"""A mean over athletes, with its uncertainty."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean, stdev

# With fewer people than this, an average says too much about each of them.
SMALLEST_GROUP = 5


@dataclass(frozen=True)
class Estimate:
    athletes: int
    mean: float
    # Its 95% confidence interval.
    low: float
    high: float


def estimate(percents: Sequence[float]) -> Estimate | None:
    """From one figure for each athlete, since one person's days are not independent."""
    count = len(percents)
    if count < SMALLEST_GROUP:
        return None
    mean, margin = fmean(percents), _student_t(count - 1) * stdev(percents) / count**0.5
    return Estimate(count, mean, max(0, mean - margin), min(100, mean + margin))


def _student_t(freedom: int) -> float:
    """The Cornish-Fisher expansion, which is within 0.01 from four degrees of freedom."""
    z = NormalDist().inv_cdf(0.975)
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))
