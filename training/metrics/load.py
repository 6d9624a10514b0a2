"""The load of one activity, from the best evidence that it offers."""

from dataclasses import dataclass

from training.metrics import methods
from training.metrics.cleaning.sensors import DROPOUT_S
from training.metrics.evidence import Averages, Evidence, evidence_of, positive, seconds_measured
from training.metrics.power import drift
from training.metrics.prescribed import Prescribed
from training.metrics.streams import Streams
from training.metrics.thresholds import Thresholds
from training.metrics.timeline import long_dropouts
from training.sports import get_sport


@dataclass(frozen=True)
class Score:
    load: float | None
    source: str | None  # power, heart_rate, pace, rpe, reported or estimated
    method: str  # one sentence for the athlete
    normalized_power: float | None = None  # cycling only
    efficiency: float | None = None  # W per bpm, on long and steady rides
    decoupling: float | None = None  # percent, on the same rides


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
    prescribed: Prescribed | None = None,
) -> Score:
    evidence = evidence_of(get_sport(sport), streams, moving_s, distance_m)
    averages = averages or Averages()
    load = (
        # A list's own load was worked out from samples that we do not have.
        (None if streams else methods.as_reported(reported_load))
        or methods.from_power(evidence, thresholds)
        or methods.from_pace(evidence, thresholds)
        or methods.from_swim_pace(evidence, thresholds)
        or methods.from_heart_rate(evidence, thresholds)
        or methods.as_reported(reported_load)
        or methods.from_listed_power(evidence, thresholds, averages)
        or methods.from_plan(evidence, prescribed, rpe)
        or methods.from_rpe(evidence, rpe)
        or methods.from_listed_heart_rate(evidence, thresholds, averages)
        or methods.estimated(evidence, thresholds)
    )
    steady = None
    if evidence.watts is not None and evidence.bpm is not None and evidence.normalized_power:
        steady = drift(evidence.watts, evidence.bpm, evidence.normalized_power)
    return Score(
        load=load.value,
        source=load.source,
        method=f"{load.method}{_missing_threshold(evidence, thresholds, load.source)}.",
        normalized_power=evidence.normalized_power
        or (positive(averages.normalized_power) if evidence.sport.effort == "power" else None),
        efficiency=steady.efficiency if steady else None,
        decoupling=steady.decoupling if steady else None,
    )


def _missing_threshold(evidence: Evidence, thresholds: Thresholds, source: str | None) -> str:
    """A clause that names the setting which would have given a better figure."""
    if evidence.normalized_power and not positive(thresholds.ftp):
        return "; no FTP is set"
    if evidence.pace and not positive(thresholds.pace) and source not in ("heart_rate", "reported"):
        return "; no threshold pace is set"
    if evidence.bpm is None or positive(thresholds.lthr) or source == "pace":
        return ""
    if source == "power" and evidence.watts is not None:
        unscored = long_dropouts(evidence.watts, DROPOUT_S)
        if not seconds_measured(evidence.bpm[unscored]):
            return ""
    return "; no threshold heart rate is set"
