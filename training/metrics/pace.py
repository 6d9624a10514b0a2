"""What a run's speed says, once GPS errors are taken out and hills are allowed for."""

from typing import NamedTuple

import numpy as np

from training.metrics import hills
from training.metrics.cleaning.readings import length_of, median, stretches
from training.metrics.power import normalized_power
from training.metrics.streams import Streams
from training.metrics.timeline import Seconds, bridged, each_second
from training.sports import RUNNING, get_sport

# In metres a second.
FASTEST_RUN, SPRINT, SLOWEST_RUN = 11.0, 7.5, get_sport(RUNNING).slowest
# A sprint that is over sooner cannot be told from a jump of the GPS.
LONGEST_JUMP_S = 15
LONGEST_STEP_M = 2.4


class Pace(NamedTuple):
    speed: float
    # The time for which it was held.
    seconds: float
    is_normalized: bool = False


def graded_speed(streams: Streams) -> Seconds | None:
    """Each second's speed on the level that would have cost as much."""
    if streams.speed is None:
        return None
    return _graded(_believed(each_second(streams.time, streams.speed), streams), streams)


def steps_a_minute(cadence: Seconds) -> Seconds:
    return np.where(cadence < get_sport(RUNNING).fewest_steps, 2 * cadence, cadence)


def pace_of(streams: Streams | None, seconds: float, metres: float | None) -> Pace | None:
    """Normalised and graded where the samples cover the run, and otherwise its average."""
    average = Pace(metres / seconds, seconds) if metres and seconds else None
    if streams is None or streams.speed is None:
        return average
    read = each_second(streams.time, streams.speed)
    speed = _believed(read, streams)
    moving = speed >= SLOWEST_RUN
    normalized = normalized_power(_graded(speed, streams)[moving])
    if not normalized or (average and np.count_nonzero(~np.isnan(speed)) < seconds / 2):
        return average
    # Standing earns nothing. But if the distance grew while the speed read 0, they were running.
    if not metres or np.nanmean(read) * len(read) >= 0.95 * metres:
        seconds = min(seconds, max(seconds, len(speed)) - np.count_nonzero(speed < SLOWEST_RUN))
    if metres:
        # The total outranks the samples, as when a treadmill's is corrected, but for their jumps.
        believed, with_jumps = speed[moving].mean(), read[read >= SLOWEST_RUN].mean()
        normalized *= metres / seconds / max(believed, min(metres / seconds, with_jumps))
    return Pace(float(normalized), float(seconds), is_normalized=True)


def _believed(read: Seconds, streams: Streams) -> Seconds:
    speed = np.where(np.isfinite(read) & (read >= 0), read, np.nan)
    for burst in stretches(speed > SPRINT):
        near = slice(max(burst.start - LONGEST_JUMP_S, 0), burst.stop + LONGEST_JUMP_S)
        usual = median(read[near])
        if length_of(burst) < LONGEST_JUMP_S and read[burst].max() > 1.5 * usual:
            # Devices spread a jump over the seconds on either side.
            spread = slice(max(burst.start - 3, 0), burst.stop + 3)
            speed[spread] = np.minimum(speed[spread], usual)
    speed[speed > FASTEST_RUN] = np.nan
    if streams.cadence is not None and (streams.cadence > 0).mean() > 0.5:
        # The legs did not keep up with it, so the GPS drifted or they were being driven.
        steps = steps_a_minute(each_second(streams.time, streams.cadence))
        is_fast = speed > 1.4 * median(speed[(steps > 0) & (speed >= SLOWEST_RUN)])
        speed[is_fast & (60 * speed > LONGEST_STEP_M * steps)] = np.nan
    return bridged(speed)


def _graded(speed: Seconds, streams: Streams) -> Seconds:
    if streams.altitude is None or not len(speed):
        return speed
    gradients = hills.gradients(speed, each_second(streams.time, streams.altitude))
    graded = speed * hills.cost(gradients)
    return np.where(graded > FASTEST_RUN, speed, graded)
