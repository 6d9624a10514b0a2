"""Fitbit's account archive, from Google Takeout.

Most of it comes twice: as Fitbit's JSON, and as Google's tables, which alone hold the latest days.
"""

import datetime as dt
import re
from dataclasses import replace

from training.readers.overlaps import without_copies
from training.readers.tables.cells import BadCell, key_of
from training.readers.tables.dates import offset_from_utc
from training.readers.tables.flags import parse_flag
from training.readers.tables.numbers import Quantity
from training.readers.vendors.activities import Activities, activities, with_offsets
from training.readers.vendors.days import Days, best_of_each_day, wellness
from training.readers.vendors.layouts import Layout
from training.readers.vendors.measures import METRES, RESTING_HR, Measure, sleep_in, time_in
from training.readers.vendors.sheet import Sheet

# Its "nremhr" is the pulse in sleep, which must not share a baseline with the resting one.
DAILY_HRV = {
    "date": "timestamp",
    "hrv": "rmssd | average heart rate variability milliseconds",
    "mark": "nremhr | entropy | non rem heart rate beats per minute",
}
RESTING_JSON = {"date": "dateTime", "resting_hr": "value.value", "mark": "value.error"}
RESTING_TABLE = {"date": "timestamp", "resting_hr": "beats per minute"}
DAILY_READINESS = {
    "date": "date | timestamp",
    "readiness": "readiness_score_value | score",
    "mark": "readiness_score_value | readiness level",
}
SLEEP_JSON = {
    "date": "dateOfSleep",
    "end": "endTime",
    "minutes": "minutesAsleep",
    "main": "mainSleep | isMainSleep",
}
SLEEP_TABLE = {
    "date": "sleep_end",
    "offset": "end_utc_offset",
    "minutes": "minutes_asleep",
    "version": "algorithm_version",
}
EXERCISE_JSON = {
    "date": "startTime",
    "sport": "activityName",
    "moving": "activeDuration",
    "elapsed": "duration",
    "distance": "distance",
    "unit": "distanceUnit",
    "hr": "averageHeartRate",
}
EXERCISE_TABLE = {
    "date": "exercise_start",
    "end": "exercise_end",
    "offset": "utc_offset",
    "sport": "activity_name",
    "tracked": "tracker_total_distance_mm",
    "typed": "manually_logged_total_distance_mm",
    "hr": "tracker_avg_heart_rate",
}

METRES_IN = {"kilometer": 1000, "mile": 1609.344, "meter": 1, "yard": 0.9144}
DISTANCE = Measure(Quantity(0, 50_000))
MILLIMETRES = Measure(replace(METRES.quantity, units={"mm": 0.001}), "mm")
RESTING_RATE = RESTING_HR._replace(convert=lambda rate: round(rate, 1))
LONGEST_NAP_HOURS = 3
# Each day's pulse readings have the header of the resting rates, and tens of thousands of rows.
PULSE_READINGS = re.compile(r"timestamp,beats per minute.*\s+(\d{4}-\d\d-\d\d).*\s+\1")


def _read_days(sheet: Sheet) -> Days:
    return wellness(sheet, sheet.dates(), resting_hr=RESTING_RATE)


def _read_resting_table(sheet: Sheet) -> Days:
    is_daily = not any(moment.time for moment in sheet.moments().values())
    return _read_days(sheet) if is_daily else {}


def _read_sleep_json(sheet: Sheet) -> Days:
    naps = {line for line, is_main in sheet.read("main", parse_flag).items() if not is_main}
    hours = {line: end.time.hour for line, end in sheet.moments("end").items() if end.time}
    return _nights(sheet.without(naps), sheet.dates(), hours)


def _read_sleep_table(sheet: Sheet) -> Days:
    offsets = _offsets(sheet)
    ends = {line: end + offsets.get(line, dt.timedelta()) for line, end in _instants(sheet).items()}
    hours = {line: end.hour for line, end in ends.items()}
    return _nights(sheet, {line: end.date() for line, end in ends.items()}, hours)


def _nights(sheet: Sheet, dates: dict[int, dt.date], waking_hours: dict[int, int]) -> Days:
    """Google lists a night once for each of its algorithms, and its app shows the later."""
    hours = sheet.numbers("minutes", sleep_in("min"))
    slept = {
        line: round(length, 2)
        for line, length in hours.items()
        if length >= LONGEST_NAP_HOURS or waking_hours.get(line, 0) < 12
    }
    versions = sheet.read("version", lambda value: int(re.sub(r"\D", "", value) or 0))
    nights = wellness(sheet, dates, sleep_hours=slept)

    def merit(line: int) -> tuple[float, ...]:
        return slept[line] >= LONGEST_NAP_HOURS, versions.get(line, 0), slept[line]

    return best_of_each_day(nights, merit)


def _read_exercise_json(sheet: Sheet) -> Activities:
    sizes, distances = sheet.read("unit", _metres_in), sheet.numbers("distance", DISTANCE)
    metres = {line: round(n * sizes[line], 1) for line, n in distances.items() if line in sizes}
    times = sheet.measures(moving=time_in("ms"), elapsed=time_in("ms"))
    starts = _month_first(sheet).starts("date")
    return without_copies(activities(sheet, starts, metres=metres, **times))


def _read_exercise_table(sheet: Sheet) -> Activities:
    starts, ends = _instants(sheet), _instants(sheet, "end")
    longest = time_in("s").quantity
    lengths = {line: (ends[line] - starts[line]).total_seconds() for line in starts.keys() & ends}
    elapsed = {line: seconds for line, seconds in lengths.items() if longest.allows(seconds)}
    metres = sheet.numbers("typed", MILLIMETRES) | sheet.numbers("tracked", MILLIMETRES)
    found = activities(sheet, starts, metres=metres, elapsed=elapsed)
    return without_copies(with_offsets(sheet, found, _offsets(sheet)))


def _offsets(sheet: Sheet) -> dict[int, dt.timedelta]:
    return sheet.read("offset", lambda value: offset_from_utc(f":00{value}"))


def _instants(sheet: Sheet, field: str = "date") -> dict[int, dt.datetime]:
    return {line: at for line, at in sheet.starts(field).items() if isinstance(at, dt.datetime)}


def _month_first(sheet: Sheet) -> Sheet:
    """The JSON has 03/01/26 for the first of March, in every country."""
    sheet.columns["date"] = replace(sheet.column("date"), unit="mmddyy")
    return sheet


def _metres_in(unit: str) -> float:
    if size := METRES_IN.get(key_of(unit).removesuffix("s")):
        return size
    raise BadCell("is not a known unit of distance")


LAYOUTS = (
    Layout("fitbit", DAILY_HRV, ("date", "hrv", "mark"), _read_days),
    Layout("fitbit", DAILY_READINESS, ("date", "readiness", "mark"), _read_days),
    Layout("fitbit", RESTING_JSON, tuple(RESTING_JSON), lambda s: _read_days(_month_first(s))),
    Layout("fitbit", RESTING_TABLE, tuple(RESTING_TABLE), _read_resting_table),
    Layout("fitbit", SLEEP_JSON, ("date", "minutes"), _read_sleep_json),
    Layout("fitbit", SLEEP_TABLE, ("date", "minutes"), _read_sleep_table),
    Layout("fitbit", EXERCISE_JSON, ("date", "sport", "moving"), _read_exercise_json),
    # A source of its own, so that an exercise which both lists hold becomes one activity.
    Layout("google_health", EXERCISE_TABLE, ("date", "end", "sport"), _read_exercise_table),
)
