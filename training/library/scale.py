"""Turns watts, paces, heart rates, zones and distances into fractions of threshold and seconds."""

from dataclasses import replace

import numpy as np

from training.library.steps import Session, Step, Target
from training.library.swims import USUAL_PACE
from training.metrics.heart_rate import Heart, assumed_heart
from training.metrics.thresholds import Thresholds
from training.sports import CYCLING, POWER_ZONE_TOPS, SWIMMING, get_sport

MILE_M, YARD_M = 1609.344, 0.9144
PACE_METRES = {
    "km": 1000,
    "mi": MILE_M,
    "100m": 100,
    "100y": 100 * YARD_M,
    "250m": 250,
    "400m": 400,
    "500m": 500,
}
ASSUMED_FTP, ASSUMED_PACE, ASSUMED_KMH = 200, 300, 28
# Where zone 1 begins and zone 7 ends, on the power scale.
EASIEST, HARDEST = 0.45, 2.0


class Scale:
    """One athlete's, in one sport. `assumed` says what stood in for a threshold that is unknown."""

    def __init__(self, sport: str, thresholds: Thresholds, assumed_ftp: int = ASSUMED_FTP) -> None:
        self.sport, self.thresholds, self.assumed_ftp = get_sport(sport), thresholds, assumed_ftp
        self.assumed: dict[str, str] = {}

    def fractions(self, target: Target) -> tuple[float, float]:
        if target.unit in ("zone", "heart_zone"):
            edges = (self.from_power(EASIEST), *self.sport.zone_tops, self.from_power(HARDEST))
            low, high = (
                edges[int(target.low) - 1] + 0.01 * (target.low > 1),
                edges[int(target.high)],
            )
        else:
            low, high = (self._fraction(target, end) for end in (target.low, target.high))
        return round(low, 4), round(high, 4)

    def seconds(self, metres: int, fraction: float) -> int:
        if self.sport.on == "wheels":
            self.assumed["speed"] = f"Distances are timed at an assumed {ASSUMED_KMH} km/h."
            return round(3.6 * metres / ASSUMED_KMH)
        return round(metres / self._speed() / fraction)

    def from_power(self, fraction: float) -> float:
        """The effort in this sport that is as hard as this fraction of FTP."""
        own = (0, *self.sport.zone_tops, 3)
        if fraction > POWER_ZONE_TOPS[-1] and self.sport.zone_tops != POWER_ZONE_TOPS:
            # Nobody runs or swims at twice their threshold.
            return round(own[-2] + 0.4 * (fraction - POWER_ZONE_TOPS[-1]), 2)
        return round(float(np.interp(fraction, (0, *POWER_ZONE_TOPS, 3), own)), 2)

    def _fraction(self, target: Target, value: float) -> float:
        match target.unit:
            case "watts":
                return value / self._ftp()
            case "pace":
                return PACE_METRES[target.per] / value / self._speed()
            case "lthr":
                return self._by_heart(value / 100)
            case "max_hr":
                heart = self._heart(self.thresholds.lthr and self.thresholds.max_hr)
                return self._by_heart(value / 100 * heart.maximum / heart.threshold)
            case "bpm":
                return self._by_heart(value / self._heart(self.thresholds.lthr).threshold)
        return value / 100

    def _by_heart(self, of_threshold: float) -> float:
        response = self.sport.heart_response or get_sport(CYCLING).heart_response
        assert response
        effort = float(np.interp(of_threshold, response[1], response[0]))
        return effort if self.sport.heart_response else self.from_power(effort)

    def _ftp(self) -> float:
        if not self.thresholds.ftp:
            self.assumed["ftp"] = (
                f"Watts are measured against an assumed FTP of {self.assumed_ftp} W."
            )
        return self.thresholds.ftp or self.assumed_ftp

    def _speed(self) -> float:
        if speed := self.thresholds.speed(self.sport.key):
            return speed
        pace, per = (USUAL_PACE, "100m") if self.sport.key == SWIMMING else (ASSUMED_PACE, "km")
        self.assumed["pace"] = (
            f"Paces and distances go by an assumed threshold pace of {clock(pace)}/{per}."
        )
        return PACE_METRES[per] / pace

    def _heart(self, known: float | None) -> Heart:
        own = self.thresholds
        heart = assumed_heart(resting=None, threshold=own.lthr, maximum=own.max_hr, female=False)
        if not known:
            self.assumed["heart"] = (
                f"Heart rates go by an assumed threshold of {heart.threshold:.0f} bpm "
                f"and maximum of {heart.maximum:.0f}."
            )
        return heart


def rescaled(session: Session, thresholds: Thresholds) -> Session:
    """Watts, paces and distances stay as given, and their fractions and seconds follow."""
    scale = Scale(session.sport, thresholds)

    def scaled(step: Step) -> Step:
        # With no FTP, the one that was assumed for this workout is still the best guess.
        if step.given and (thresholds.ftp or step.given.unit != "watts"):
            low, high = scale.fractions(step.given)
            step = replace(step, low=low, high=high)
        return (
            step.lasting(max(1, scale.seconds(step.metres, step.middle))) if step.metres else step
        )

    steps = tuple(map(scaled, session.steps))
    return session if steps == session.steps else session.with_steps(steps)


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}"
