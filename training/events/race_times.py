"""From one running result to the time over another distance. docs/science.md has the reasoning.

It is Riegel's power law with two exponents, one up to the half marathon and one beyond, each of
which depends on weekly distance and speed. `benchmarks/race_times.py` fits `FITTED` to the runners
of Vickers and Vertosick (BMC Sports Science, Medicine and Rehabilitation 8, 26, 2016).
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from training.metrics.races import EVENTS, HALF_MARATHON, MARATHON, Result

RIEGEL = 1.06
# Nobody holds their pace as the distance doubles, however much they run.
LEAST_EXPONENT = 1.03
# Course and weather move even the steadiest runner's time by this share.
LEAST_ERROR = 0.015
# The runners that it was fitted to lie between these. Beyond them it does not extrapolate.
WEEKLY_KM = (10, 160)
SPEEDS = (2.2, 5.5)
TYPICAL_WEEKLY_KM, TYPICAL_SPEED = 50, 3.5
# What the range gains, as a share of the time, for each e-fold below 5 km or past the marathon.
UNTESTED_DISTANCE = 0.08


@dataclass(frozen=True)
class Model:
    # Each exponent's factors for the `traits` of a runner.
    short: tuple[float, ...]
    long: tuple[float, ...]
    # The mean error of a log time, as factors for `error_terms`.
    error: tuple[float, ...]
    # In mean errors, how far the 10th and 90th percentiles lie from the prediction.
    below: float
    above: float


FITTED = Model(
    short=(1.0727, -0.0425, 0.1065),
    long=(1.1615, -0.0995, 0.0672),
    error=(0.0392, 0.0105, -0.0725),
    below=1.496,
    above=1.576,
)


class Prediction(NamedTuple):
    seconds: int
    # The range is meant to hold 80% of results.
    low: int
    high: int


def predict(
    result: Result, weekly_km: float, km: float, doubt: float = 0, model: Model = FITTED
) -> Prediction:
    """`doubt` widens the range, as a share of the time, for evidence short of a recent race."""
    runner = traits(result, weekly_km)
    exponents = (max(LEAST_EXPONENT, _dot(each, runner)) for each in (model.short, model.long))
    seconds = result.seconds * math.exp(_dot([*exponents], stretches(result.km, km)))

    error = max(LEAST_ERROR, _dot(model.error, error_terms(result, km)))
    doubt += UNTESTED_DISTANCE * abs(_untested(km) - _untested(result.km))
    below, above = (math.hypot(side * error, doubt) for side in (model.below, model.above))
    return Prediction(*(round(seconds * math.exp(step)) for step in (0, -below, above)))


def traits(result: Result, weekly_km: float) -> tuple[float, float, float]:
    """A constant, then volume and speed, which are 0 for a typical runner."""
    volume = math.log(_within(weekly_km, *WEEKLY_KM) / TYPICAL_WEEKLY_KM)
    return 1, volume, _speed(result)


def stretches(from_km: float, to_km: float) -> tuple[float, float]:
    """The log of the distances' ratio, split at the half marathon."""
    short = math.log(min(to_km, HALF_MARATHON) / min(from_km, HALF_MARATHON))
    return short, math.log(to_km / from_km) - short


def error_terms(result: Result, km: float) -> tuple[float, float, float]:
    return 1, abs(math.log(km / result.km)), _speed(result)


def _speed(result: Result) -> float:
    """Over 10 km, so that results at any distance compare."""
    speed = 10_000 / (result.seconds * (10 / result.km) ** RIEGEL)
    return math.log(_within(speed, *SPEEDS) / TYPICAL_SPEED)


def _untested(km: float) -> float:
    return math.log(km / _within(km, EVENTS["5k"], MARATHON))


def _within(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


def _dot(factors: Sequence[float], terms: Sequence[float]) -> float:
    return sum(factor * term for factor, term in zip(factors, terms, strict=True))
