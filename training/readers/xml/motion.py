"""Works out distance, speed and moving time. Positions go no further than this."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from training.metrics.timeline import LONGEST_GAP_S
from training.readers.recordings.track import Column, Track

Marks = NDArray[np.bool_]

_EARTH_RADIUS_M = 6_371_000
_FASTEST = 60  # m/s. A faster step is a bad fix.
_SLOWEST = 0.3  # m/s. A slower one is a fix wandering about.
_SHORTEST_PAUSE_S = 30
# Speed is taken over this long on either side, since a phone repeats its last fix.
_HALF_WINDOW_S = 2


class _Steps(NamedTuple):
    """From each of some rows of a track to the next of them."""

    rows: Marks
    metres: Column


def with_motion(track: Track) -> tuple[Track, int | None]:
    """The track with speed and distance in place of positions, and its moving time if known."""
    columns = {k: v for k, v in track.columns.items() if k not in ("latitude", "longitude")}
    steps = _odometer_steps(track) or _position_steps(track)
    if steps is None:
        return replace(track, columns=columns), None
    time = track.time[steps.rows]
    metres = np.where(steps.metres <= _FASTEST * np.diff(time), steps.metres, 0)
    metres[_pauses(track[steps.rows], metres)] = 0
    odometer = np.concatenate(([0], metres.cumsum()))
    columns["distance"] = np.interp(track.time, time, odometer, left=np.nan, right=np.nan)
    speed = _speed(track, time.astype(np.float64), odometer)
    if not _agrees(columns.get("speed"), speed):
        columns["speed"] = speed
    track = replace(track, columns=columns)
    return track, _moving_seconds(track, speed)


def _odometer_steps(track: Track) -> _Steps | None:
    if (odometer := track.columns.get("distance")) is None:
        return None
    rows = ~np.isnan(odometer)
    metres = np.diff(odometer[rows])
    # It may start again with each lap. If it falls often, it holds each step and not their sum.
    if np.count_nonzero(metres > 0) <= 4 * np.count_nonzero(metres < 0):
        return None
    return _Steps(rows, metres.clip(min=0))


def _position_steps(track: Track) -> _Steps | None:
    latitude, longitude = track.columns.get("latitude"), track.columns.get("longitude")
    if latitude is None or longitude is None:
        return None
    # Devices with no fix write 0, 0.
    rows = np.abs(latitude) + np.abs(longitude) > 0
    north, east = np.radians(latitude[rows]), np.radians(longitude[rows])
    haversine = np.sin(np.diff(north) / 2) ** 2
    haversine += np.cos(north[:-1]) * np.cos(north[1:]) * np.sin(np.diff(east) / 2) ** 2
    metres = 2 * _EARTH_RADIUS_M * np.arcsin(np.sqrt(haversine.clip(0, 1)))
    return _Steps(rows, metres) if metres.any() else None


def _pauses(track: Track, metres: Column) -> Marks:
    """Marks the gaps that were not travelled. One crossed at the usual speed is a tunnel."""
    seconds = np.diff(track.time)
    speed = metres / seconds
    usual = np.median(speed[speed >= _SLOWEST]) if (speed >= _SLOWEST).any() else np.inf
    long = seconds > max(_SHORTEST_PAUSE_S, 3 * np.quantile(seconds, 0.75, method="lower"))
    resumed = np.diff(track.columns["segment"]) != 0
    travelled = (speed > usual / 3) & (speed < usual * 2)
    pauses: Marks = (long & ~travelled) | (resumed & (seconds > LONGEST_GAP_S))
    return pauses


def _speed(track: Track, time: Column, odometer: Column) -> Column:
    before = (track.time - _HALF_WINDOW_S).clip(time[0], time[-1] - 1)
    after = (track.time + _HALF_WINDOW_S).clip(time[0] + 1, time[-1])
    metres = np.interp(after, time, odometer) - np.interp(before, time, odometer)
    measured = (track.time >= time[0]) & (track.time <= time[-1])
    return np.where(measured, metres / (after - before), np.nan)


def _agrees(recorded: Column | None, derived: Column) -> bool:
    """Some apps write a speed of zero throughout, and some write km/h."""
    if recorded is None:
        return False
    both = ~np.isnan(recorded + derived)
    expected = derived[both].sum()
    return not expected or bool(0.5 < recorded[both].sum() / expected < 1.5)


def _moving_seconds(track: Track, speed: Column) -> int:
    seconds, metres = np.diff(track.time), np.diff(track.columns["distance"])
    # With no fix, or with the pedals turning, there is no telling that the athlete stopped.
    active = ~(speed < _SLOWEST)
    for name in ("power", "cadence"):
        if name in track.columns:
            active |= track.columns[name] > 0
    short = seconds <= LONGEST_GAP_S
    moving = np.where(short, active[:-1] & active[1:], metres >= _SLOWEST * seconds)
    # The last sample stands for a second, as it does in elapsed time.
    return int(seconds[moving].sum() + active[-1])
