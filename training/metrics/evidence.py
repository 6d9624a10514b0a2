"""What an activity offers to work out its load from."""

import math
from dataclasses import dataclass

import numpy as np

from training.metrics.heart_rate import heart_rate_each_second
from training.metrics.pace import Pace, pace_of
from training.metrics.power import normalized_power, power_each_second
from training.metrics.streams import Streams
from training.metrics.timeline import Seconds, recorded_seconds
from training.sports import Sport

# A sensor that covers less of the activity than this cannot speak for it.
LEAST_COVERAGE = 0.25


@dataclass(frozen=True)
class Averages:
    """What a list says of an activity whose samples it does not have."""

    power: float | None = None
    normalized_power: float | None = None
    heart_rate: float | None = None


@dataclass(frozen=True)
class Evidence:
    sport: Sport
    seconds: float
    metres: float | None
    pace: Pace | None
    watts: Seconds | None
    bpm: Seconds | None
    normalized_power: float | None
    streams: Streams | None

    def is_covered_by(self, seconds: int) -> bool:
        return seconds >= LEAST_COVERAGE * self.seconds


def evidence_of(
    sport: Sport, streams: Streams | None, moving_s: int | None, distance_m: float | None
) -> Evidence:
    seconds = positive(moving_s) or (recorded_seconds(streams.time) if streams else 0)
    # Running power is on another scale, so it must never meet a cycling FTP.
    watts = power_each_second(streams) if streams and sport.effort == "power" else None
    return Evidence(
        sport=sport,
        seconds=seconds,
        metres=positive(distance_m),
        pace=pace_of(streams, seconds, positive(distance_m)) if sport.effort == "pace" else None,
        watts=watts,
        bpm=heart_rate_each_second(streams) if streams else None,
        normalized_power=None if watts is None else normalized_power(watts),
        streams=streams,
    )


def seconds_measured(values: Seconds) -> int:
    return int(np.count_nonzero(~np.isnan(values)))


def positive(number: float | None) -> float | None:
    return number if number is not None and 0 < number < math.inf else None
