"""A table's columns, at hand by name."""

import re
from collections.abc import Callable
from typing import TypeVar

from training.readers.tables.cells import clean_text
from training.readers.tables.columns import Column
from training.readers.tables.durations import DURATION_UNITS, duration_parser
from training.readers.tables.numbers import Quantity, number_parser
from training.readers.tables.report import Report

T = TypeVar("T")

MAX_NAME_LENGTH = 200
# An export puts an apostrophe before text that a spreadsheet would run as a formula.
FORMULA_GUARD = re.compile(r"^'(?='*[=+\-@＝＋－＠])")


class BaseSheet:
    """Each reading method gives values by line, and reports the cells that it leaves out."""

    columns: dict[str, Column]
    report: Report

    def column(self, name: str) -> Column:
        """A column that the file lacks is an empty one."""
        return self.columns.get(name) or Column(name, "", {}, {})

    def read(self, name: str, parse: Callable[[str], T]) -> dict[int, T]:
        return self.column(name).read(parse, self.report)

    def names(self) -> dict[int, str]:
        column, names = self.column("name"), {}
        for line in column.values:
            name = FORMULA_GUARD.sub("", clean_text(column.written[line]))
            if len(name) > MAX_NAME_LENGTH:
                self.blame("name", line, f"was cut to {MAX_NAME_LENGTH} characters")
            names[line] = name[:MAX_NAME_LENGTH].rstrip()
        return names

    def blame(self, name: str, line: int, fault: str) -> None:
        self.report.warn(self.column(name).about(line, fault), line=line)

    def _numbers(self, column: Column, quantity: Quantity, mark: str | None) -> dict[int, float]:
        make_parser = duration_parser if quantity.unit in DURATION_UNITS else number_parser
        return column.read(make_parser(column, quantity, mark), self.report)
