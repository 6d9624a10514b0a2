"""An activity's effort each second, on one scale whatever sensor measured it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from training.metrics.efforts import running_speed
from training.metrics.heart_rate import heart_rate_each_second
from training.metrics.power import power_each_second
from training.metrics.streams import Streams
from training.metrics.thresholds import Thresholds
from training.metrics.timeline import Seconds
from training.sports import POWER_ZONE_TOPS, get_sport

Sensor = Literal["power", "pace", "heart_rate"]

# A sensor that missed more than this share of the activity would make a finished one look cut.
MOST_MISSING = 0.2


@dataclass(frozen=True)
class Trace:
    sensor: Sensor
    # Percent of threshold: of power, of speed, or of the one of them that a heart rate implies.
    percent: tuple[int, ...]


def trace_of(streams: Streams, sport: str, thresholds: Thresholds) -> Trace | None:
    measured: dict[Sensor, Seconds] = {}
    effort, heart_response = get_sport(sport).effort, get_sport(sport).heart_response
    if effort == "power" and thresholds.ftp and (watts := power_each_second(streams)) is not None:
        measured["power"] = watts / thresholds.ftp
    if effort == "pace" and thresholds.pace and (speed := running_speed(streams)) is not None:
        measured["pace"] = speed * thresholds.pace / 1000
    bpm = heart_rate_each_second(streams)
    if heart_response and thresholds.lthr and bpm is not None:
        efforts, hearts = heart_response
        measured["heart_rate"] = np.interp(bpm / thresholds.lthr, hearts, efforts)

    for sensor, values in measured.items():
        if np.nansum(values) and np.isnan(values).mean() <= MOST_MISSING:
            return Trace(sensor, tuple((100 * np.nan_to_num(values)).round().astype(int).tolist()))
    return None


def on_power_scale(fractions: Seconds, sport: str) -> Seconds:
    """Speed spans a narrower range than power, so a run's zones are stretched onto a ride's."""
    return np.interp(fractions, (0, *get_sport(sport).zone_tops, 3), (0, *POWER_ZONE_TOPS, 3))
