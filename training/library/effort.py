"""An activity's effort each second, on one scale whatever sensor measured it."""

import base64
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Literal, TypeVar

import numpy as np

from training.metrics.heart_rate import heart_rate_each_second
from training.metrics.pace import graded_speed
from training.metrics.power import power_each_second
from training.metrics.streams import Streams
from training.metrics.thresholds import Thresholds
from training.metrics.timeline import Seconds
from training.sports import POWER_ZONE_TOPS, get_sport

Sensor = Literal["power", "pace", "heart_rate"]
Effort = TypeVar("Effort", float, Seconds)

# A sensor that missed more than this share of the activity would make a finished one look cut.
MOST_MISSING = 0.2
PROFILE_S = 10


@dataclass(frozen=True)
class Trace:
    sensor: Sensor
    # Percent of threshold: of power, of graded speed, or of the one that a heart rate implies.
    percent: tuple[int, ...]

    @classmethod
    def joined(cls, parts: Sequence["Trace | None"]) -> "Trace | None":
        """None unless one sensor measured them all."""
        known = [part for part in parts if part]
        if len(known) < len(parts) or len({part.sensor for part in known}) != 1:
            return None
        return cls(known[0].sensor, tuple(chain(*(part.percent for part in known))))


@dataclass(frozen=True)
class Profile:
    """A trace in ten-second means, small enough to keep beside an activity and pair it by."""

    sensor: Sensor
    # On the power scale, a byte each.
    percent: bytes

    @classmethod
    def of(cls, sensor: Sensor, effort: Seconds, sport: str) -> "Profile":
        means = effort[: len(effort) // PROFILE_S * PROFILE_S].reshape(-1, PROFILE_S).mean(axis=1)
        percent = (100 * on_power_scale(means, sport)).round().clip(0, 255)
        return cls(sensor, percent.astype(np.uint8).tobytes())

    @classmethod
    def joined(cls, parts: Sequence["Profile | None"]) -> "Profile | None":
        known = [part for part in parts if part]
        if len(known) < len(parts) or len({part.sensor for part in known}) != 1:
            return None
        return cls(known[0].sensor, b"".join(part.percent for part in known))

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Profile":
        return cls(stored["sensor"], base64.b64decode(stored["percent"]))

    def as_json(self) -> dict[str, Any]:
        return {"sensor": self.sensor, "percent": base64.b64encode(self.percent).decode()}

    @property
    def effort(self) -> Seconds:
        return np.frombuffer(self.percent, np.uint8) / 100


def trace_of(streams: Streams, sport: str, thresholds: Thresholds) -> Trace | None:
    if not (measured := effort_of(streams, sport, thresholds)):
        return None
    sensor, effort = measured
    return Trace(sensor, tuple((100 * effort).round().astype(int).tolist()))


def effort_of(
    streams: Streams, sport: str, thresholds: Thresholds
) -> tuple[Sensor, Seconds] | None:
    """From the best sensor that covers the activity, as fractions of threshold."""
    for sensor, values in _readings(streams, sport, thresholds):
        if np.nansum(values) and np.isnan(values).mean() <= MOST_MISSING:
            return sensor, np.nan_to_num(values)
    return None


def _readings(
    streams: Streams, sport: str, thresholds: Thresholds
) -> Iterator[tuple[Sensor, Seconds]]:
    effort, heart_response = get_sport(sport).effort, get_sport(sport).heart_response
    if effort == "power" and thresholds.ftp and (watts := power_each_second(streams)) is not None:
        yield "power", watts / thresholds.ftp
    if effort == "pace" and thresholds.pace and (speed := graded_speed(streams)) is not None:
        yield "pace", speed * thresholds.pace / 1000
    if heart_response and thresholds.lthr and (bpm := heart_rate_each_second(streams)) is not None:
        efforts, hearts = heart_response
        yield "heart_rate", np.interp(bpm / thresholds.lthr, hearts, efforts)


def intensity_on_power_scale(intensity: float, sport: str) -> float:
    """Of a whole session. A swim's is from the cube of speed, and so is on that scale already."""
    return intensity if get_sport(sport).under_water else on_power_scale(intensity, sport)


def on_power_scale(fractions: Effort, sport: str) -> Effort:
    """Speed spans a narrower range than power, so a run's zones are stretched onto a ride's."""
    own, power = (0, *get_sport(sport).zone_tops, 3), (0, *POWER_ZONE_TOPS, 3)
    stretched: Effort = np.interp(fractions, own, power)
    return stretched
