"""HRV4Training's measurements. On Android its dates are year-day-month."""

import datetime as dt
from dataclasses import replace

from training.readers.tables.cells import is_missing, simplify
from training.readers.tables.columns import Column
from training.readers.tables.date_order import FIX, YEAR_FIRST
from training.readers.tables.dates import date_parser
from training.readers.tables.flags import parse_flag
from training.readers.tables.layout import Table
from training.readers.tables.numbers import Quantity
from training.readers.tables.rows import Row
from training.readers.vendors.days import Days, wellness
from training.readers.vendors.layouts import Layout, Places, heading_key
from training.readers.vendors.measures import OUT_OF_TEN, Measure, on_five_points, sleep_in
from training.readers.vendors.sheet import Sheet

# Its "temperature" is the weather's.
HEADINGS = {
    "date": "date | timestamp_measurement",
    "hrv": "rMSSD | rMSSD_lying",
    "hrv_sdnn": "SDNN | SDNN_lying",
    "resting_hr": "HR | HR_lying",
    "sleep_hours": "sleep_time",
    "readiness": "HRV4T_Recovery_Points",
    "soreness": "muscle_soreness",
    "fatigue": "fatigue",
    "sick": "sickness",
    "ios": "timestamp_measurement",
    "mark": "HRV4T_Recovery_Points | AVNN | rMSSD_lying",
}
WITH_DECIMAL_COMMAS = ("latitude", "longitude", "altitude", "temperature", "humidity")
SLIDER = Measure(Quantity(0, 10), can_be_zero=True, convert=lambda n: on_five_points(n, 0, 10))


def _read(sheet: Sheet) -> Days:
    values = sheet.measures(readiness=OUT_OF_TEN, soreness=SLIDER, fatigue=SLIDER)
    sick = sheet.read("sick", _parse_sickness)
    days = wellness(sheet, _dates(sheet), sleep_hours=sleep_in("h"), sick=sick, **values)
    # The app writes "not sick" on days when it was never opened.
    return {line: day for line, day in days.items() if day.values != {"sick": False}}


def _parse_sickness(value: str) -> bool:
    return value == "sick" or (value != "not sick" and parse_flag(value))


def _dates(sheet: Sheet) -> dict[int, dt.date]:
    column = sheet.column("date")
    if _is_day_before_month(sheet, column):
        swapped = {line: _swapped(column, line) for line in column.values}
        column = replace(column, values=swapped)
    return {line: m.date for line, m in column.read(date_parser(column), sheet.report).items()}


def _is_day_before_month(sheet: Sheet, column: Column) -> bool:
    matches = filter(None, map(YEAR_FIRST.match, column.spellings()))
    parts = [(int(match[2]), int(match[3])) for match in matches]
    middles, ends = {middle for middle, _ in parts}, {end for _, end in parts}
    swapped, regular = sum(n > 12 for n in middles), sum(n > 12 for n in ends)
    if swapped or regular or not parts:
        return swapped > regular
    # In a daily log, the day is what changes most.
    if len(middles) != len(ends):
        is_swapped = len(middles) > len(ends)
    else:
        is_swapped = "ios" not in sheet.columns
    order = "year-day-month" if is_swapped else "year-month-day"
    sheet.report.warn(f"No day is above 12, so the dates could be read two ways. Took {order}.")
    return is_swapped


def _swapped(column: Column, line: int) -> str:
    value = column.values[line]
    if date := YEAR_FIRST.match(value):
        return f"{date[1]}-{date[3]}-{date[2]}{value[date.end() :]}"
    if value[0].isdigit():
        # A spreadsheet respells the dates that pass for year-month-day, and leaves the others.
        doubt = "is spelled unlike the other dates, which are year-day-month"
        raise column.ambiguous(line, doubt, f"Import the file as it was exported. {FIX}")
    return value


def _trim_unquoted_commas(table: Table) -> Table:
    """The last columns are not read, and spill over: advice in sentences, and on some phones the
    position and the weather with decimal commas."""
    width, places = len(table.header.cells), LAYOUT.places(table.header.cells)
    after = {heading_key(cell) for cell in table.header.cells[max(places.values()) + 1 :]}
    ends_in_numbers = not after.isdisjoint(WITH_DECIMAL_COMMAS)

    def spills_at_its_end(row: Row) -> bool:
        is_advice = " " in row.cell(width - 1).strip()
        return is_advice or (ends_in_numbers and _is_in_place(row, places))

    rows = [
        Row(row.line, row.cells[:width]) if spills_at_its_end(row) else row for row in table.rows
    ]
    return replace(table, rows=rows)


def _is_in_place(row: Row, places: Places) -> bool:
    """The app writes rMSSD with decimals, and sickness in words. A comma before them moves them."""
    hrv = simplify(row.cell(places["hrv"]))
    sick = simplify(row.cell(places["sick"])) if "sick" in places else ""
    has_decimals = "." in hrv or "," in hrv
    return (has_decimals or is_missing(hrv)) and (sick.endswith("sick") or is_missing(sick))


LAYOUT = Layout(
    "hrv4training", HEADINGS, ("date", "hrv", "mark ios"), _read, tidy=_trim_unquoted_commas
)
LAYOUTS = (LAYOUT,)
