"""The device's own summaries, and the stretch of the track that belongs to each."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from training.readers.fit.profile import TIMESTAMP, Session
from training.readers.fit.sports import sport_name
from training.readers.fit.tables import Messages, Table
from training.readers.recordings.activities import Summary
from training.readers.recordings.track import Track

MAX_SESSIONS = 100
# Fewer records than this after the last session are debris, not a leg that was cut short.
_SHORTEST_LEG = 60
_NEAR_S = 3600


class Leg(NamedTuple):
    summary: Summary
    track: Track


def read_summaries(messages: Messages) -> list[Summary]:
    """In order of starting, and each only once."""
    sessions = messages.table(Session.MESSAGE)
    summaries: list[Summary] = []
    for row in range(min(len(sessions), MAX_SESSIONS)):
        summary = _summary(sessions, row)
        if summary.start is None and summaries:
            summary = replace(summary, start=_end(summaries[-1]))
        summaries.append(summary)
    distinct = {(summary.start, summary.sport): summary for summary in summaries}
    return sorted(distinct.values(), key=lambda summary: summary.start or 0)


def borne_out(summaries: list[Summary], track: Track) -> list[Summary]:
    """Leaves out the sessions that no sample is near. Damaged bytes can read as such."""
    return [
        summary
        for summary in summaries
        if summary.start is None or np.abs(track.stamps - summary.start).min() <= _NEAR_S
    ]


def share_out(summaries: list[Summary], track: Track) -> list[Leg]:
    """Cuts the track where each session starts, since the lengths are less often right."""
    if not summaries:
        return [Leg(Summary(), track)] if len(track) else []
    cuts = [0]
    for summary in summaries[1:]:
        cuts.append(max(cuts[-1], track.first_row_from(summary.start or 0)))
    legs = [
        Leg(summary, track[first:last])
        for summary, first, last in zip(summaries, cuts, [*cuts[1:], len(track)], strict=True)
    ]
    last = max((index for index, (_, leg) in enumerate(legs) if len(leg)), default=0)
    legs[last : last + 1] = _with_remainder(*legs[last])
    return legs


def _with_remainder(summary: Summary, track: Track) -> list[Leg]:
    """Parts a session from the records that were written after it had been closed."""
    end = _end(summary)
    if not len(track) or end is None or summary.position is None:
        return [Leg(summary, track)]
    if not track.positions[0] < summary.position < track.positions.max():
        return [Leg(summary, track)]
    during = (track.stamps >= (summary.start or 0)) & (track.stamps <= end)
    later = (track.positions > summary.position) & ~during
    legs = [Leg(summary, track[~later])]
    remainder = track[later & (track.stamps > end)]
    if np.count_nonzero(np.diff(remainder.stamps) == np.diff(remainder.time)) >= _SHORTEST_LEG:
        legs.append(Leg(Summary(), remainder))
    return legs


def _summary(sessions: Table, row: int) -> Summary:
    def scaled(field: int, scale: int) -> float | None:
        value = sessions.value(row, field)
        return None if value is None or value < 0 else value / scale

    start, elapsed_s = sessions.value(row, Session.START), scaled(Session.ELAPSED, 1000)
    if not start and elapsed_s and (written_at := sessions.value(row, TIMESTAMP)):
        start = written_at - round(elapsed_s)
    return Summary(
        sport=sport_name(
            sessions.value(row, Session.SPORT), sessions.value(row, Session.SUB_SPORT)
        ),
        start=start,
        timer_s=scaled(Session.TIMER, 1000),
        elapsed_s=elapsed_s,
        distance_m=scaled(Session.DISTANCE, 100),
        load=scaled(Session.LOAD, 10),
        position=int(sessions.positions[row]),
    )


def _end(summary: Summary) -> int | None:
    length = max(summary.elapsed_s or 0, summary.timer_s or 0)
    return summary.start + round(length) if summary.start is not None and length else None
