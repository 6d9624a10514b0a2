"""The seconds in which a power meter or a heart-rate sensor cannot have been right."""

from typing import NamedTuple

import numpy as np

from training.metrics.cleaning.readings import (
    PEDALLING_RPM,
    Mask,
    Readings,
    joined,
    length_of,
    marked,
    means,
    median,
    stretches,
    within,
)
from training.metrics.power import HIGHEST_POWER
from training.metrics.timeline import Seconds

# Watts for so many seconds: a little over what the best track and road riders hold.
MOST_POWER = {1: HIGHEST_POWER, 10: 2200, 30: 1500, 60: 1100, 120: 850, 300: 700, 1200: 580}
MOST_POWER |= {3600: 520}
# From this share of those, for a minute or more, nobody's pulse stays where it was.
EXCEPTIONAL = 0.62
SPIKE_W, SPIKE_S = 1200, 3
STUCK_POWER_S, STUCK_PULSE_S, FEWEST_REPEATS = 20, 300, 10
# A sensor must be seen to vary for this long before its standing still means anything.
POWER_VARIES_S, PULSE_VARIES_S = 120, 300
PULSE_LAG_S, PULSE_RISE = 30, 8
HIGHEST_PULSE = 220
# A rider may ease off for a moment, so short dropouts tell only once they add up.
DROPOUT_S, DROPOUTS_S = 20, 300


class _Usual(NamedTuple):
    """The medians of the seconds in which the meter gave power."""

    speed: float
    pulse: float
    cadence: float


def most_power(seconds: float) -> float:
    return float(np.interp(np.log(seconds), np.log(list(MOST_POWER)), list(MOST_POWER.values())))


def faulty_pulse(ride: Readings) -> Mask:
    flat = marked(len(ride), _plateaus(ride, ride.heart_rate, STUCK_PULSE_S))
    varies = np.count_nonzero(ride.heart_rate[~flat] > 0) >= PULSE_VARIES_S
    return (flat & varies) | joined(ride.heart_rate > HIGHEST_PULSE, PULSE_LAG_S)


def stuck_power(ride: Readings) -> Mask:
    plateaus = _plateaus(ride, ride.power, STUCK_POWER_S)
    flat = marked(len(ride), plateaus)
    live = ride[(ride.power > 0) & ~flat] if plateaus else ride[:0]
    if len(live) < POWER_VARIES_S:
        return np.zeros(len(ride), np.bool_)
    usual = median(live.power), median(live.heart_rate)
    # A trainer in ERG mode steps from one exact figure to the next. A stuck meter does not.
    alone = [s for s in plateaus if not flat[max(s.start - 15, 0) : s.start].any()]
    alone = [s for s in alone if not flat[s.stop : s.stop + 15].any()]
    return marked(len(ride), [s for s in alone if _is_contradicted(ride, s, *usual)])


def impossible_power(ride: Readings) -> Mask:
    watts = np.nan_to_num(ride.power)
    found = marked(len(ride), [s for s in stretches(watts > SPIKE_W) if is_spike(watts, s)])
    # Shortest first, so that a glitch does not take a true effort beside it along.
    for span, most in MOST_POWER.items():
        watts[found] = 0
        averages = means(watts, span)
        if (averages > most).any():
            found |= _efforts_over(most, watts, span)
        if span >= 60 and (averages > EXCEPTIONAL * most).any():
            found |= _effortless(ride, watts, span, EXCEPTIONAL * most)
    # A meter that is wrong so often is not right in between.
    powered = ride.power > 0
    return ~np.isnan(ride.power) if 2 * found.sum() > powered.sum() else found


def dead_meter(ride: Readings) -> Mask:
    """Nothing but zeros, where the rider was neither coasting nor standing."""
    zeros = stretches(ride.power == 0, DROPOUT_S)
    live = ride[ride.power > 0] if zeros else ride[:0]
    usual = _Usual(median(live.speed), median(live.heart_rate), median(live.cadence))
    zeros = [s for s in zeros if not _is_descent(ride[s], usual)]
    dead = marked(len(ride), [s for s in zeros if _is_ridden(ride[s], usual)])
    dropouts = marked(len(ride), [s for s in zeros if _goes_on_as_usual(ride[s], usual)])
    return dead | dropouts if dropouts.sum() >= DROPOUTS_S else dead


def _plateaus(ride: Readings, values: Seconds, shortest_s: int) -> list[slice]:
    repeats = stretches((values[1:] == values[:-1]) & (values[1:] > 0), shortest_s - 1)
    plateaus = [slice(s.start, s.stop + 1) for s in repeats]
    # One sample that stands for many seconds has not been repeated.
    return [s for s in plateaus if np.count_nonzero(np.diff(ride.clock[s])) >= FEWEST_REPEATS]


def _is_contradicted(ride: Readings, plateau: slice, usual_w: float, usual_bpm: float) -> bool:
    watts, during = ride.power[plateau.start], ride[plateau]
    if (during.cadence == 0).mean() > 0.8 and not median(during.heart_rate) > usual_bpm:
        return True
    if watts >= EXCEPTIONAL * most_power(length_of(plateau)) and watts >= 2.5 * usual_w:
        return True
    is_long = length_of(plateau) >= 600
    if np.isnan(pulse := _pulse_reached(ride, plateau)):
        return bool(watts >= (max(2 * usual_w, 350) if is_long else max(2.5 * usual_w, 400)))
    if watts >= (1.3 if is_long else 1.5) * usual_w:
        return pulse < usual_bpm + PULSE_RISE
    return watts <= usual_w / 2 and is_long and pulse >= 0.95 * usual_bpm


def _pulse_reached(ride: Readings, effort: slice) -> float:
    """Late in the effort or just after it, whichever is higher."""
    late = ride.heart_rate[(effort.start + effort.stop) // 2 : effort.stop]
    return float(np.fmax(median(late), median(ride.heart_rate[effort.stop :][:PULSE_LAG_S])))


def is_spike(watts: Seconds, peak: slice) -> bool:
    """A sprint builds and fades. A spike comes from nowhere."""
    around = np.concatenate((watts[max(peak.start - 2, 0) : peak.start], watts[peak.stop :][:2]))
    return length_of(peak) <= SPIKE_S and bool((around < watts[peak].max() / 3).all())


def _efforts_over(limit: float, watts: Seconds, span: int) -> Mask:
    """Each one whole, with the seconds in it that dip under the limit."""
    over = within(means(watts, span) > limit, span, len(watts)) & (watts > limit)
    if span == 1:
        return over
    efforts = stretches(joined(watts > 0.7 * limit, 5))
    return marked(len(watts), [effort for effort in efforts if over[effort].any()])


def _effortless(ride: Readings, watts: Seconds, span: int, least: float) -> Mask:
    """Exceptional power, far above the rest of the ride, which the pulse did not notice."""
    least = max(least, 2.5 * median(watts[watts > 0]))
    high = _efforts_over(least, watts, span)
    usual_bpm = median(ride.heart_rate[(watts > 0) & ~high])
    calm = [s for s in stretches(high, 45) if _pulse_reached(ride, s) < usual_bpm + PULSE_RISE]
    return marked(len(ride), calm)


def _fall(part: Readings) -> float:
    return median(part.altitude[:10]) - median(part.altitude[-10:])


def _is_descent(part: Readings, usual: _Usual) -> bool:
    fall = _fall(part)
    return fall > len(part) / 15 or (not fall < 0 and median(part.speed) > 1.3 * usual.speed)


def _goes_on_as_usual(zeros: Readings, usual: _Usual) -> bool:
    """Soft pedalling is slower, at the cranks or on the road."""
    return (
        median(zeros.cadence) >= 0.9 * usual.cadence >= PEDALLING_RPM
        and not median(zeros.speed) < 0.85 * usual.speed
        and not median(zeros.heart_rate) < 0.9 * usual.pulse
    )


def _is_ridden(zeros: Readings, usual: _Usual) -> bool:
    seconds, pulse = len(zeros), median(zeros.heart_rate) / usual.pulse
    if seconds < 60 or pulse < 0.75:
        return False
    if (zeros.cadence >= PEDALLING_RPM).mean() > 0.6:
        return seconds >= 300 or pulse >= 0.95
    # A meter that also gives the cadence takes that with it.
    if seconds < 600:
        return seconds >= 300 and pulse >= 0.95 and median(zeros.speed) >= 0.85 * usual.speed > 2
    if median(zeros.speed) < 2:
        return False
    is_rolling = median(zeros.speed) > 0 and (np.isfinite(_fall(zeros)) or seconds >= 2700)
    return pulse >= 0.9 or bool(is_rolling)
