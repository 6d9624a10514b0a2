"""Each way to work out a load. One that lacks its evidence or its threshold gives None."""

import math
from typing import NamedTuple

import numpy as np

from training.metrics.cleaning.readings import Mask, Readings, median
from training.metrics.cleaning.sensors import DROPOUT_S
from training.metrics.evidence import Averages, Evidence, positive, seconds_measured
from training.metrics.heart_rate import Heart, assumed_heart
from training.metrics.prescribed import Prescribed, intensity_at
from training.metrics.thresholds import Thresholds
from training.metrics.timeline import long_dropouts

LONG_DROPOUT_S = 60
# Outside these multiples of threshold speed, the distance is wrong or it was not a run.
BELIEVABLE_PACE = (0.25, 1.6)

# Normalised power over average power, on an ordinary ride.
TYPICAL_VARIABILITY = 1.1
# Most of a day on the slopes is spent on lifts and in their queues.
SHARE_ON_THE_SLOPES = 0.4


class Load(NamedTuple):
    value: float | None
    source: str | None
    method: str


def from_power(evidence: Evidence, thresholds: Thresholds) -> Load | None:
    ftp, watts, normalized = positive(thresholds.ftp), evidence.watts, evidence.normalized_power
    if not ftp or watts is None or not normalized:
        return None
    intensity = normalized / ftp
    load = _load(seconds_measured(watts), intensity)
    method = f"Normalised power of {normalized:.0f} W against an FTP of {ftp:.0f} W"
    dropouts = long_dropouts(watts, DROPOUT_S)
    rescued = 0
    if evidence.bpm is not None and positive(thresholds.lthr):
        rescued = seconds_measured(evidence.bpm[dropouts])
        load += _heart(thresholds).load(evidence.bpm[dropouts])
        dropouts &= np.isnan(evidence.bpm)
    if not evidence.is_covered_by(seconds_measured(watts) + rescued):
        return None
    if rescued:
        method += f", with {_minutes(rescued)} without power scored from heart rate"
    if (ridden := _seconds_ridden(evidence, dropouts)) >= LONG_DROPOUT_S:
        load += _load(ridden, intensity)
        method += f", with {_minutes(ridden)} without power counted like the rest"
    if (lost := int(dropouts.sum()) - ridden) >= LONG_DROPOUT_S:
        method += f", leaving out {_minutes(lost)} without power"
    return Load(load, "power", method)


def _seconds_ridden(evidence: Evidence, dropouts: Mask) -> int:
    """A meter also falls silent when the bicycle is parked."""
    if not (evidence.streams and dropouts.any()):
        return 0
    ride = Readings.of(evidence.streams)
    is_working = ride.heart_rate >= 0.9 * median(ride.heart_rate[ride.power > 0])
    return int(np.count_nonzero(dropouts & (ride.pedalling | (ride.speed > 2) | is_working)))


def from_pace(evidence: Evidence, thresholds: Thresholds) -> Load | None:
    pace = positive(thresholds.pace)
    if not pace or not evidence.pace:
        return None
    intensity = evidence.pace.speed * pace / 1000
    if not BELIEVABLE_PACE[0] <= intensity <= BELIEVABLE_PACE[1]:
        return None
    which = "Normalised, graded" if evidence.pace.is_normalized else "Average"
    method = f"{which} pace at {intensity:.0%} of threshold speed"
    return Load(_load(evidence.pace.seconds, intensity), "pace", method)


def from_swim_pace(evidence: Evidence, thresholds: Thresholds) -> Load | None:
    """Water's drag makes the load grow with the cube of speed."""
    pace = positive(thresholds.swim_pace)
    if not (pace and evidence.sport.under_water and evidence.metres and evidence.seconds):
        return None
    intensity = evidence.metres / evidence.seconds * pace / 100
    if not BELIEVABLE_PACE[0] <= intensity <= BELIEVABLE_PACE[1]:
        return None
    method = f"Average pace at {intensity:.0%} of threshold swimming speed"
    return Load(_load(evidence.seconds, intensity) * intensity, "pace", method)


def from_heart_rate(evidence: Evidence, thresholds: Thresholds) -> Load | None:
    if not positive(thresholds.lthr):
        return None
    heart = _heart(thresholds)
    method = f"Heart rate against a threshold of {heart.threshold:.0f} bpm"
    return _heart_load(evidence, heart, "heart_rate", method)


def as_reported(reported_load: float | None) -> Load | None:
    if reported_load is None or not 0 <= reported_load < math.inf:
        return None
    return Load(float(reported_load), "reported", "As reported by a device, a file or you")


def from_listed_power(evidence: Evidence, thresholds: Thresholds, listed: Averages) -> Load | None:
    ftp, normalized = positive(thresholds.ftp), positive(listed.normalized_power)
    watts = normalized or positive(listed.power)
    if evidence.sport.effort != "power" or not (ftp and watts and evidence.seconds):
        return None
    intensity = watts * (1 if normalized else TYPICAL_VARIABILITY) / ftp
    which = "normalised" if normalized else "average"
    method = f"Estimated from a listed {which} power of {watts:.0f} W and an FTP of {ftp:.0f} W"
    return Load(_load(evidence.seconds, intensity), "estimated", method)


def from_listed_heart_rate(
    evidence: Evidence, thresholds: Thresholds, listed: Averages
) -> Load | None:
    if evidence.bpm is not None or not (positive(listed.heart_rate) and evidence.seconds):
        return None
    heart = _heart(thresholds)
    method = (
        f"Estimated from an average heart rate of {listed.heart_rate:.0f} bpm and a "
        f"{'' if thresholds.lthr else 'typical '}threshold of {heart.threshold:.0f} bpm"
    )
    return Load(heart.load(np.array([listed.heart_rate])) * evidence.seconds, "estimated", method)


def from_plan(evidence: Evidence, prescribed: Prescribed | None, rpe: float | None) -> Load | None:
    if prescribed is None or not evidence.seconds:
        return None
    intensity, minutes = prescribed.at(rpe or None), _minutes(evidence.seconds)
    method = f"Taken to have gone as planned, for {minutes}"
    if intensity != prescribed.intensity:
        way = "harder" if intensity > prescribed.intensity else "easier"
        method = f"Estimated as {way} than planned, from an effort of {rpe:g} for {minutes}"
    return Load(_load(evidence.seconds, intensity), "rpe" if rpe else "reported", method)


def from_rpe(evidence: Evidence, rpe: float | None) -> Load | None:
    if rpe is None or not 1 <= rpe <= 10 or not evidence.seconds:
        return None
    intensity = intensity_at(rpe)
    method = f"Estimated from an effort of {rpe:g} out of 10 for {_time_spent(evidence)}"
    return Load(_load(_active_seconds(evidence), intensity), "rpe", method)


def estimated(evidence: Evidence, thresholds: Thresholds) -> Load:
    if not evidence.seconds:
        return Load(None, None, "There is no duration to work out a load from")
    heart = _heart(thresholds)
    method = f"Estimated from heart rate and a typical threshold of {heart.threshold:.0f} bpm"
    return _heart_load(evidence, heart, "estimated", method) or Load(
        _load(_active_seconds(evidence), evidence.sport.intensity),
        "estimated",
        f"Estimated from {_time_spent(evidence)} at a typical intensity for the sport",
    )


def _active_seconds(evidence: Evidence) -> float:
    return evidence.seconds * (SHARE_ON_THE_SLOPES if evidence.sport.assisted_by == "lift" else 1)


def _time_spent(evidence: Evidence) -> str:
    minutes = _minutes(_active_seconds(evidence))
    return f"about {minutes} off the lifts" if evidence.sport.assisted_by == "lift" else minutes


def _heart_load(evidence: Evidence, heart: Heart, source: str, method: str) -> Load | None:
    bpm = evidence.bpm
    if bpm is None or not evidence.is_covered_by(measured := seconds_measured(bpm)):
        return None
    load = heart.load(bpm)
    if (lost := min(len(bpm), evidence.seconds) - measured) >= LONG_DROPOUT_S:
        load *= (measured + lost) / measured
        method += f", with {_minutes(lost)} without a reading counted like the rest"
    return Load(load, source, method)


def _heart(thresholds: Thresholds) -> Heart:
    return assumed_heart(
        resting=positive(thresholds.resting_hr),
        threshold=positive(thresholds.lthr),
        maximum=positive(thresholds.max_hr),
        female=thresholds.female,
    )


def _load(seconds: float, intensity: float) -> float:
    return 100 * seconds / 3600 * intensity**2


def _minutes(seconds: float) -> str:
    return f"{max(round(seconds / 60), 1)} min"
