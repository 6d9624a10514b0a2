"""Race results to predict from: one typed, or a table of `distance_km,time,weekly_km`."""

from contextlib import suppress
from dataclasses import replace

from training.metrics.races import LONGEST_KM, SHORTEST_KM, SLOWEST_PACE, Result
from training.readers.records import UnreadableFile
from training.readers.tables.cells import BadCell, key_of, quoted, simplify
from training.readers.tables.columns import Column, name_and_unit
from training.readers.tables.durations import TWO_PARTS, duration, duration_parser
from training.readers.tables.layout import TOO_WIDE, Table, is_summary, is_too_wide, read_table
from training.readers.tables.numbers import (
    KILOMETRES,
    Quantity,
    file_decimal_mark,
    number_parser,
    readings,
)
from training.readers.tables.report import Report
from training.readers.tables.workbooks import is_zip, sheets_as_csv

DISTANCE = Quantity(SHORTEST_KM, LONGEST_KM, "km", KILOMETRES)
TIME = duration("seconds", 0, 2 * SLOWEST_PACE * LONGEST_KM)
WEEKLY = Quantity(0, 400, "km", KILOMETRES)
# By the key of a heading without its unit.
COLUMNS = {
    "distance": ("distance_km", DISTANCE),
    "time": ("time", TIME),
    "weekly": ("weekly_km", WEEKLY),
}
EXPECTED = 'The table needs the columns "distance_km", "time" and "weekly_km".'


def result_of(km: float, time: str, unit: str = "", mark: str | None = ".") -> Result:
    """Raises BadCell. `unit` is that of a bare number. The distance tells what 20:30 means."""
    time = simplify(time)
    if readings(time) and unit in ("", "hmm", "hhmm", "hmmss", "hhmmss", "mmss"):
        raise BadCell("has no unit; write it as H:MM:SS")
    possible = []
    for each in ("mmss", "hmm") if TWO_PARTS.fullmatch(time) else (unit,):
        with suppress(BadCell):
            parse = duration_parser(Column("time", each, {0: time}, {0: time}), TIME, mark)
            possible.append(Result(km, parse(time)))
    if not possible:
        raise BadCell("is not a time; write it as H:MM:SS")
    result = next((each for each in possible if not each.fault), possible[0])
    if result.fault:
        raise BadCell(result.fault)
    return result


def read_results(data: bytes) -> list[tuple[Result, float]]:
    """Each row's result and weekly distance. Order is all that names a row, so none is skipped."""
    if is_zip(data):
        sheets = [sheet for sheet in sheets_as_csv(data).values() if sheet.decode("utf-8-sig")]
        if len(sheets) != 1:
            raise UnreadableFile("The workbook should have one sheet. Save the table as CSV.")
        data = sheets[0]
    table = read_table(data, Report(), is_header=_is_header, expected=EXPECTED)
    # Only in place of a number: in a column of names, it may be somebody's.
    first = next(place for place, text in enumerate(table.header.cells) if _heading(text))
    table = replace(table, rows=[row for row in table.rows if not is_summary(row, first)])
    if not table.rows:
        raise UnreadableFile("There are no results under the header.")
    distance, time, weekly = columns = _columns(table)
    mark, report = file_decimal_mark(columns, table.delimiter), Report()
    kms = distance.read(number_parser(distance, DISTANCE, mark), report)
    weeks = weekly.read(number_parser(weekly, WEEKLY, mark), report)

    results = {}
    for row in table.rows:
        line = row.line
        if is_too_wide(row, table.header):
            report.warn(f"Line {line} {TOO_WIDE}.", line=line)
        elif empty := [column.name for column in columns if line not in column.values]:
            report.warn(f"Line {line} has no {' and no '.join(empty)}.", line=line)
        elif line in kms:
            try:
                results[line] = result_of(kms[line], time.values[line], time.unit, mark)
            except BadCell as fault:
                report.warn(time.about(line, str(fault)), line=line)
    if faults := report.warnings():
        raise UnreadableFile(" ".join(faults))
    return [(results[row.line], weeks[row.line]) for row in table.rows]


def _heading(text: str) -> tuple[str, str] | None:
    """A distance has to name its unit."""
    name, unit = name_and_unit(text)
    if key_of(text) in ("distancekm", "weeklykm", "time"):
        return key_of(text).removesuffix("km"), ""
    return (name, unit) if name in COLUMNS and unit in COLUMNS[name][1].units else None


def _is_header(cells: list[str]) -> bool:
    return {found[0] for found in map(_heading, cells) if found} == COLUMNS.keys()


def _columns(table: Table) -> list[Column]:
    found: dict[str, Column] = {}
    for place, text in enumerate(table.header.cells):
        if heading := _heading(text):
            key, unit = heading
            if key in found:
                raise UnreadableFile(f"The column {quoted(text)} repeats another. Remove one.")
            found[key] = Column.of(table.rows, place, COLUMNS[key][0], unit)
    return [found[key] for key in COLUMNS]
