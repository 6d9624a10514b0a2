"""Removes what a device went on recording while its timer was stopped."""

from typing import NamedTuple

import numpy as np

from training.metrics.timeline import recorded_seconds
from training.readers.fit.profile import Event
from training.readers.fit.tables import Messages
from training.readers.recordings.track import Column, Track

_TIMER = 0
_START = 0
_STOPS = (1, 4, 8, 9)
# Devices write the odd record as the timer stops or starts. That is not recording through it.
_NEGLIGIBLE_RECORDS = 10


class Pauses(NamedTuple):
    stops: Column  # rising
    restarts: Column


def read_pauses(messages: Messages) -> Pauses | None:
    """From each stop to the next start. A stop that no start follows may be a lost event."""
    events = messages.table(Event.MESSAGE)
    times, kinds = messages.timestamps(events), events.column(Event.EVENT)
    types = events.column(Event.TYPE)
    if times is None or kinds is None or types is None:
        return None
    timer = (kinds == _TIMER) & (times >= 0)
    times, types = times[timer], types[timer]
    resumed = (types[:-1, None] == _STOPS).any(axis=1) & (types[1:] == _START)
    stops, restarts = times[:-1][resumed], times[1:][resumed]
    if not len(stops):
        return None
    order = stops.argsort()
    return Pauses(stops[order], restarts[order])


def while_running(track: Track, pauses: Pauses | None, timer_s: float | None) -> Track:
    active = _without_pauses(track, pauses)
    if active is track or not timer_s:
        return active
    # A lost "start" event makes riding look like a pause. The timer's total tells which it was.
    return min(active, track, key=lambda rows: abs(recorded_seconds(rows.time) - timer_s))


def _without_pauses(track: Track, pauses: Pauses | None) -> Track:
    if pauses is None:
        return track
    latest = pauses.stops.searchsorted(track.stamps) - 1
    paused = (latest >= 0) & (track.stamps < pauses.restarts[latest])
    return track[~paused] if np.count_nonzero(paused) > _NEGLIGIBLE_RECORDS else track
