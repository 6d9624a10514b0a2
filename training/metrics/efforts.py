"""The best average that an activity held for each of a fixed set of durations."""

from collections.abc import Iterable

import numpy as np

from training.metrics.cleaning.readings import joined, means, median, stretches
from training.metrics.cleaning.sensors import SPIKE_W, is_spike
from training.metrics.pace import graded_speed
from training.metrics.power import power_each_second
from training.metrics.streams import Streams
from training.metrics.timeline import LONGEST_GAP_S, Seconds, clock_of, with_pauses
from training.sports import get_sport

DURATIONS = (
    *(1, 2, 3, 5, 8, 10, 15, 20, 30, 45),
    *(60, 90, 120, 150, 180, 240, 300, 360, 420, 480, 600, 720, 900),
    *(1200, 1500, 1800, 2400, 3000, 3600, 4500, 5400, 7200, 9000, 10800, 14400, 18000, 21600),
)
# Over shorter spans, a run's best effort is a GPS error.
SHORTEST_RUN_S = 30
# A spike from here up is too small to bear on the load, but would pass for a sprint.
SMALL_SPIKE_W = 600

# For estimating a threshold: every 2% from 1 to 40 minutes.
CLOSE_DURATIONS = sorted({*DURATIONS, *(round(60 * 1.02**n) for n in range(187))})
# A dropout is no longer than this, and the minutes on either side lose little more.
LONGEST_DROPOUT_S, MOST_LOST_S, AROUND_S = 45, 60, 150

# By duration in seconds, as text, which is how JSON keeps it.
Efforts = dict[str, float]
# Its first and last second, on the samples' clock.
Stretch = tuple[float, float]


def best_efforts(
    sport: str,
    streams: Streams | None,
    clock: Seconds | None = None,
    struck: Iterable[Stretch] = (),
) -> Efforts:
    """Watts for a ride, graded metres a second for a run, and nothing for anything else.

    `clock` is that of streams from which parts have been cut.
    """
    if not streams or (values := _measured(sport, streams)) is None:
        return {}
    clock = clock_of(streams.time) if clock is None else clock
    shortest, digits = (SHORTEST_RUN_S, 3) if get_sport(sport).effort == "pace" else (1, 1)
    total = np.concatenate(([0], _counted(values, clock, struck).cumsum()))
    bests = {
        str(span): round(float((total[span:] - total[:-span]).max()) / span, digits)
        for span in DURATIONS
        if shortest <= span <= len(values)
    }
    return {span: mean for span, mean in bests.items() if mean > 0}


def efforts_as_made(
    sport: str, streams: Streams, clock: Seconds | None, struck: Iterable[Stretch] = ()
) -> dict[int, float]:
    """The curve in fine steps, with lone dropouts filled in. It is for estimates, not records."""
    if (measured := _measured(sport, streams)) is None:
        return {}
    values = _counted(measured, clock_of(streams.time) if clock is None else clock, struck)
    lost = values == 0
    for gap in stretches(lost):
        is_lone = lost[max(gap.start - AROUND_S, 0) : gap.stop + AROUND_S].sum() <= MOST_LOST_S
        sides = values[: gap.start][-10:], values[gap.stop :][:10]
        if is_lone and gap.stop - gap.start <= LONGEST_DROPOUT_S and all(map(len, sides)):
            values[gap] = min(map(median, sides))
    spans = [span for span in CLOSE_DURATIONS if SHORTEST_RUN_S <= span <= len(values)]
    return {span: round(float(means(values, span).max()), 3) for span in spans}


def effort_behind(
    span: int, sport: str, streams: Streams, clock: Seconds | None, struck: Iterable[Stretch]
) -> Stretch:
    """The whole of the effort that holds the best for this duration, however long it went on."""
    measured = _measured(sport, streams)
    assert measured is not None
    clock = clock_of(streams.time) if clock is None else clock
    values = _counted(measured, clock, struck)
    averages = means(values, span)
    first, best = int(averages.argmax()), averages.max()
    least = np.clip((best + median(values[values > 0])) / 2, 0.75 * best, 0.9 * best)
    effort = joined(values >= least, min(span, LONGEST_GAP_S))
    effort[first : first + span] = True
    whole = next(each for each in stretches(effort) if first < each.stop)
    times = with_pauses(clock, clock)[whole]
    return float(np.nanmin(times)), float(np.nanmax(times))


def _measured(sport: str, streams: Streams) -> Seconds | None:
    effort = get_sport(sport).effort
    if effort == "power" and (watts := power_each_second(streams)) is not None:
        watts = np.nan_to_num(watts)
        for peak in stretches(watts > SMALL_SPIKE_W):
            # A larger one is still here only if the athlete has counted it after all.
            if watts[peak].max() <= SPIKE_W and is_spike(watts, peak):
                watts[peak] = watts[peak.start - 1] if peak.start else 0
        return watts
    return graded_speed(streams) if effort == "pace" else None


def _counted(values: Seconds, clock: Seconds, struck: Iterable[Stretch]) -> Seconds:
    """A dropout or a pause counts as nothing, so that it never joins two efforts into a record."""
    for first, last in struck:
        values = np.where((first <= clock) & (clock <= last), 0, values)
    return np.nan_to_num(with_pauses(values, clock))
