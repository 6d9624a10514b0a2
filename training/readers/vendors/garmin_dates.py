"""The dates in Garmin Connect's wellness reports, which may lack a year or stand for weeks."""

import calendar
import datetime as dt
import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from training.readers.records import UnreadableFile
from training.readers.tables.cells import BadCell, simplify
from training.readers.tables.dates import DAY, MONTH, date_parser, month_number
from training.readers.tables.layout import Table
from training.readers.tables.rows import Row
from training.readers.vendors.sheet import Hints, Sheet

WEEKLY = (
    "This Garmin report holds weekly or monthly averages and no daily values. Export the 7-day or "
    "4-week view, or import the account export."
)
SPAN_OF_DAYS = re.compile(r"[^\W\d]{3,}\.? \d\d?(, \d{4})? ?-|\d\d?\.?(-\d\d?\.? | \w+\.? ?-)")
WITHOUT_YEAR = (re.compile(rf"{MONTH}\.?[ -]{DAY}"), re.compile(rf"{DAY}\.?[ -]{MONTH}\.?"))
YEAR = re.compile(r"(?<!\d)(20\d\d)(?!\d)")
LEAP_YEAR = 2000


class DayOfYear(NamedTuple):
    month: int
    day: int

    def last_by(self, limit: dt.date) -> dt.date:
        year = limit.year - (self > (limit.month, limit.day))
        while self == (2, 29) and not calendar.isleap(year):
            year -= 1
        return dt.date(year, *self)


def rejoin_years(table: Table) -> Table:
    """Garmin adds an earlier year after a comma, and does not quote the cell."""
    return replace(table, rows=[_rejoined(row) for row in table.rows])


def report_dates(sheet: Sheet) -> dict[int, dt.date]:
    column = sheet.column("date")
    if any(SPAN_OF_DAYS.match(value) for value in column.spellings()):
        raise UnreadableFile(WEEKLY)
    yearless = {line: day for line, value in column.values.items() if (day := _day_of_year(value))}
    if len(yearless) > 366:
        raise column.ambiguous(min(yearless), "has no year, like over a year of rows", "Add it")
    rest = replace(column, values={n: v for n, v in column.values.items() if n not in yearless})
    dates = {line: m.date for line, m in rest.read(date_parser(rest), sheet.report).items()}
    if yearless:
        dates |= _with_years(sheet, yearless, _latest_possible(sheet.hints))
    gaps = [(later - day).days for day, later in pairwise(sorted(set(dates.values())))]
    if len(gaps) >= 4 and all(gap == 7 or 28 <= gap <= 31 for gap in gaps):
        raise UnreadableFile(WEEKLY)
    return dates


def _rejoined(row: Row) -> Row:
    if YEAR.fullmatch(row.cell(1).strip()) and _day_of_year(simplify(row.cell(0))):
        return Row(row.line, [f"{row.cells[0]}, {row.cells[1]}", *row.cells[2:]])
    return row


def _day_of_year(value: str) -> DayOfYear | None:
    for form in WITHOUT_YEAR:
        if match := form.fullmatch(value):
            with suppress(BadCell, ValueError):
                date = dt.date(LEAP_YEAR, month_number(match["month"]), int(match["day"]))
                return DayOfYear(date.month, date.day)
    return None


def _latest_possible(hints: Hints) -> dt.date:
    years = [int(year) for year in YEAR.findall(hints.path[-1])]
    return min(hints.today, dt.date(max(years), 12, 31)) if years else hints.today


def _with_years(sheet: Sheet, days: dict[int, DayOfYear], limit: dt.date) -> dict[int, dt.date]:
    """The most recent dates that keep the report in one piece, whatever the order of its rows."""
    distinct = set(days.values())

    def span(end: dt.date) -> dt.timedelta:
        return end - min(day.last_by(end) for day in distinct)

    end = min(sorted((day.last_by(limit) for day in distinct), reverse=True), key=span)
    sheet.report.warn(
        f"The dates have no year, and were taken to run from {end - span(end)} to {end}. "
        "If that is wrong, put the year in which they end in the file's name."
    )
    return {line: day.last_by(end) for line, day in days.items()}
