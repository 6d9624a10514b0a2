"""One column of a table, and how a parser is applied to it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Self, TypeVar

from training.readers.records import UnreadableFile
from training.readers.tables.cells import (
    MAX_VALUE_LENGTH,
    BadCell,
    check_is_value,
    is_missing,
    key_of,
    quoted,
    simplify,
)
from training.readers.tables.report import Report
from training.readers.tables.rows import Row

T = TypeVar("T")

UNIT_IN_BRACKETS = re.compile(r"([^(\[]+)[(\[](.*)[)\]]\W*")
UNIT_AS_LAST_WORD = re.compile(r"(.+?)(?:[ _]in)?[ _/,]+([^ _/,]+)")


def name_and_unit(heading: str) -> tuple[str, str]:
    """The keys of both parts of "Sleep (h)", "sleep_h" or "Sleep in h"."""
    text = simplify(heading)[:MAX_VALUE_LENGTH]
    parts = UNIT_IN_BRACKETS.fullmatch(text) or UNIT_AS_LAST_WORD.fullmatch(text)
    return (key_of(parts[1]), key_of(parts[2])) if parts else (key_of(text), "")


@dataclass(frozen=True)
class Column:
    name: str
    # The key of the unit or format that the heading gives: "min", "ddmmyyyy".
    unit: str
    # By line, the cells as they were written.
    written: dict[int, str]
    # By line, the cells that hold a value, simplified.
    values: dict[int, str]
    row_word: str = "Line"

    @classmethod
    def of(cls, rows: Iterable[Row], position: int, name: str, unit: str = "") -> Self:
        written = {row.line: cell for row in rows if (cell := row.cell(position))}
        simplified = {cell: simplify(cell) for cell in set(written.values())}
        present = {cell: value for cell, value in simplified.items() if not is_missing(value)}
        values = {line: present[cell] for line, cell in written.items() if cell in present}
        return cls(name, unit, written, values)

    def spellings(self) -> dict[str, int]:
        """Each distinct value that a parser will see, with the first line that has it."""
        first_lines: dict[str, int] = {}
        for line, value in self.values.items():
            if len(value) <= MAX_VALUE_LENGTH:
                first_lines.setdefault(value, line)
        return first_lines

    def read(self, parse: Callable[[str], T], report: Report) -> dict[int, T]:
        """By line, what the cells mean. Those that `parse` refuses are reported and left out."""
        parse = cache(parse)
        parsed = {}
        for line, value in self.values.items():
            try:
                check_is_value(value)
                parsed[line] = parse(value)
            except BadCell as fault:
                report.warn(self.about(line, str(fault)), line=line)
        return parsed

    def about(self, line: int, fault: str) -> str:
        return f"{self.row_word} {line}, {self.name}: {quoted(self.written.get(line, ''))} {fault}."

    def ambiguous(self, line: int, doubt: str, fix: str) -> UnreadableFile:
        return UnreadableFile(f"{self.about(line, doubt)} {fix}.")
