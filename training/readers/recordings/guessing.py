"""The sport of a recording that does not name one."""

import numpy as np

from training.readers.recordings.track import Track
from training.sports import CYCLING

_FASTER_THAN_RUNNING = 5.5  # m/s


def guess_sport(track: Track) -> str:
    # Runners record power too, so power means a bicycle only on a trainer that gives no speed.
    speed, power = track.columns.get("speed"), track.columns.get("power")
    if speed is not None and len(moving := speed[speed > 0]):
        return CYCLING if np.median(moving) > _FASTER_THAN_RUNNING else "other"
    return CYCLING if power is not None and (power > 0).any() else "other"
