"""From a session to an activity for each of its exercises."""

import datetime as dt
import json
import re
from dataclasses import replace

import numpy as np
from pydantic import ValidationError

from training.readers.offsets import believable_offset
from training.readers.polar.shapes import Exercise, Samples, Session
from training.readers.polar.sports import sport_of
from training.readers.recordings.activities import Summary, build_activity
from training.readers.recordings.clock import EPOCH, LONGEST_ACTIVITY_S, Integers
from training.readers.recordings.guessing import guess_sport
from training.readers.recordings.track import Column, Track
from training.readers.records import ActivityRecord, FileContents, UnreadableFile
from training.readers.tables.cells import clean_text

TELLING_KEYS = (r'"startTime"', r'"stopTime"', r'"durationMillis"|"duration"\s*:\s*"PT')
# By column: the newer name of its series, the older, and the range that is believed.
SERIES = {
    "heart_rate": ("HEART_RATE", "heart_rate", 25, 250),
    "speed": ("SPEED", "speed", 0, 400),
    "cadence": ("CADENCE", "cadence", 0, 255),
    "altitude": ("ALTITUDE", "altitude", -500, 9000),
    "power": ("POWER", "", 0, 65_000),
    "left": ("LEFT_CRANK_CURRENT_POWER", "left_pedal_crank_based_power", 0, 32_000),
    "right": ("RIGHT_CRANK_CURRENT_POWER", "right_pedal_crank_based_power", 0, 32_000),
}
KMH = 1 / 3.6


def is_polar_session(opening: str) -> bool:
    return opening.startswith("{") and all(re.search(key, opening) for key in TELLING_KEYS)


def read_polar_session(data: bytes) -> FileContents:
    try:
        session = Session.model_validate_json(data.decode(json.detect_encoding(data), "replace"))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "its JSON"
        raise UnreadableFile(f"This Polar session is damaged in {place}: {first['msg']}.") from None
    legs = session.exercises or [session]
    if len(legs) == 1:
        # What the athlete corrected in Flow, and the mean pulse, may stand on the session alone.
        shared = {name: getattr(session, name) for name in ("sport", "distance", "average_hr")}
        legs = [legs[0].model_copy(update={n: v for n, v in shared.items() if v})]
    name = clean_text((session.name or "")[:200])
    found = [replace(_activity(leg, session), name=name) for leg in legs]
    return FileContents("polar", [each for each in found if each.sport != "transition"])


def _activity(leg: Exercise, session: Session) -> ActivityRecord:
    offset = session.offset if leg.offset is None else leg.offset
    start = leg.start_time.replace(tzinfo=dt.UTC) - dt.timedelta(minutes=offset or 0)
    stamp = int((start - EPOCH).total_seconds())
    track = _track(leg.samples or Samples(), leg.start_time, stamp)
    elapsed = (leg.stop_time - leg.start_time).total_seconds() if leg.stop_time else 0
    summary = Summary(None, stamp, leg.seconds, max(elapsed, leg.seconds or 0), leg.distance)
    sport = sport_of(leg.sport) if leg.sport else guess_sport(track)
    activity = build_activity(summary, track, sport, active=track)
    if leg.average_hr and 25 <= leg.average_hr <= 250:
        activity = replace(activity, average_hr=leg.average_hr)
    if offset is None:
        time = leg.start_time.time().replace(microsecond=0)
        return replace(activity, start=None, date=leg.start_time.date(), time=time)
    return replace(activity, utc_offset_minutes=believable_offset(dt.timedelta(minutes=offset)))


def _track(samples: Samples, start: dt.datetime, stamp: int) -> Track:
    found = {}
    for column, (newer, older, low, high) in SERIES.items():
        seconds, values = _series(samples, newer, older, start)
        sound = (values >= low) & (values <= high)
        sound &= (seconds >= 0) & (seconds <= LONGEST_ACTIVITY_S)
        if sound.any():
            found[column] = seconds[sound], values[sound]
    time = np.unique(np.concatenate([np.zeros(0, np.int64), *(s for s, _ in found.values())]))
    columns = {}
    for column, (seconds, values) in found.items():
        columns[column] = np.full(len(time), np.nan)
        columns[column][time.searchsorted(seconds)] = values
    if "speed" in columns:
        columns["speed"] *= KMH
    # Power is written by leg. Of a meter that does not tell them apart, the left gets half.
    if legs := [columns.pop(side) for side in ("left", "right") if side in columns]:
        first, last = legs[0], legs[-1]
        both = np.where(np.isnan(first), last, first) + np.where(np.isnan(last), first, last)
        columns.setdefault("power", both)
    return Track(time + stamp, time + stamp, np.arange(len(time)), columns)


def _series(
    samples: Samples, newer: str, older: str, start: dt.datetime
) -> tuple[Integers, Column]:
    """Seconds from the start, and values."""
    for series in samples.samples:
        if series.type == newer:
            seconds = np.arange(len(series.values)) * series.interval_millis // 1000
            return seconds, np.array(series.values, float)
    readings = getattr(samples, older, [])
    since = [round((reading.date_time - start).total_seconds()) for reading in readings]
    return np.array(since, np.int64), np.array([reading.value for reading in readings], float)
