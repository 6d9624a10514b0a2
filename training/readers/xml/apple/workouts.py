"""The export's workouts, as summaries. Their samples lie scattered among all the other records."""

import datetime as dt
import math
from dataclasses import dataclass, field
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from training.readers.offsets import believable_offset
from training.readers.overlaps import without_copies
from training.readers.recordings.clock import LONGEST_ACTIVITY_S
from training.readers.records import ActivityRecord
from training.readers.sports import sport_named
from training.readers.xml.apple.scanning import Attributes, time_of, workout_tags
from training.readers.xml.values import number

_SECONDS_IN = {"min": 60, "s": 1, "sec": 1, "hr": 3600, "h": 3600}
METRES_IN = {"km": 1000, "mi": 1609.344, "m": 1, "yd": 0.9144, "ft": 0.3048}
FASTEST = 50  # m/s, as an average
# Where `sport_named` would not know Apple's word.
_SPORTS = {"SwimBikeRun": "multisport", "CoreTraining": "strength", "MixedCardio": "cardio"}


@dataclass
class _Workout:
    attributes: Attributes
    statistics: list[Attributes] = field(default_factory=list)
    # Those of its intervals or legs, which its own sum up if it has any.
    of_parts: list[Attributes] = field(default_factory=list)
    is_in_a_part: bool = False
    zone: str = ""

    def figures(self, kind: str) -> list[Attributes]:
        def of_kind(statistics: list[Attributes]) -> list[Attributes]:
            return [each for each in statistics if f"Identifier{kind}" in each.get("type", "")]

        return of_kind(self.statistics) or of_kind(self.of_parts)


class Workouts:
    def __init__(self) -> None:
        self.tags = self.dropped = 0
        self._found: list[ActivityRecord] = []
        self._open: _Workout | None = None

    def scan(self, text: str) -> None:
        for name, attributes, ends in workout_tags(text):
            # Nights have a time zone too.
            if name == "MetadataEntry":
                if self._open:
                    self._open.zone = attributes.get("value", "")
                continue
            self.tags += 1
            if name == "Workout" and attributes:
                self._close()
                self._open = _Workout(attributes)
            if not (workout := self._open):
                continue
            if name == "WorkoutActivity":
                workout.is_in_a_part = not ends
            elif name == "WorkoutStatistics":
                listed = workout.of_parts if workout.is_in_a_part else workout.statistics
                listed.append(attributes)
            elif ends:
                self._close()

    def activities(self) -> list[ActivityRecord]:
        return list(without_copies(dict(enumerate(self._found))).values())

    def _close(self) -> None:
        if not self._open:
            return
        activity, self._open = _activity(self._open), None
        if not activity:
            self.dropped += 1
        elif activity.sport != "transition":
            self._found.append(activity)


def _activity(workout: _Workout) -> ActivityRecord | None:
    """None if it cannot be believed."""
    given = workout.attributes
    if not (start := time_of(given.get("startDate"))):
        return None
    elapsed = ((time_of(given.get("endDate")) or start) - start).total_seconds()
    moving = _amount(given.get("duration"), _SECONDS_IN.get(given.get("durationUnit", "min")))
    moving = moving or elapsed
    if not 1 <= moving <= max(moving, elapsed) <= LONGEST_ACTIVITY_S:
        return None
    metres = _metres(workout)
    kind = given.get("workoutActivityType", "").removeprefix("HKWorkoutActivityType")
    return ActivityRecord(
        sport=sport_named(_SPORTS.get(kind, kind)),
        start=start,
        moving_s=round(moving),
        elapsed_s=round(max(moving, elapsed)),
        distance_m=round(metres, 1) if 0 < metres <= FASTEST * moving else None,
        average_hr=_average(workout.figures("HeartRate"), 25, 250),
        average_power=_average(workout.figures("CyclingPower"), 1, 2000),
        utc_offset_minutes=_offset(start, workout.zone),
    )


def _offset(start: dt.datetime, zone: str) -> int | None:
    """Not from the time as it is written, which is in the phone's zone on the day of the export."""
    try:
        return believable_offset(start.astimezone(ZoneInfo(zone)).utcoffset())
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return None


def _metres(workout: _Workout) -> float:
    """Before iOS 16 it stands on the workout itself."""
    given = workout.attributes
    total = _amount(given.get("totalDistance"), METRES_IN.get(given.get("totalDistanceUnit", "")))
    return total or sum(
        _amount(each.get("sum"), METRES_IN.get(each.get("unit", "")))
        for each in workout.figures("Distance")
    )


def _average(statistics: list[Attributes], lowest: float, highest: float) -> float | None:
    """Of several parts, weighted by their lengths."""
    total = seconds = 0.0
    for each in statistics:
        if lowest <= (value := number(each.get("average"))) <= highest:
            start, end = time_of(each.get("startDate")), time_of(each.get("endDate"))
            length = max((end - start).total_seconds(), 1) if start and end else 1
            total, seconds = total + value * length, seconds + length
    return round(total / seconds, 1) if seconds else None


def _amount(text: str | None, unit: float | None) -> float:
    value = number(text)
    return value * (unit or 0) if math.isfinite(value) else 0
