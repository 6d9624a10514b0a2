"""The seconds in which the athlete was standing still, or being carried."""

import numpy as np

from training.metrics.cleaning.readings import (
    Mask,
    Readings,
    joined,
    lasting,
    length_of,
    marked,
    means,
    median,
    stretches,
    within,
)
from training.metrics.timeline import Seconds
from training.sports import Sport

# Speeds are in metres a second.
WALKING = 2.0
# How long a stop must be: the less that shows it, the longer.
STOP_AT_AN_END_S, STOP_S, STOP_WITHOUT_SPEED_S, SILENCE_S = 600, 1200, 2700, 7200
STOP_WITH_POWER_S = 3600
# For so many seconds: a little over the world records.
FASTEST_RUN = {10: 13.0, 30: 10.5, 60: 9.0, 300: 7.3, 1200: 6.7}
# Metres up a second. The best climbers, on foot or on a bicycle, hold under 0.6.
FASTEST_CLIMB, SHORTEST_LIFT_S = 0.7, 120
# Holding a bicycle on a fast descent keeps the pulse above this.
SEATED_BPM = 80


def standing_still(sport: Sport, ride: Readings, *, trust_speed: bool) -> Mask:
    speed = ride.speed if trust_speed and sport.slowest else np.full(len(ride), np.nan)
    # Averaged too, because GPS drifts.
    moving = np.fmin(speed, _averaged(speed, 31)) >= sport.slowest
    still = ~(moving & ~np.isnan(speed)) & ~ride.pedalling
    idle = lasting(still & ~lasting((ride.heart_rate > 0) & ~ride.resting, 30), 120)
    if not idle.any():
        return idle
    # Someone who has left the watch running still walks about now and then.
    working = lasting(speed > WALKING, 10) | lasting(ride.power > 50, 5) | ride.straining
    idle |= marked(
        len(ride), [s for s in stretches(joined(idle, 300) & ~idle) if not working[s].any()]
    )
    stops = [s for s in stretches(idle) if length_of(s) >= _shortest_stop(sport, ride, speed, s)]
    found = marked(len(ride), stops)
    for stop in stops:
        # The pulse takes some minutes to come down.
        first = max(stop.start - 600, 0)
        halted = still[first : stop.start] & ~np.isnan(speed[first : stop.start])
        found[first : stop.start] |= np.minimum.accumulate(halted[::-1])[::-1]
    # With nothing to tell it from, this may be a treadmill or a trainer with no sensors.
    return found & (np.count_nonzero(~found) >= 120)


def in_a_vehicle(sport: Sport, ride: Readings) -> Mask:
    # No boat is rowed or paddled faster than a runner goes.
    if sport.on in ("foot", "boat"):
        journeys = _journeys(ride, too_fast_to_run(ride) | _run_without_effort(ride), 6.0)
        return marked(len(ride), [s for s in journeys if _is_driven(ride, s)])
    is_unknown = sport.key == "other"
    if not (sport.on == "wheels" or is_unknown) or not (ride.speed > 11).any():
        return np.zeros(len(ride), np.bool_)
    found = marked(len(ride), _journeys(ride, _too_fast_to_ride(ride), 14.0))
    # Where the device did not know the sport, what is mostly a drive is all a drive.
    return found | (is_unknown and 2 * found.sum() > len(ride))


def on_a_lift(ride: Readings) -> Mask:
    rising = within(ride.altitude[10:] - ride.altitude[:-10] > 10 * FASTEST_CLIMB, 11, len(ride))
    return marked(
        len(ride),
        [
            climb
            for climb in stretches(joined(rising, 30), SHORTEST_LIFT_S)
            # An altimeter that is being set right also rises quickly, but in jumps.
            if median(np.diff(ride.altitude[climb][::10])) > 10 * FASTEST_CLIMB
            and ride.pedalling[climb].mean() < 0.2
            and ride.straining[climb].mean() < 0.5
        ],
    )


def too_fast_to_run(ride: Readings) -> Mask:
    speed, found = np.nan_to_num(ride.speed), np.zeros(len(ride), np.bool_)
    if (speed > min(FASTEST_RUN.values())).any():
        for span, most in FASTEST_RUN.items():
            too_fast = within(means(np.where(found, 0, speed), span) > most, span, len(ride))
            found |= joined(too_fast & (speed > most), span // 10)
    return found


def _averaged(values: Seconds, span: int) -> Seconds:
    return means(np.pad(values, span // 2), span)


def _shortest_stop(sport: Sport, ride: Readings, speed: Seconds, stop: slice) -> float:
    def reads(values: Seconds) -> bool:
        return bool(np.isnan(values[stop]).mean() < 0.5)

    # A power meter's zeros add little load, and its head unit counts them too.
    if sport.effort == "power" and (ride.power > 0).any():
        return STOP_WITH_POWER_S if reads(speed) or reads(ride.power) else SILENCE_S
    if reads(speed):
        return STOP_AT_AN_END_S if stop.start < 60 or stop.stop > len(ride) - 60 else STOP_S
    if reads(ride.heart_rate):
        return STOP_WITHOUT_SPEED_S
    # Few sensors work under water, and elsewhere speed may not have been looked at.
    return np.inf if sport.under_water or reads(ride.speed) else SILENCE_S


def _run_without_effort(ride: Readings) -> Mask:
    """A bus in town is no faster than a good runner, whose pulse would be racing."""
    return lasting(joined((ride.speed > 6) & ride.resting & ~ride.pedalling, 5), 45)


def _too_fast_to_ride(ride: Readings) -> Mask:
    span = 180
    speed = means(ride.speed, span)
    carried = (means(ride.pedalling, span) < 0.1) & (means(ride.straining, span) < 0.5)
    fall = ride.altitude[: len(speed)] - ride.altitude[span - 1 :]
    # An altitude that never changes is a placeholder, and rules out no descent.
    is_level = (fall < 0.01 * speed * span) & (np.abs(np.diff(ride.altitude)) > 0).any()
    is_descent = fall >= 0.03 * speed * span
    fastest = np.where(is_level, np.where(means(ride.resting, span) > 0.8, 11, 16), 21)
    fastest[means(ride.heart_rate < SEATED_BPM, span) > 0.7] = 11
    too_fast = carried & (speed > np.where(is_descent, 28, fastest))
    return within(too_fast, span, len(ride)) & (ride.speed > 11) & ~ride.pedalling


def _journeys(ride: Readings, too_fast: Mask, top_speed: float) -> list[slice]:
    """Each from where the athlete's own going ended to where it resumed, red lights included."""
    if not too_fast.any():
        return []
    going = (ride.speed > 0.5) & (ride.speed < top_speed) & ~too_fast
    own = lasting(joined(going & ~ride.resting, 5), 90) | lasting(going & ride.pedalling, 10)
    # Without a reading of speed, nothing says that they were carried.
    own |= lasting(ride.pedalling & ~too_fast & ~(ride.speed >= top_speed), 30)
    return [s for s in stretches(~own) if too_fast[s].any()]


def _is_driven(ride: Readings, journey: slice) -> bool:
    """Otherwise the GPS has jumped, or this was a ride that was saved as a run."""
    during = ride[journey]
    if np.count_nonzero(during.speed > 6) < 45 or during.pedalling.mean() > 0.5:
        return False
    if median(during.speed) > 12:
        return True
    return during.straining.mean() < 0.5 and len(during) < len(ride) - 120
