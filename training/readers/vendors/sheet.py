"""An export's rows, with its columns at hand by field."""

import datetime as dt
import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from training.readers.plans.options import NO_OPTIONS, PlanOptions
from training.readers.tables.cells import clean_text
from training.readers.tables.columns import Column
from training.readers.tables.dates import Moment, date_parser, offset_from_utc
from training.readers.tables.layout import Table
from training.readers.tables.numbers import decimal_mark, file_decimal_mark
from training.readers.tables.report import Report
from training.readers.tables.sheet import BaseSheet
from training.readers.vendors.measures import Measure

# How to read a field, or else its values by line.
Figures = Measure | Mapping[int, float]

ZERO = re.compile(r"0[0.,:]*(?: ?[a-z%]+)?|0h 0+m(?:in)?")


class Hints(NamedTuple):
    """What is known of a file besides its content."""

    name: str
    today: dt.date
    options: PlanOptions = NO_OPTIONS

    @property
    def path(self) -> list[str]:
        return re.split(r"[/\\]", self.name)


class Sheet(BaseSheet):
    def __init__(
        self, table: Table, places: Mapping[str, int], report: Report, hints: Hints
    ) -> None:
        self.table, self.places, self.report, self.hints = table, places, report, hints
        self.columns = {}
        for field, place in places.items():
            heading = clean_text(table.header.cell(place)[:100]) or field
            column = Column.of(table.rows, place, heading)
            self.columns[field] = replace(column, row_word=table.row_word)

    def without(self, lines: Collection[int]) -> "Sheet":
        rows = [row for row in self.table.rows if row.line not in lines]
        return Sheet(replace(self.table, rows=rows), self.places, self.report, self.hints)

    def numbers(self, field: str, measure: Measure) -> dict[int, float]:
        column = replace(self.column(field), unit=measure.unit)
        if not measure.can_be_zero:
            present = {line: v for line, v in column.values.items() if not ZERO.fullmatch(v)}
            column = replace(column, values=present)
        mark = self._decimal_mark or file_decimal_mark([column], self.table.delimiter)
        found = self._numbers(column, measure.quantity, mark)
        return {line: measure.convert(number) for line, number in found.items()}

    def measures(self, **wanted: Figures) -> dict[str, Mapping[int, float]]:
        return {
            field: self.numbers(field, each) if isinstance(each, Measure) else each
            for field, each in wanted.items()
        }

    def moments(self, field: str = "date") -> dict[int, Moment]:
        """Dates and times as they are written, whatever their zone."""
        return self.read(field, date_parser(self.column(field)))

    def dates(self) -> dict[int, dt.date]:
        return {line: moment.date for line, moment in self.moments().items()}

    def starts(self, field: str) -> dict[int, dt.datetime | Moment]:
        """For a column that is in UTC unless a cell gives its offset."""
        column, moments = self.column(field), self.moments(field)
        if moments and not any(moment.time for moment in moments.values()):
            self.report.warn(f'"{column.name}" has no times, so its days were taken as your own.')
            return dict(moments)
        return {
            line: dt.datetime.combine(date, time or dt.time.min, dt.UTC)
            - offset_from_utc(column.values[line])
            for line, (date, time) in moments.items()
        }

    def warn(self, line: int, fault: str) -> None:
        """Says what is wrong with a whole row, unless one of its cells has been blamed."""
        self.report.warn_once(f"{self.table.row_word} {line} {fault}.", line=line)

    @cached_property
    def _decimal_mark(self) -> str | None:
        return decimal_mark(column for field, column in self.columns.items() if field != "name")
