"""Removes what a device went on recording while its timer was stopped."""

import numpy as np

from training.readers.fit.profile import Event
from training.readers.fit.tables import Messages
from training.readers.fit.track import Track

_TIMER = 0
_START = 0
_STOPS = (1, 4, 8, 9)
# Devices write the odd record as the timer stops or starts. That is not recording through it.
_NEGLIGIBLE_RECORDS = 10

Pause = tuple[float, float]


def read_pauses(messages: Messages) -> list[Pause]:
    """From each stop to the next start. A stop that no start follows may be a lost event."""
    events = messages.table(Event.MESSAGE)
    times, kinds = messages.timestamps(events), events.column(Event.EVENT)
    types = events.column(Event.TYPE)
    if times is None or kinds is None or types is None:
        return []
    timer = (kinds == _TIMER) & (times >= 0)
    pauses, stopped_at = [], None
    for time, event_type in zip(times[timer].tolist(), types[timer].tolist(), strict=True):
        if event_type in _STOPS:
            stopped_at = time
        elif event_type == _START and stopped_at is not None:
            if stopped_at < time:
                pauses.append((stopped_at, time))
            stopped_at = None
    return sorted(pauses)


def without_pauses(track: Track, pauses: list[Pause]) -> Track:
    if not pauses:
        return track
    stops, restarts = np.array([(-np.inf, -np.inf), *pauses]).T
    paused = track.stamps < restarts[stops.searchsorted(track.stamps) - 1]
    return track[~paused] if np.count_nonzero(paused) > _NEGLIGIBLE_RECORDS else track
