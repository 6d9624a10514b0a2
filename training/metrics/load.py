"""The load of one activity, from the best evidence that it offers."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from training.metrics.heart_rate import Heart, assumed_heart, heart_rate_each_second
from training.metrics.power import drift, normalized_power, power_each_second
from training.metrics.streams import Streams
from training.metrics.timeline import Seconds, each_second, long_dropouts, recorded_seconds

# A sensor that covers less of the activity than this cannot speak for it.
LEAST_COVERAGE = 0.25
LONG_DROPOUT_S = 60
# Outside these multiples of threshold speed, the distance is wrong or it was not a run.
BELIEVABLE_PACE = (0.25, 1.6)

RPE_INTENSITIES = (0.45, 0.55, 0.62, 0.70, 0.76, 0.82, 0.88, 0.94, 1.00, 1.05)
# Normalised power over average power, on an ordinary ride.
TYPICAL_VARIABILITY = 1.1
TYPICAL_INTENSITY = 0.60
TYPICAL_INTENSITIES = {
    "cycling": 0.68,
    "running": 0.78,
    "swimming": 0.72,
    "rowing": 0.70,
    "skiing": 0.70,
    "strength": 0.62,
    "hiking": 0.50,
    "walking": 0.40,
    "golf": 0.35,
    "mobility": 0.35,
    "pilates": 0.35,
    "yoga": 0.35,
}


@dataclass(frozen=True)
class Thresholds:
    ftp: float | None = None
    lthr: float | None = None
    # Typical values that suit `lthr` are assumed for these two when they are None.
    resting_hr: float | None = None
    max_hr: float | None = None
    pace: float | None = None  # running threshold pace, in seconds per km
    female: bool = False  # chooses the TRIMP exponent


@dataclass(frozen=True)
class Averages:
    """What a list says of an activity whose samples it does not have."""

    power: float | None = None
    normalized_power: float | None = None
    heart_rate: float | None = None


@dataclass(frozen=True)
class Score:
    load: float | None
    source: str | None  # power, heart_rate, pace, rpe, reported or estimated
    method: str  # one sentence for the athlete
    normalized_power: float | None = None  # cycling only
    efficiency: float | None = None  # W per bpm, on long and steady rides
    decoupling: float | None = None  # percent, on the same rides


class _Load(NamedTuple):
    value: float | None
    source: str | None
    method: str


@dataclass(frozen=True)
class _Evidence:
    sport: str
    seconds: float
    speed: float | None
    watts: Seconds | None
    bpm: Seconds | None
    normalized_power: float | None

    def is_covered_by(self, seconds: int) -> bool:
        return seconds >= LEAST_COVERAGE * self.seconds


def score(
    *,
    sport: str,
    thresholds: Thresholds,
    streams: Streams | None = None,
    moving_s: int | None = None,
    distance_m: float | None = None,
    reported_load: float | None = None,
    rpe: float | None = None,
    averages: Averages | None = None,
) -> Score:
    evidence, averages = _evidence(sport, streams, moving_s, distance_m), averages or Averages()
    load = (
        # A list's own load was worked out from samples that we do not have.
        (None if streams else _as_reported(reported_load))
        or _from_power(evidence, thresholds)
        or _from_pace(evidence, thresholds)
        or _from_heart_rate(evidence, thresholds)
        or _as_reported(reported_load)
        or _from_listed_power(evidence, thresholds, averages)
        or _from_rpe(evidence, rpe)
        or _from_listed_heart_rate(evidence, thresholds, averages)
        or _estimated(evidence, thresholds)
    )
    steady = None
    if evidence.watts is not None and evidence.bpm is not None and evidence.normalized_power:
        steady = drift(evidence.watts, evidence.bpm, evidence.normalized_power)
    return Score(
        load=load.value,
        source=load.source,
        method=f"{load.method}{_missing_threshold(evidence, thresholds, load.source)}.",
        normalized_power=evidence.normalized_power
        or (_positive(averages.normalized_power) if sport == "cycling" else None),
        efficiency=steady.efficiency if steady else None,
        decoupling=steady.decoupling if steady else None,
    )


def _evidence(
    sport: str, streams: Streams | None, moving_s: int | None, distance_m: float | None
) -> _Evidence:
    seconds = _positive(moving_s) or (recorded_seconds(streams.time) if streams else 0)
    # Running power is on another scale, so it must never meet a cycling FTP.
    watts = power_each_second(streams) if streams and sport == "cycling" else None
    return _Evidence(
        sport=sport,
        seconds=seconds,
        speed=_mean_speed(streams, seconds, distance_m) if sport == "running" else None,
        watts=watts,
        bpm=heart_rate_each_second(streams) if streams else None,
        normalized_power=None if watts is None else normalized_power(watts),
    )


def _mean_speed(streams: Streams | None, seconds: float, distance_m: float | None) -> float | None:
    if seconds and (metres := _positive(distance_m)):
        return metres / seconds
    if streams is None or streams.speed is None:
        return None
    speeds = each_second(streams.time, streams.speed)
    return _positive(float(np.nanmean(speeds))) if _count(speeds) else None


def _from_power(evidence: _Evidence, thresholds: Thresholds) -> _Load | None:
    ftp, watts, normalized = _positive(thresholds.ftp), evidence.watts, evidence.normalized_power
    if not ftp or watts is None or not normalized:
        return None
    load = _load(_count(watts), normalized / ftp)
    method = f"Normalised power of {normalized:.0f} W against an FTP of {ftp:.0f} W"
    dropouts = long_dropouts(watts, LONG_DROPOUT_S)
    rescued = 0
    if evidence.bpm is not None and _positive(thresholds.lthr):
        rescued = _count(evidence.bpm[dropouts])
        load += _heart(thresholds).load(evidence.bpm[dropouts])
    if not evidence.is_covered_by(_count(watts) + rescued):
        return None
    if rescued:
        method += f", with {_minutes(rescued)} without power scored from heart rate"
    if (lost := int(dropouts.sum()) - rescued) >= LONG_DROPOUT_S:
        method += f", leaving out {_minutes(lost)} without power"
    return _Load(load, "power", method)


def _from_pace(evidence: _Evidence, thresholds: Thresholds) -> _Load | None:
    pace = _positive(thresholds.pace)
    if not pace or not evidence.speed:
        return None
    intensity = evidence.speed * pace / 1000
    if not BELIEVABLE_PACE[0] <= intensity <= BELIEVABLE_PACE[1]:
        return None
    method = f"Average pace at {intensity:.0%} of threshold speed"
    return _Load(_load(evidence.seconds, intensity), "pace", method)


def _from_heart_rate(evidence: _Evidence, thresholds: Thresholds) -> _Load | None:
    if not _positive(thresholds.lthr):
        return None
    heart = _heart(thresholds)
    method = f"Heart rate against a threshold of {heart.threshold:.0f} bpm"
    return _heart_load(evidence, heart, "heart_rate", method)


def _heart_load(evidence: _Evidence, heart: Heart, source: str, method: str) -> _Load | None:
    bpm = evidence.bpm
    if bpm is None or not evidence.is_covered_by(measured := _count(bpm)):
        return None
    load = heart.load(bpm)
    if (lost := min(len(bpm), evidence.seconds) - measured) >= LONG_DROPOUT_S:
        load *= (measured + lost) / measured
        method += f", with {_minutes(lost)} without a reading counted like the rest"
    return _Load(load, source, method)


def _as_reported(reported_load: float | None) -> _Load | None:
    if reported_load is None or not 0 <= reported_load < math.inf:
        return None
    return _Load(float(reported_load), "reported", "As reported by a device, a file or you")


def _from_listed_power(
    evidence: _Evidence, thresholds: Thresholds, listed: Averages
) -> _Load | None:
    ftp, normalized = _positive(thresholds.ftp), _positive(listed.normalized_power)
    watts = normalized or _positive(listed.power)
    if evidence.sport != "cycling" or not (ftp and watts and evidence.seconds):
        return None
    intensity = watts * (1 if normalized else TYPICAL_VARIABILITY) / ftp
    which = "normalised" if normalized else "average"
    method = f"Estimated from a listed {which} power of {watts:.0f} W and an FTP of {ftp:.0f} W"
    return _Load(_load(evidence.seconds, intensity), "estimated", method)


def _from_listed_heart_rate(
    evidence: _Evidence, thresholds: Thresholds, listed: Averages
) -> _Load | None:
    if evidence.bpm is not None or not (_positive(listed.heart_rate) and evidence.seconds):
        return None
    heart = _heart(thresholds)
    method = (
        f"Estimated from an average heart rate of {listed.heart_rate:.0f} bpm and a "
        f"{'' if thresholds.lthr else 'typical '}threshold of {heart.threshold:.0f} bpm"
    )
    return _Load(heart.load(np.array([listed.heart_rate])) * evidence.seconds, "estimated", method)


def _from_rpe(evidence: _Evidence, rpe: float | None) -> _Load | None:
    if rpe is None or not 1 <= rpe <= 10 or not evidence.seconds:
        return None
    intensity = float(np.interp(rpe, range(1, 11), RPE_INTENSITIES))
    method = f"Estimated from an effort of {rpe:g} out of 10 for {_minutes(evidence.seconds)}"
    return _Load(_load(evidence.seconds, intensity), "rpe", method)


def _estimated(evidence: _Evidence, thresholds: Thresholds) -> _Load:
    if not evidence.seconds:
        return _Load(None, None, "There is no duration to work out a load from")
    heart = _heart(thresholds)
    method = f"Estimated from heart rate and a typical threshold of {heart.threshold:.0f} bpm"
    intensity = TYPICAL_INTENSITIES.get(evidence.sport, TYPICAL_INTENSITY)
    return _heart_load(evidence, heart, "estimated", method) or _Load(
        _load(evidence.seconds, intensity),
        "estimated",
        f"Estimated from {_minutes(evidence.seconds)} at a typical intensity for the sport",
    )


def _missing_threshold(evidence: _Evidence, thresholds: Thresholds, source: str | None) -> str:
    """A clause that names the setting which would have given a better figure."""
    if evidence.normalized_power and not _positive(thresholds.ftp):
        return "; no FTP is set"
    if (
        evidence.speed
        and not _positive(thresholds.pace)
        and source not in ("heart_rate", "reported")
    ):
        return "; no threshold pace is set"
    if evidence.bpm is None or _positive(thresholds.lthr) or source == "pace":
        return ""
    if source == "power" and evidence.watts is not None:
        unscored = long_dropouts(evidence.watts, LONG_DROPOUT_S)
        if not _count(evidence.bpm[unscored]):
            return ""
    return "; no threshold heart rate is set"


def _heart(thresholds: Thresholds) -> Heart:
    return assumed_heart(
        resting=_positive(thresholds.resting_hr),
        threshold=_positive(thresholds.lthr),
        maximum=_positive(thresholds.max_hr),
        female=thresholds.female,
    )


def _load(seconds: float, intensity: float) -> float:
    return 100 * seconds / 3600 * intensity**2


def _count(values: Seconds) -> int:
    return int(np.count_nonzero(~np.isnan(values)))


def _positive(number: float | None) -> float | None:
    return number if number is not None and 0 < number < math.inf else None


def _minutes(seconds: float) -> str:
    return f"{max(round(seconds / 60), 1)} min"
