"""A plain CSV's dated rows, with its columns at hand by name."""

import datetime as dt

from training.readers.plain import fields
from training.readers.plain.header import match_columns, split_off_units
from training.readers.plain.screening import screen_rows
from training.readers.tables.columns import Column
from training.readers.tables.dates import date_parser, first_line_with_zone
from training.readers.tables.layout import Table
from training.readers.tables.numbers import Quantity, file_decimal_mark
from training.readers.tables.report import Report
from training.readers.tables.sheet import BaseSheet
from training.readers.tables.times import time_parser


class Sheet(BaseSheet):
    def __init__(self, table: Table, report: Report) -> None:
        self.report = report
        table, units = split_off_units(table)
        headings = match_columns(table, units, report)
        [date_place] = (place for place, heading in headings.items() if heading.name == "date")
        rows, refused = screen_rows(table, date_place, report)

        self._date_column = Column.of(rows, date_place, *headings.pop(date_place))
        self._moments = self._date_column.read(date_parser(self._date_column), report)
        self.dates = {line: moment.date for line, moment in self._moments.items()}

        dated = [row for row in rows if row.line in self.dates]
        self.columns = {h.name: Column.of(dated, place, *h) for place, h in headings.items()}
        numeric = [column for name, column in self.columns.items() if name in fields.QUANTITIES]
        self._mark = file_decimal_mark(numeric, table.delimiter)

        # The lines that were meant as data. One with only a date is a day not yet filled in.
        self.data_lines = refused | ({row.line for row in rows} - self.dates.keys())
        self.data_lines.update(*(column.values for column in self.columns.values()))

    def numbers(self, name: str, quantity: Quantity | None = None) -> dict[int, float]:
        return self._numbers(self.column(name), quantity or fields.QUANTITIES[name], self._mark)

    def times(self) -> dict[int, dt.time]:
        """From the time column, or else from the date's own cell."""
        for column in (self._date_column, self.column("time")):
            if line := first_line_with_zone(column):
                fault = "names a time zone, but all times were read as your local time"
                self.report.warn(column.about(line, fault), line=line)
        in_dates = {line: moment.time for line, moment in self._moments.items() if moment.time}
        return in_dates | self.read("time", time_parser(self.column("time")))
