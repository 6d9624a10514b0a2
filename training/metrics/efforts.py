"""The best average that an activity held for each of a fixed set of durations."""

import numpy as np

from training.metrics.power import power_each_second
from training.metrics.streams import Streams
from training.metrics.timeline import Seconds, bridged, each_second
from training.sports import get_sport

DURATIONS = (
    *(1, 2, 3, 5, 8, 10, 15, 20, 30, 45),
    *(60, 90, 120, 150, 180, 240, 300, 360, 420, 480, 600, 720, 900),
    *(1200, 1500, 1800, 2400, 3000, 3600, 4500, 5400, 7200, 9000, 10800, 14400, 18000, 21600),
)
# Over shorter spans, and above this speed, a run's best effort is a GPS error.
SHORTEST_RUN_S = 30
FASTEST_RUN = 11.0

# By duration in seconds, as text, which is how JSON keeps it.
Efforts = dict[str, float]


def best_efforts(sport: str, streams: Streams | None) -> Efforts:
    """Watts for a ride, metres a second for a run, and nothing for anything else."""
    effort = get_sport(sport).effort
    if streams and effort == "power" and (watts := power_each_second(streams)) is not None:
        return _best_means(watts, 1, digits=1)
    if streams and effort == "pace" and (speed := running_speed(streams)) is not None:
        return _best_means(speed, SHORTEST_RUN_S, digits=3)
    return {}


def running_speed(streams: Streams) -> Seconds | None:
    if streams.speed is None:
        return None
    speed = each_second(streams.time, streams.speed)
    speed[speed > FASTEST_RUN] = np.nan
    return bridged(speed)


def _best_means(values: Seconds, shortest: int, digits: int) -> Efforts:
    # A dropout counts as nothing, so that it can never join two efforts into a record.
    total = np.concatenate(([0], np.nan_to_num(values).cumsum()))
    means = {
        str(span): round(float((total[span:] - total[:-span]).max()) / span, digits)
        for span in DURATIONS
        if shortest <= span < len(total)
    }
    return {span: mean for span, mean in means.items() if mean > 0}
