"""Numbers as the cards write them, and as their charts take them."""

import math

import numpy as np
from numpy.typing import NDArray


def span_name(seconds: int) -> str:
    if seconds < 120 and seconds != 60:
        return f"{seconds} s"
    return f"{seconds // 3600} h" if seconds % 3600 == 0 else f"{seconds / 60:g} min"


def clock(seconds: float) -> str:
    minutes, second = divmod(round(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def points(values: NDArray[np.float64], digits: int = 0) -> list[float | None]:
    """JSON has no NaN, and a chart leaves a gap at a null."""
    return [round(v, digits or None) if math.isfinite(v) else None for v in values.tolist()]
