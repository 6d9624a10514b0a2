"""The highest heart rates that an activity held, which hint at the maximum and the threshold."""

from itertools import pairwise

import numpy as np

from training.metrics.cleaning.readings import Mask, joined, marked, median, stretches
from training.metrics.heart_rate import heart_rate_each_second
from training.metrics.pace import steps_a_minute
from training.metrics.streams import Streams
from training.metrics.timeline import Seconds, clock_of, each_second, with_pauses
from training.sports import get_sport

DURATIONS = (10, 1200, 3600)
LEAST_COVERAGE = 0.95
# No heart changes by so much in so few seconds.
JUMP_BPM, JUMP_S = 20, 3
LONGEST_SPIKE_S, SETTLING_S = 600, 30
# A watch that has locked on to the steps reads this near them, and this far over the true pulse.
LOCK_BPM, LOCK_RISE, SHORTEST_LOCK_S = 4, 15, 20


def best_heart_rates(
    sport: str, streams: Streams | None, clock: Seconds | None = None
) -> dict[str, float] | None:
    """By duration in seconds. None without a pulse."""
    if not streams or (bpm := heart_rate_each_second(streams)) is None:
        return None
    clock = clock_of(streams.time) if clock is None else clock
    locked = get_sport(sport).on == "foot" and _cadence_lock(bpm, streams)
    bpm, is_locked = with_pauses(bpm, clock), with_pauses(np.zeros(len(bpm)) + locked, clock) > 0
    is_read = ~(np.isnan(bpm) | _spikes(bpm) | is_locked)
    beats = np.concatenate(([0], np.where(is_read, bpm, 0).cumsum()))
    seconds = np.concatenate(([0], is_read.cumsum()))
    bests = {}
    for span in DURATIONS:
        read = seconds[span:] - seconds[:-span]
        if (covered := read >= LEAST_COVERAGE * span).any():
            totals = beats[span:] - beats[:-span]
            bests[str(span)] = round(float((totals[covered] / read[covered]).max()), 1)
    return bests


def _spikes(bpm: Seconds) -> Mask:
    """What the reading jumped up to, or down from."""
    change = bpm[JUMP_S:] - bpm[:-JUMP_S]
    if not (np.abs(change) >= JUMP_BPM).any():
        return np.zeros(len(bpm), np.bool_)
    ups = [(each.start + 1, True) for each in stretches(change >= JUMP_BPM)]
    downs = [(each.stop + JUMP_S - 1, False) for each in stretches(change <= -JUMP_BPM)]
    found = [slice(at, at + SETTLING_S) for at, _ in ups]
    jumps = [(0, True), *sorted(ups + downs), (len(bpm), False)]
    for (first, is_up), (last, is_up_again) in pairwise(jumps):
        if is_up and not is_up_again and last - first <= LONGEST_SPIKE_S:
            found.append(slice(first, last))
    return marked(len(bpm), found)


def _cadence_lock(bpm: Seconds, streams: Streams) -> Mask:
    """A true pulse may match the steps too, but it gets there slowly or with a change of pace."""
    if streams.cadence is None:
        return np.zeros(len(bpm), np.bool_)
    apart = np.abs(bpm - steps_a_minute(each_second(streams.time, streams.cadence)))
    is_in_step = joined(apart <= LOCK_BPM, 10)
    if is_in_step.mean() > 0.95:
        return is_in_step
    speed = np.ones(len(bpm)) if streams.speed is None else each_second(streams.time, streams.speed)

    def is_sudden(lock: slice, beside: slice) -> bool:
        is_far_lower = median(bpm[beside]) <= median(bpm[lock]) - LOCK_RISE
        return is_far_lower and not median(speed[beside]) < 0.9 * median(speed[lock])

    found = []
    for lock in stretches(is_in_step, SHORTEST_LOCK_S):
        first, last = max(lock.start - SETTLING_S, 0), lock.stop + SETTLING_S
        before, after = slice(max(first - 30, 0), first), slice(last, last + 30)
        if is_sudden(lock, before) or is_sudden(lock, after):
            found.append(slice(first, last))
    return marked(len(bpm), found)
