"""How long each leg of an event should take, and how hard it is."""

from dataclasses import dataclass

import numpy as np

from training.events.catalogue import Event

# Minutes, and the fraction of threshold that can be held for them.
HELD = {
    "cycling": ((5, 20, 60, 150, 300, 600), (1.16, 1.05, 0.97, 0.83, 0.72, 0.64)),
    "running": ((15, 30, 60, 120, 240, 600), (1.08, 1.04, 1.0, 0.94, 0.86, 0.68)),
    "swimming": ((15, 30, 60, 120), (1.0, 0.97, 0.94, 0.9)),
}


@dataclass(frozen=True)
class PacedLeg:
    sport: str
    km: float
    minutes: int
    # Of threshold power or speed.
    effort: float


def paced_legs(event: Event, km: float | None, minutes: float | None) -> tuple[PacedLeg, ...]:
    """For an athlete of whom nothing is known but, perhaps, a goal time."""
    scale = (km or event.km) / event.km
    usual = sum(leg.minutes for leg in event.legs)
    whole = minutes or usual * scale
    return tuple(
        PacedLeg(
            leg.sport,
            leg.km * scale,
            max(1, round(whole * leg.minutes / usual)),
            round(float(np.interp(whole, *HELD[leg.sport])), 2),
        )
        for leg in event.legs
    )
