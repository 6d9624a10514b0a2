"""The rows of a plain CSV as days of wellness."""

import datetime as dt
import re
from collections.abc import Mapping

from training.metrics.symptoms import CHECK_IN
from training.readers.plain import fields
from training.readers.plain.sheet import Sheet
from training.readers.readiness import read_scores
from training.readers.records import WellnessRecord
from training.readers.tables.cells import BadCell
from training.readers.tables.flags import parse_flag
from training.readers.wellness_sources import SOURCE_PATTERN, SOURCES

# A date, and a source other than the sheet itself.
Day = tuple[dt.date, str]


def read_wellness(sheet: Sheet) -> tuple[list[WellnessRecord], set[int]]:
    """One record for each day and source, and the lines that went into them."""
    days: dict[Day, dict[str, float | bool]] = {}
    sources = sheet.read(fields.SOURCE, _parse_source)
    # Taken for the athlete's own, they might go where their vendor does not allow.
    unknown = sheet.column(fields.SOURCE).values.keys() - sources.keys()
    lines: set[int] = set()
    for name in fields.WELLNESS:
        values = _values(sheet, name)
        latest: dict[Day, int] = {}
        for line, value in values.items():
            if line in unknown:
                continue
            day = (sheet.dates[line], sources.get(line, ""))
            if day in latest and values[latest[day]] != value:
                fault = f"replaces the value that line {latest[day]} gives for {day[0]}"
                sheet.blame(name, line, fault)
            latest[day] = line
            days.setdefault(day, {})[name] = value
            lines.add(line)
    return [WellnessRecord(day[0], days[day], day[1] or None) for day in sorted(days)], lines


def _parse_source(value: str) -> str:
    # A row holds too little to be a check-in again, so it counts as the athlete's own sheet.
    if value in (CHECK_IN, "csv"):
        return ""
    if not re.fullmatch(SOURCE_PATTERN, value):
        raise BadCell(f"is not one of {', '.join(SOURCES)}, or a connection such as oura_api")
    return value


def _values(sheet: Sheet, name: str) -> Mapping[int, float | bool]:
    if name in fields.FLAGS:
        return sheet.read(name, parse_flag)
    values, column = sheet.numbers(name), sheet.column(name)
    # A scale is open to doubt only where neither heading nor cell gives it, nor an export.
    if name != "readiness" or column.unit not in ("", "score") or fields.SOURCE in sheet.columns:
        return values
    bare = {line: v for line, v in values.items() if {"%", "/"}.isdisjoint(column.values[line])}
    return values | read_scores(bare, sheet.report)
