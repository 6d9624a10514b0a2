"""What kind of training an activity turned out to be."""

import numpy as np

from training.library.effort import intensity_on_power_scale, on_power_scale
from training.metrics.power import WINDOW_S
from training.metrics.timeline import Seconds
from training.metrics.workouts import HARD_INTENSITY, Prescription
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
BY_INTENSITY = (("threshold", 0.86), ("tempo", HARD_INTENSITY))
FEWEST_MINUTES = 5
EASIEST_ENDURANCE = 0.56


def stimulus_of(
    sport: str, moving_s: int | None, effort: Seconds | None, intensity: float | None
) -> str:
    """A kind of workout, or blank. `effort` is each second's, and `intensity` that of the whole."""
    if moving_s is not None and moving_s < 60 * FEWEST_MINUTES:
        return ""
    if implied := get_sport(sport).kind:
        return implied
    intensity = intensity and intensity_on_power_scale(intensity, sport)
    if effort is not None:
        effort = _smoothed(effort, sport)
        for kind, floor, minutes in BY_TIME_ABOVE:
            needed = max(60 * minutes, SMALLEST_SHARE.get(kind, 0.08) * len(effort))
            if (effort >= floor).sum() >= needed:
                return kind
        intensity = intensity or float(effort.mean())
    elif intensity and (hard := [kind for kind, floor in BY_INTENSITY if intensity >= floor]):
        return hard[0]
    if intensity is None:
        return ""
    return "endurance" if intensity >= EASIEST_ENDURANCE else "recovery"


def zone_shares(effort: Seconds, sport: str) -> list[float]:
    """Of the time: easy (zones 1 and 2), moderate (zone 3) and hard."""
    bands = np.searchsorted(POWER_ZONE_TOPS[1:3], _smoothed(effort, sport).round(2))
    return [float(count) / len(bands) for count in np.bincount(bands, minlength=3)]


def planned_zone_shares(planned: Prescription) -> list[float] | None:
    if not (session := planned.session):
        return [1.0, 0.0, 0.0] if planned.zone in (1, 2) else None
    steps = session.steps
    effort = np.concatenate([np.linspace(step.start, step.end, step.seconds) for step in steps])
    return zone_shares(effort, planned.sport)


def _smoothed(effort: Seconds, sport: str) -> Seconds:
    """Out of doors, every corner brings a second or two of sprinting."""
    window = min(WINDOW_S, len(effort))
    return on_power_scale(np.convolve(effort, np.ones(window) / window, "valid"), sport)
