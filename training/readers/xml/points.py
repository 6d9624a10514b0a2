"""Gathers the track points of TCX and GPX, which differ only in the names of their fields."""

import datetime as dt
import math
from array import array

import numpy as np

from training.readers.offsets import believable_offset
from training.readers.recordings.clock import EPOCH
from training.readers.recordings.track import Track, mended
from training.readers.records import UnreadableFile
from training.readers.xml.values import moment, number

MAX_POINTS = 500_000

NO_ZONE = "The file's times have no time zone, so they were read as UTC."
UNREADABLE_TIMES = "Some samples were left out because their times could not be read."
TOO_LONG = "The recording lasts longer than an activity can. Only its beginning was read."

# For each column: its lowest and highest believable values, and the fields that may hold it.
_COLUMNS = {
    "power": (0, 10_000, "watts power powerinwatts pwr"),
    "heart_rate": (1, 254, "heartratebpm hr heartrate heart_rate"),
    "cadence": (0, 254, "cadence cad runcadence"),
    "speed": (0, 100, "speed"),
    "altitude": (-500, 9_000, "altitudemeters ele altitude"),
    "distance": (0, 1e8, "distancemeters distance"),
    "latitude": (-90, 90, "latitudedegrees lat"),
    "longitude": (-180, 180, "longitudedegrees lon"),
    "segment": (0, math.inf, ""),
}
_PLACES = {
    field: place for place, (*_, fields) in enumerate(_COLUMNS.values()) for field in fields.split()
}


class Points:
    """The points of one activity."""

    def __init__(self) -> None:
        self.warnings: dict[str, None] = {}
        self.segment = 0
        self.utc_offset_minutes: int | None = None
        self._stamps = array("q")
        self._values = array("d")

    def __len__(self) -> int:
        return len(self._stamps)

    def add(self, fields: dict[str, str]) -> None:
        if (stamp := self.stamp(fields.get("time"))) is None:
            if "time" in fields:
                self.warnings[UNREADABLE_TIMES] = None
            return
        if len(self._stamps) >= MAX_POINTS:
            raise UnreadableFile(f"An activity has more than the limit of {MAX_POINTS:,} points.")
        row = [math.nan] * len(_COLUMNS)
        row[-1] = self.segment
        for field, text in fields.items():
            if (place := _PLACES.get(field)) is not None:
                row[place] = number(text)
        self._stamps.append(stamp)
        self._values.extend(row)

    def stamp(self, text: str | None) -> int | None:
        if (time := moment(text)) is None:
            return None
        if time.tzinfo is None:
            self.warnings[NO_ZONE] = None
            time = time.replace(tzinfo=dt.UTC)
        # Z and +00:00 are how any program writes an instant, so they say nothing of the place.
        if self.utc_offset_minutes is None and (ahead := time.utcoffset()):
            self.utc_offset_minutes = believable_offset(ahead)
        # No clock is right about a later year, and dates near 9999 overflow.
        return math.floor((time - EPOCH).total_seconds()) if time.year < 2200 else None

    def track(self) -> Track:
        stamps, columns = np.array(self._stamps, np.int64), {}
        table = np.frombuffer(self._values).reshape(-1, len(_COLUMNS))
        for values, (name, (lowest, highest, _)) in zip(table.T, _COLUMNS.items(), strict=True):
            if (believable := (values >= lowest) & (values <= highest)).any():
                columns[name] = np.where(believable, values, np.nan)
        track = mended(Track(stamps, stamps, np.arange(len(stamps)), columns))
        if track.is_too_long:
            self.warnings[TOO_LONG] = None
            return track.beginning()
        return track
