"""The load of a workout that only the athlete's word vouches for."""

from typing import NamedTuple

import numpy as np

RPE_INTENSITIES = (0.45, 0.55, 0.62, 0.70, 0.76, 0.82, 0.88, 0.94, 1.00, 1.05)
RPES = range(1, 11)


class Prescribed(NamedTuple):
    """What the workout that an activity was paired with asked for. It is stored as a list."""

    kind: str
    intensity: float
    # Athletes rate either the whole session or its hardest part, so all between is as planned.
    least_rpe: float
    most_rpe: float

    def at(self, rpe: float | None) -> float:
        """The intensity of the whole, if it felt like this."""
        if rpe is None:
            return self.intensity
        nearest = min(max(rpe, self.least_rpe), self.most_rpe)
        return self.intensity * intensity_at(rpe) / intensity_at(nearest)


def intensity_at(rpe: float) -> float:
    return float(np.interp(rpe, RPES, RPE_INTENSITIES))


def rpe_at(intensity: float) -> float:
    return float(np.interp(intensity, RPE_INTENSITIES, RPES))
