"""What the ground adds to the cost of running, from an altitude that cannot be taken on trust."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from training.metrics.cleaning.readings import Mask, median, stretches
from training.metrics.timeline import LONGEST_GAP_S, Seconds

# Minetti 2002: J/kg/m by gradient, highest power first, measured up to 45% either way.
MINETTI, STEEPEST = (155.4, -30.4, -43.3, 46.3, 19.5, 3.6), 0.45
STEP_M = 20
# A step that rises this much more than those around it is the altimeter being set right.
JUMP_M = 3
# Altitude wanders by this much on level ground, and by more the rougher its readings are.
LOWEST_HILL_M, LOWEST_HILL_IN_ROUGHNESS = 5, 7
# A device that smooths its altitude wanders this far, so such hills must also show in the pace.
SMALL_HILL_M, LEAST_CHANGE_OF_PACE = 15, 0.03
# The metres to smooth over: at least, and for each metre of roughness.
SMOOTHING_M, SMOOTHING_IN_ROUGHNESS = 60, 250
# Nobody runs up this without slowing down.
STEEP = 0.13


def cost(gradient: Seconds) -> Seconds:
    """As a multiple of the cost on the level."""
    return np.polyval(MINETTI, gradient.clip(-STEEPEST, STEEPEST)) / MINETTI[-1]


def gradients(speed: Seconds, altitude: Seconds) -> Seconds:
    """For each second, and 0 wherever there is no hill to be sure of."""
    metres = np.nan_to_num(speed)
    distance, is_read = metres.cumsum(), np.isfinite(altitude) & ~_is_held(altitude)
    if not is_read.any() or distance[-1] < 5 * STEP_M:
        return np.zeros(len(speed))
    altitude = np.interp(np.arange(len(speed)), np.flatnonzero(is_read), altitude[is_read])
    edges = np.arange(distance[0], distance[-1], STEP_M)
    heights = np.diff(np.interp(edges, distance, (altitude * metres).cumsum())) / STEP_M
    speeds = np.interp(edges[1:-1], distance, metres)
    slopes = _hills(np.diff(heights), speeds) / STEP_M
    _level_false_climbs(slopes, speeds)
    each_second: Seconds = np.interp(distance, edges[1:-1], slopes)
    return each_second


def _is_held(altitude: Seconds) -> Mask:
    """Between two samples, where the repeated reading would make a staircase of a slope."""
    second = np.arange(len(altitude))
    changed_at = np.maximum.accumulate(second * (np.diff(altitude, prepend=np.nan) != 0))
    is_held: Mask = (changed_at < second) & (second < changed_at + LONGEST_GAP_S)
    return is_held


def _hills(rises: Seconds, speed: Seconds) -> Seconds:
    """Each step's rise, without jumps, noise, or ups and downs that noise could have made."""
    # Scaled to the median of even noise. The median itself would miss a part that is noisy.
    roughness = float(np.quantile(np.abs(np.diff(rises)), 0.8)) / 1.9
    around = np.median(sliding_window_view(np.pad(rises, 3, "reflect"), 7), axis=1)
    rises = np.where(np.abs(rises - around) > max(JUMP_M, 4 * roughness), around, rises)
    reach = min(int(max(SMOOTHING_M, SMOOTHING_IN_ROUGHNESS * roughness) / STEP_M), len(rises))
    weights = np.bartlett(2 * reach + 1)
    rises = np.convolve(np.pad(rises, reach, "reflect"), weights / weights.sum(), "valid")
    slope = np.diff(rises > 0, prepend=False).cumsum()
    heights = np.abs(np.bincount(slope, weights=rises))[slope]
    is_hill = heights >= max(LOWEST_HILL_M, LOWEST_HILL_IN_ROUGHNESS * roughness)
    is_small = heights < SMALL_HILL_M
    climbing = is_hill & is_small & (rises > 0)
    on_climbs, elsewhere = median(speed[climbing]), median(speed[~climbing])
    if abs(on_climbs - elsewhere) < LEAST_CHANGE_OF_PACE * elsewhere:
        is_hill &= ~is_small
    return np.where(is_hill, rises, 0)


def _level_false_climbs(slopes: Seconds, speed: Seconds) -> None:
    """A barometer that settles, or is rained on, climbs steeply while the pace stays as it was."""
    is_level = np.abs(slopes) < 0.02
    on_the_level = median(speed[is_level]) if is_level.mean() > 0.25 else np.nan
    for climb in stretches(slopes > 0.02):
        if median(speed[climb][slopes[climb] > STEEP]) > 0.9 * on_the_level:
            slopes[climb] = 0
