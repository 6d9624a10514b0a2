"""Builds an activity from a summary and its samples, checking the one against the other."""

import datetime as dt
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from training.metrics.streams import Streams
from training.metrics.timeline import recorded_seconds
from training.readers.recordings.clock import (
    EPOCH,
    FIRST_CALENDAR_TIME,
    LONGEST_ACTIVITY_S,
    LONGEST_PAUSE_S,
)
from training.readers.recordings.track import Track
from training.readers.records import ActivityRecord

NO_DATE = "The device's clock was not set, so this activity has no calendar date."
CLOCK_JUMPED = "The device's clock jumped during the activity. The jump is not counted as time."

_ROUNDING_S = 5
_FASTEST = 50  # m/s, as an average
_HIGHEST_LOAD_AN_HOUR = 400


@dataclass(frozen=True)
class Summary:
    """What a file claims about a whole activity. Any of it may be absent or wrong."""

    sport: str | None = None
    start: int | None = None
    timer_s: float | None = None
    elapsed_s: float | None = None
    distance_m: float | None = None
    load: float | None = None
    position: int | None = None  # in the file; None stands for a session that was never written


def build_activity(
    summary: Summary,
    track: Track,
    sport: str,
    *,
    active: Track,
    rr: NDArray[np.uint16] | None = None,
) -> ActivityRecord:
    """`active` is the part of the track that was recorded while the timer ran."""
    lead_in = _lead_in(summary, track)
    streams = None
    if len(active):
        time = (active.time - track.time[0] + lead_in).astype(np.int32)
        streams = _streams(time, active, rr)
    moving_s, elapsed_s = _durations(summary, streams)
    return ActivityRecord(
        sport=sport,
        start=_start(summary, track, lead_in),
        moving_s=moving_s,
        elapsed_s=elapsed_s,
        distance_m=_distance(summary, track, elapsed_s),
        reported_load=_reported_load(summary, elapsed_s),
        streams=streams,
    )


def _lead_in(summary: Summary, track: Track) -> int:
    """The seconds from the session's start to its first sample, if that is believable."""
    if summary.start is None or not len(track):
        return 0
    seconds = int(track.stamps[0]) - summary.start
    longest = min(max(summary.elapsed_s or 0, summary.timer_s or 0, 60), LONGEST_PAUSE_S)
    return seconds if 0 < seconds < longest else 0


def _start(summary: Summary, track: Track, lead_in: int) -> dt.datetime | None:
    """The session's start if the samples bear it out, else the first sample's time."""
    claimed = summary.start or 0
    candidates = [claimed]
    if len(track):
        span = int(track.time[-1] - track.time[0])
        # These differ if the clock was set during the activity, and either may be the true one.
        sampled = [int(track.stamps[0]) - lead_in, int(track.stamps[-1]) - span - lead_in]
        borne_out = any(abs(claimed - stamp) <= max(span / 2, _ROUNDING_S) for stamp in sampled)
        candidates = [claimed, *sampled] if borne_out else [*sampled, claimed]
    stamp = next((stamp for stamp in candidates if stamp >= FIRST_CALENDAR_TIME), None)
    return None if stamp is None else EPOCH + dt.timedelta(seconds=stamp)


def _streams(time: NDArray[np.int32], track: Track, rr: NDArray[np.uint16] | None) -> Streams:
    columns = {
        name: column.astype(np.float32)
        for name in ("power", "heart_rate", "cadence", "speed", "altitude")
        if (column := track.columns.get(name)) is not None and not np.isnan(column).all()
    }
    return Streams(time, rr=rr, **columns)


def _durations(summary: Summary, streams: Streams | None) -> tuple[int | None, int | None]:
    """Moving and elapsed time: the device's where they are believable, else the samples'."""
    recorded, span, longest = 0, 0, LONGEST_ACTIVITY_S
    if streams is not None:
        recorded, span = recorded_seconds(streams.time), int(streams.time[-1]) + 1
        longest = min(longest, span + LONGEST_PAUSE_S)
    timer, elapsed = (
        round(claim) if claim and recorded / 4 <= claim <= longest else 0
        for claim in (summary.timer_s, summary.elapsed_s)
    )
    if elapsed and timer > elapsed + _ROUNDING_S:
        timer, elapsed = elapsed, timer
    if not timer:
        timer = min(recorded, elapsed) if recorded > 1 and elapsed else elapsed or recorded
    return timer or None, max(timer, elapsed or span) or None


def _distance(summary: Summary, track: Track, elapsed_s: int | None) -> float | None:
    furthest = _FASTEST * (elapsed_s or LONGEST_ACTIVITY_S)
    if summary.distance_m and summary.distance_m <= furthest:
        return summary.distance_m
    odometer = track.columns.get("distance")
    if odometer is not None and len(readings := odometer[odometer >= 0]):
        covered = round(float(readings[-1] - readings[0]), 2)
        if 0 < covered <= furthest:
            return covered
    return 0.0 if summary.distance_m == 0 else None


def _reported_load(summary: Summary, elapsed_s: int | None) -> float | None:
    highest = _HIGHEST_LOAD_AN_HOUR * max((elapsed_s or 0) / 3600, 1)
    return summary.load if summary.load and summary.load <= highest else None
