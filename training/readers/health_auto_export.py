"""The JSON in which the app Health Auto Export saves or posts Apple Health."""

import datetime as dt
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from training.readers.overlaps import without_copies
from training.readers.recordings.clock import LONGEST_ACTIVITY_S
from training.readers.records import (
    ActivityRecord,
    FileContents,
    UnreadableFile,
    UnrecognisedFile,
    WellnessRecord,
)
from training.readers.sports import sport_named
from training.readers.tables.cells import key_of
from training.readers.xml.apple.days import days_of
from training.readers.xml.apple.nights import LONGEST_SLEEP_S, is_nap
from training.readers.xml.apple.samples import Sample, Samples
from training.readers.xml.apple.scanning import time_of
from training.readers.xml.apple.workouts import FASTEST, METRES_IN
from training.sports import CYCLING, SPORTS, SWIMMING

OPENING = re.compile(
    r'\{\s*"data"\s*:\s*\{\s*"(metrics|workouts|symptoms|ecg|stateOfMind|medications'
    r'|cycleTracking|heartRateNotifications)"'
)
# For each metric: the measure, and its lowest and highest believable values.
QUANTITIES = {
    "heart_rate_variability": ("hrv_sdnn", 1, 250),
    "resting_heart_rate": ("resting_hr", 20, 150),
}
STAGES = dict.fromkeys(("asleep", "core", "deep", "rem", "unspecified"), "asleep")
STAGES |= {"awake": "awake", "inbed": ""}
SECONDS_IN = {"hr": 3600, "min": 60, "s": 1}
# A workout is named in the phone's language, but its fields are not.
SPORT_WITH = {"cyclingDistance": CYCLING, "cyclingPower": CYCLING, "swimDistance": SWIMMING}

Row = dict[str, Any]
# A kind of sample, as `days_of` names them, and the sample.
Reading = tuple[str, Sample]


@dataclass
class Export:
    readings: list[Reading] = field(default_factory=list)
    activities: list[ActivityRecord] = field(default_factory=list)
    dropped: int = 0
    has_unknown_stages: bool = False

    @property
    def warnings(self) -> list[str]:
        notes = {
            f"Records left out for an impossible value or time: {self.dropped:,}.": self.dropped,
            "Its stages of sleep are not in English. Turn on Summarize Data in the app.": (
                self.has_unknown_stages
            ),
        }
        return [note for note, applies in notes.items() if applies]


def is_health_auto_export(start: str) -> bool:
    return bool(OPENING.match(start))


def read_health_auto_export(data: bytes) -> FileContents:
    export = parse(data)
    days, warnings = days_from(export.readings), export.warnings
    if not days and not export.activities:
        nothing = "This export holds no HRV, resting heart rate, sleep or workout."
        raise (UnreadableFile if warnings else UnrecognisedFile)(" ".join([nothing, *warnings]))
    return FileContents(
        "apple_health", export.activities, days, warnings=warnings, skipped=export.dropped
    )


def days_from(readings: Iterable[Reading]) -> list[WellnessRecord]:
    samples: defaultdict[str, Samples] = defaultdict(Samples)
    for kind, sample in readings:
        samples[kind].add(sample)
    return days_of(samples)


def parse(data: bytes) -> Export:
    try:
        whole = json.loads(data)
    except (ValueError, RecursionError):
        raise UnreadableFile("It is cut short, or is not JSON.") from None
    if not isinstance(whole, dict) or not isinstance(parts := whole.get("data"), dict):
        raise UnreadableFile('It has no "data" with "metrics" or "workouts" in it.')
    export = Export()
    for metric in _rows(parts.get("metrics")):
        name, unit = str(metric.get("name")), SECONDS_IN.get(str(metric.get("units")), 3600)
        if name in QUANTITIES or name == "sleep_analysis":
            for row in _rows(metric.get("data")):
                found = _quantity(name, row) if name in QUANTITIES else _sleep(row, unit, export)
                export.readings += found or []
                export.dropped += found is None
    if export.has_unknown_stages:
        # "REM" is the same in every language, and would pass for the whole night.
        export.readings = [each for each in export.readings if each[0] not in STAGES.values()]
    activities = [*map(_activity, _rows(parts.get("workouts")))]
    export.dropped += activities.count(None)
    kept = (each for each in activities if each and each.sport != "transition")
    export.activities = list(without_copies(dict(enumerate(kept))).values())
    return export


def _quantity(name: str, row: Row) -> list[Reading] | None:
    measure, lowest, highest = QUANTITIES[name]
    at, value = _time(row.get("date")), _number(row.get("qty"))
    return [(measure, _sample(at, value))] if at and lowest <= value <= highest else None


def _sleep(row: Row, unit: int, export: Export) -> list[Reading] | None:
    if "value" not in row:
        return _whole_night(row, unit)
    start, end = _time(row.get("startDate")), _time(row.get("endDate"))
    if not (start and end and 0 <= (seconds := (end - start).total_seconds()) <= LONGEST_SLEEP_S):
        return None
    stage = STAGES.get(key_of(str(row["value"])))
    export.has_unknown_stages |= stage is None
    return [(stage, _sample(start.astimezone(end.tzinfo), seconds))] if stage else []


def _whole_night(row: Row, unit: int) -> list[Reading] | None:
    """Without "totalSleep", "asleep" is either the whole night or its part that has no stage."""
    staged, asleep = (
        sum(_number(row.get(k)) for k in ("core", "deep", "rem")),
        _number(row.get("asleep")),
    )
    total = _number(row.get("totalSleep")) or (asleep if asleep >= staged else asleep + staged)
    if not (seconds := total * unit):
        return []
    start, end = _time(row.get("sleepStart")), _time(row.get("sleepEnd"))
    if not (woke := end or _time(row.get("date")) or _time(f"{row.get('date')} 00:00:00 +0000")):
        return None
    if not 0 < seconds <= LONGEST_SLEEP_S:
        return None
    night = _sample(woke, seconds)
    if is_nap(seconds, night.start, night.offset):
        return []
    # Its span tells which readings of HRV were taken asleep.
    if start and end and 0 < (span := (end - start).total_seconds()) <= LONGEST_SLEEP_S:
        return [("slept", night), ("asleep", _sample(start.astimezone(end.tzinfo), span))]
    return [("slept", night)]


def _activity(row: Row) -> ActivityRecord | None:
    if not (start := _time(row.get("start"))):
        return None
    elapsed = ((_time(row.get("end")) or start) - start).total_seconds()
    moving = _number(row.get("duration")) or elapsed
    if not 1 <= moving <= max(moving, elapsed) <= LONGEST_ACTIVITY_S:
        return None
    sport = sport_named(str(row.get("name") or ""))
    if all(sport != each.key for each in SPORTS):
        sport = next((shown for name, shown in SPORT_WITH.items() if row.get(name)), sport)
    distance = _part(row, "distance")
    metres = _number(distance.get("qty")) * METRES_IN.get(str(distance.get("units")), 0)
    pulses = [_part(row, "avgHeartRate"), _part(_part(row, "heartRate"), "avg")]
    return ActivityRecord(
        sport=sport,
        start=start,
        moving_s=round(moving),
        elapsed_s=round(max(moving, elapsed)),
        distance_m=round(metres, 1) if 0 < metres <= FASTEST * moving else None,
        average_hr=_mean(pulses, 25, 250) or _mean(_rows(row.get("heartRateData")), 25, 250),
        average_power=_mean(_rows(row.get("cyclingPower")), 0, 2000) or None,
    )


def _mean(rows: Iterable[Row], lowest: float, highest: float) -> float | None:
    values = (_number(row.get("Avg", row.get("qty"))) for row in rows)
    believed = [each for each in values if lowest <= each <= highest]
    return round(fmean(believed), 1) if believed else None


def _sample(at: dt.datetime, value: float) -> Sample:
    return Sample(at.timestamp(), (at.utcoffset() or dt.timedelta()).total_seconds(), value)


def _rows(value: Any) -> Iterator[Row]:
    return (row for row in (value if isinstance(value, list) else ()) if isinstance(row, dict))


def _part(row: Row, name: str) -> Row:
    return part if isinstance(part := row.get(name), dict) else {}


def _time(value: Any) -> dt.datetime | None:
    return time_of(value[:100]) if isinstance(value, str) else None


def _number(value: Any) -> float:
    """0 for whatever is no number."""
    if isinstance(value, str) and re.fullmatch(r"\d{1,12}(\.\d+)?", value, re.ASCII):
        return float(value)
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return float(value) if is_number and abs(value) < 1e12 else 0
