"""What kind of training an activity turned out to be."""

import numpy as np
from numpy.typing import NDArray

from agents.debrief.rules.context import Performed
from training.library.effort import on_power_scale
from training.metrics.power import WINDOW_S
from training.metrics.workouts import Prescription
from training.sports import POWER_ZONE_TOPS, get_sport

# Hardest first: an effort, as a share of FTP, and the minutes above it that make a session that.
BY_TIME_ABOVE = (
    ("anaerobic", 1.30, 6),
    ("vo2max", 1.06, 10),
    ("threshold", 0.95, 15),
    ("sweet_spot", 0.86, 20),
    ("tempo", 0.76, 30),
)
# However many minutes they add up to, the hills of a long ride do not make it intervals.
SMALLEST_SHARE = {"threshold": 0.15, "sweet_spot": 0.2, "tempo": 0.3}
# With no samples, from the intensity of the whole.
BY_INTENSITY = (("threshold", 0.86), ("tempo", 0.76))
EASIEST_ENDURANCE = 0.56


def stimulus_of(performed: Performed) -> str | None:
    """A kind of workout."""
    if performed.is_too_short:
        return None
    if implied := get_sport(performed.sport).kind:
        return implied
    intensity = performed.intensity
    if performed.trace:
        effort = _smoothed(np.array(performed.trace.percent) / 100, performed.sport)
        for kind, floor, minutes in BY_TIME_ABOVE:
            needed = max(60 * minutes, SMALLEST_SHARE.get(kind, 0.08) * len(effort))
            if (effort >= floor).sum() >= needed:
                return kind
        intensity = intensity or float(effort.mean())
    elif intensity and (hard := [kind for kind, floor in BY_INTENSITY if intensity >= floor]):
        return hard[0]
    if intensity is None:
        return None
    return "endurance" if intensity >= EASIEST_ENDURANCE else "recovery"


def zone_shares(performed: Performed) -> list[float] | None:
    """Of the time: easy (zones 1 and 2), moderate (zone 3) and hard."""
    if not performed.trace:
        return None
    return _shares(np.array(performed.trace.percent) / 100, performed.sport)


def planned_zone_shares(planned: Prescription) -> list[float] | None:
    if not (session := planned.session):
        return [1.0, 0.0, 0.0] if planned.zone in (1, 2) else None
    steps = session.steps
    effort = np.concatenate([np.linspace(step.start, step.end, step.seconds) for step in steps])
    return _shares(effort, planned.sport)


def _shares(effort: NDArray[np.float64], sport: str) -> list[float]:
    bands = np.searchsorted(POWER_ZONE_TOPS[1:3], _smoothed(effort, sport).round(2))
    return [float(count) / len(bands) for count in np.bincount(bands, minlength=3)]


def _smoothed(effort: NDArray[np.float64], sport: str) -> NDArray[np.float64]:
    """Out of doors, every corner brings a second or two of sprinting."""
    window = min(WINDOW_S, len(effort))
    return on_power_scale(np.convolve(effort, np.ones(window) / window, "valid"), sport)
