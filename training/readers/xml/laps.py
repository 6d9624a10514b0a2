"""What the laps of a TCX activity claim, added up."""

from dataclasses import replace
from typing import NamedTuple

from training.readers.recordings.activities import Summary
from training.readers.records import ActivityRecord, UnreadableFile
from training.readers.xml.elements import Element
from training.readers.xml.points import Points
from training.readers.xml.values import number

MAX_LAPS = 10_000
_STRAY_POINTS = 2


class _Lap(NamedTuple):
    """A figure that is absent or impossible is 0."""

    start: int | None
    seconds: float
    metres: float
    power: float
    heart_rate: float
    points: int


class Laps:
    def __init__(self) -> None:
        self._laps: list[_Lap] = []
        self._points = 0

    def add(self, element: Element, points: Points) -> None:
        if len(self._laps) >= MAX_LAPS:
            raise UnreadableFile(f"An activity has more than the limit of {MAX_LAPS:,} laps.")

        def claim(field: str, highest: float) -> float:
            # A lap states its totals first, so in a cut file they cover samples that are lost.
            value = number(element.fields.get(field))
            return value if element.closed and 0 < value <= highest else 0

        lap = _Lap(
            start=points.stamp(element.fields.get("starttime")),
            seconds=claim("totaltimeseconds", 1e7),
            metres=claim("distancemeters", 1e8),
            power=claim("avgwatts", 2_500),
            heart_rate=claim("averageheartratebpm", 254),
            points=len(points) - self._points,
        )
        self._laps.append(lap)
        self._points = len(points)

    def summary(self, points: Points) -> Summary:
        start = self._laps[0].start if self._laps else None
        # Totals that leave out a recorded lap are worse than what the samples give.
        untimed = [lap.points for lap in self._laps if not lap.seconds]
        if max([*untimed, len(points) - self._points]) > _STRAY_POINTS:
            return Summary(start=start)
        timer_s = sum(lap.seconds for lap in self._laps)
        return Summary(
            start=start,
            timer_s=timer_s,
            elapsed_s=None if self._points else max(self._span(), timer_s),
            distance_m=round(sum(lap.metres for lap in self._laps), 2) or None,
        )

    def with_averages(self, activity: ActivityRecord) -> ActivityRecord:
        """The laps' averages stand in only for samples that the file does not have."""
        streams = activity.streams
        if streams is None or streams.power is None:
            activity = replace(activity, average_power=self._average("power"))
        if streams is None or streams.heart_rate is None:
            activity = replace(activity, average_hr=self._average("heart_rate"))
        return activity

    def _span(self) -> float:
        times = [(lap.start, lap.start + lap.seconds) for lap in self._laps if lap.start]
        return times[-1][1] - times[0][0] if times else 0

    def _average(self, measure: str) -> float | None:
        measured = [(lap.seconds, value) for lap in self._laps if (value := getattr(lap, measure))]
        total = sum(seconds for seconds, _ in measured)
        return round(sum(s * value for s, value in measured) / total, 1) if total else None
