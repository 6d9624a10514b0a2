"""The rows of a plain CSV as days of wellness."""

import datetime as dt
from collections.abc import Iterator, Mapping

from training.readers.plain import fields
from training.readers.plain.sheet import Sheet
from training.readers.records import WellnessRecord
from training.readers.tables.flags import parse_flag


def read_wellness(sheet: Sheet) -> tuple[list[WellnessRecord], set[int]]:
    """One record a day, and the lines that went into them."""
    days: dict[dt.date, dict[str, float | bool]] = {}
    lines: set[int] = set()
    for name, values in _columns(sheet):
        lines.update(values)
        latest: dict[dt.date, int] = {}
        for line, value in values.items():
            date = sheet.dates[line]
            if date in latest and values[latest[date]] != value:
                fault = f"replaces the value that line {latest[date]} gives for {date}"
                sheet.report.warn(sheet.column(name).about(line, fault), line=line)
            latest[date] = line
            days.setdefault(date, {})[name] = value
    return [WellnessRecord(date, days[date]) for date in sorted(days)], lines


def _columns(sheet: Sheet) -> Iterator[tuple[str, Mapping[int, float | bool]]]:
    for name in fields.MEASURES:
        yield name, sheet.numbers(name)
    for name in fields.FLAGS:
        yield name, sheet.read(name, parse_flag)
