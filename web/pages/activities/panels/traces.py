"""An activity's charts: one for each sensor, on a shared clock with the pauses cut out."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from athletes import units
from training.metrics import traces
from training.metrics.heart_rate import heart_rate_each_second
from training.metrics.power import power_each_second
from training.metrics.streams import Samples, Streams
from training.metrics.timeline import Seconds, bridged, each_second, recorded_seconds
from training.sports import Sport, get_sport
from web.formats import clock, points

# In metres a second. Below it the athlete is standing, and pace runs off to infinity.
SLOWEST_PACE = 0.8


@dataclass(frozen=True, eq=False)
class Channel:
    key: str
    label: str
    unit: str
    summary: str
    values: Seconds
    digits: int = 0
    # Applied after averaging, because a mean of paces is not the pace of the mean speed.
    convert: Callable[[Seconds], Seconds] = np.asarray


def panel(
    streams: Streams, counted: Streams | None, sport: str, system: str, left_out: list[list[int]]
) -> dict[str, Any] | None:
    """The charts show all that was recorded, and their figures are of what counts."""
    channels = _channels(streams, sport, system)
    if counted is not streams:
        summaries = {c.key: c.summary for c in _channels(counted, sport, system)} if counted else {}
        channels = [replace(c, summary=summaries.get(c.key, "Left out")) for c in channels]
    if not channels or len(streams.time) < 2:
        return None
    seconds, pauses = recorded_seconds(streams.time), traces.pauses(streams.time)
    step = traces.step_for(seconds)
    data = {
        "time": list(range(0, seconds, step)),
        "pauses": [pause.after_s for pause in pauses],
        "left_out": left_out,
        "series": {
            c.key: points(c.convert(traces.thinned(c.values, step)), c.digits) for c in channels
        },
    }
    paused_s = sum(pause.seconds for pause in pauses)
    return {"channels": channels, "data": data, "step": step, "paused_s": paused_s}


def sensors(streams: Streams | None) -> str:
    """What a recording holds, which may be all that tells two of them apart."""
    if streams is None:
        return "summary only"
    columns = {
        "power": streams.power,
        "heart rate": streams.heart_rate,
        "cadence": streams.cadence,
        "speed": streams.speed,
        "RR": streams.rr,
    }
    return ", ".join(
        name for name, each in columns.items() if each is not None and (each > 0).any()
    )


def _channels(streams: Streams, sport: str, system: str) -> list[Channel]:
    motion = _pace if get_sport(sport).shows_pace else _speed
    candidates = (
        _as_recorded("power", "Power", "W", power_each_second(streams)),
        motion(streams, system),
        _as_recorded("heart_rate", "Heart rate", "bpm", heart_rate_each_second(streams)),
        _cadence(streams, get_sport(sport)),
        _altitude(streams, system),
    )
    return [channel for channel in candidates if channel]


def _as_recorded(key: str, label: str, unit: str, values: Seconds | None) -> Channel | None:
    if values is None:
        return None
    return Channel(key, label, unit, _mean_and_peak(values, unit), values)


def _cadence(streams: Streams, sport: Sport) -> Channel | None:
    if (rate := _readings(streams, streams.cadence)) is None:
        return None
    # Coasting is not slow pedalling.
    rate[rate <= 0] = np.nan
    if np.nanmedian(rate) < sport.fewest_steps:
        rate *= 2
    unit = "spm" if sport.fewest_steps else "rpm" if sport.on == "wheels" else "/min"
    return Channel("cadence", "Cadence", unit, _mean_and_peak(rate, unit), rate)


def _speed(streams: Streams, system: str) -> Channel | None:
    if (speed := _readings(streams, streams.speed)) is None:
        return None
    speed *= 3.6 / units.km_per_unit(system)
    unit = "km/h" if units.distance_unit(system) == "km" else "mph"
    return Channel("speed", "Speed", unit, _mean_and_peak(speed, unit, 1), speed, 1)


def _pace(streams: Streams, system: str) -> Channel | None:
    speed = _readings(streams, streams.speed)
    if speed is None or not (speed >= SLOWEST_PACE).any():
        return None
    speed[speed < SLOWEST_PACE] = np.nan
    metres, unit = 1000 * units.km_per_unit(system), f"/{units.distance_unit(system)}"
    summary = f"Average {clock(metres / np.nanmean(speed))} {unit} while moving"
    return Channel("pace", "Pace", unit, summary, speed, convert=lambda mean: metres / mean)


def _altitude(streams: Streams, system: str) -> Channel | None:
    height = _readings(streams, streams.altitude)
    if height is None or np.nanmin(height) == np.nanmax(height):
        return None
    unit, metres = ("m", 1) if units.distance_unit(system) == "km" else ("ft", 0.3048)
    height /= metres
    summary = f"From {np.nanmin(height):.0f} to {np.nanmax(height):.0f} {unit}"
    return Channel("altitude", "Altitude", unit, summary, height, 1)


def _readings(streams: Streams, samples: Samples | None) -> Seconds | None:
    """None for a sensor that is absent, or that never read above zero."""
    if samples is None or not (samples > 0).any():
        return None
    return bridged(each_second(streams.time, samples))


def _mean_and_peak(values: Seconds, unit: str, digits: int = 0) -> str:
    return f"Average {np.nanmean(values):.{digits}f} {unit}, peak {np.nanmax(values):.{digits}f}"
