"""A plain CSV's dated rows, with its columns at hand by name."""

import datetime as dt
import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from training.readers.plain import fields
from training.readers.plain.header import is_header, is_units_row, match_columns
from training.readers.records import UnreadableFile
from training.readers.tables.cells import clean_text, key_of
from training.readers.tables.columns import Column
from training.readers.tables.dates import date_parser, first_line_with_zone
from training.readers.tables.durations import duration_parser
from training.readers.tables.layout import Table, is_summary
from training.readers.tables.numbers import Quantity, decimal_mark, number_parser
from training.readers.tables.report import Report
from training.readers.tables.rows import Row
from training.readers.tables.times import time_parser

T = TypeVar("T")

MAX_NAME_LENGTH = 200
DIGIT = re.compile(r"\d")
# An export puts an apostrophe before text that a spreadsheet would run as a formula.
FORMULA_GUARD = re.compile(r"^'(?=[=+\-@])")


class Sheet:
    """Each reading method gives values by line, and reports the cells that it leaves out."""

    def __init__(self, table: Table, report: Report) -> None:
        self.report = report
        # The lines that were meant as data, whether or not they can be read.
        self.data_lines: set[int] = set()

        units = table.rows[0] if table.rows and is_units_row(table.header, table.rows[0]) else None
        table = replace(table, rows=table.rows[1:]) if units else table
        headings = match_columns(table, units, report)
        [date_place] = (place for place, heading in headings.items() if heading.name == "date")

        rows = [row for row in table.rows if self._is_usable(row, table.header, date_place)]
        self._dates = Column.of(rows, date_place, *headings.pop(date_place))
        self._moments = self._dates.read(date_parser(self._dates), report)
        self.dates = {line: moment.date for line, moment in self._moments.items()}
        self.data_lines.update(self._dates.values.keys() - self.dates.keys())

        dated = [row for row in rows if row.line in self.dates]
        self.columns = {h.name: Column.of(dated, place, *h) for place, h in headings.items()}
        self.data_lines.update(*(column.values for column in self.columns.values()))
        numeric = [column for name, column in self.columns.items() if name in fields.QUANTITIES]
        # Where commas separate the cells, a point is decimal unless the numbers show otherwise.
        self._mark = decimal_mark(numeric) or ("." if table.delimiter == "," else None)

    def column(self, name: str) -> Column:
        """A column that the file lacks is an empty one."""
        return self.columns.get(name) or Column(name, "", {}, {})

    def read(self, name: str, parse: Callable[[str], T]) -> dict[int, T]:
        return self.column(name).read(parse, self.report)

    def number_parser(self, name: str, quantity: Quantity | None = None) -> Callable[[str], float]:
        make_parser = duration_parser if name in fields.DURATIONS else number_parser
        return make_parser(self.column(name), quantity or fields.QUANTITIES[name], self._mark)

    def numbers(self, name: str, quantity: Quantity | None = None) -> dict[int, float]:
        return self.read(name, self.number_parser(name, quantity))

    def times(self) -> dict[int, dt.time]:
        """From the time column, or else from the date's own cell."""
        for column in (self._dates, self.column("time")):
            if line := first_line_with_zone(column):
                fault = "names a time zone, but all times were read as your local time"
                self.report.warn(column.about(line, fault), line=line)
        in_dates = {line: moment.time for line, moment in self._moments.items() if moment.time}
        return in_dates | self.read("time", time_parser(self.column("time")))

    def names(self) -> dict[int, str]:
        column = self.column("name")
        names = {}
        for line in column.values:
            name = FORMULA_GUARD.sub("", clean_text(column.written[line]))
            if len(name) > MAX_NAME_LENGTH:
                fault = f"was cut to {MAX_NAME_LENGTH} characters"
                self.report.warn(column.about(line, fault), line=line)
            names[line] = name[:MAX_NAME_LENGTH].rstrip()
        return names

    def _is_usable(self, row: Row, header: Row, date_place: int) -> bool:
        date = row.cell(date_place)
        if not DIGIT.search(date):
            if is_summary(row):
                return False
            _check_is_not_a_header(row, header)
        if any(cell.strip() for cell in row.cells[len(header.cells) :]):
            return self._skip(row, "has more cells than the header; quote any that hold a comma")
        return bool(key_of(date)) or self._skip(row, "has no date")

    def _skip(self, row: Row, fault: str) -> bool:
        self.data_lines.add(row.line)
        self.report.warn(f"Line {row.line} {fault}.", line=row.line)
        return False


def _check_is_not_a_header(row: Row, header: Row) -> None:
    """The rows of a second table would be read under the columns of the first."""
    if "date" in "".join(row.cells).lower() and is_header(row.cells):
        raise UnreadableFile(
            f"Line {row.line} starts a table with other columns than line {header.line}. "
            "Save each table as a file of its own."
        )
