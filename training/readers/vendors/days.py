"""From columns of values to days of wellness."""

import datetime as dt
from collections.abc import Callable, Mapping

from training.readers.records import WellnessRecord
from training.readers.vendors.measures import HRV, READINESS, RESTING_HR
from training.readers.vendors.sheet import Figures, Sheet

Days = dict[int, WellnessRecord]

COMMON = {"hrv": HRV, "hrv_sdnn": HRV, "resting_hr": RESTING_HR, "readiness": READINESS}


def wellness(sheet: Sheet, dates: Mapping[int, dt.date], **given: Figures) -> Days:
    """By line, a record for each row that has a value. `given` adds to or replaces the common."""
    columns = sheet.measures(**{**COMMON, **given})
    days = {}
    for line in sorted({line for column in columns.values() for line in column}):
        if line in dates:
            values = {key: column[line] for key, column in columns.items() if line in column}
            days[line] = WellnessRecord(dates[line], values)
        else:
            sheet.warn(line, "has no date")
    return days


def best_of_each_day(days: Days, merit: Callable[[int], tuple[float, ...]]) -> Days:
    """Keeps whole rows, so that a nap's values never mix with those of the night."""
    best = {days[line].date: line for line in sorted(days, key=merit)}
    return {line: days[line] for line in best.values()}


def summed(columns: Mapping[str, Mapping[int, float]]) -> dict[int, float]:
    totals: dict[int, float] = {}
    for column in columns.values():
        for line, value in column.items():
            totals[line] = round(totals.get(line, 0) + value, 10)
    return totals


def merged(sheet: Sheet, days: Days) -> list[WellnessRecord]:
    """One record a day, oldest first. Where rows disagree the later wins, with a warning."""
    by_date: dict[dt.date, dict[str, float | bool]] = {}
    for line, day in sorted(days.items()):
        values = by_date.setdefault(day.date, {})
        if any(values.get(key, value) != value for key, value in day.values.items()):
            sheet.warn(line, f"replaces values given earlier for {day.date}")
        values.update(day.values)
    return [WellnessRecord(date, by_date[date]) for date in sorted(by_date)]
