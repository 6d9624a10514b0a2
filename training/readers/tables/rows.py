"""From text to rows of cells, each with the line on which it starts."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from training.readers.records import UnreadableFile

# Excel can pad a sheet with empty rows, up to the 1,048,576 that it has.
MAX_LINES = 1_100_000
MAX_LINE_LENGTH = 100_000
# Each open quote may cost a pass over the rest of the file.
MAX_OPEN_QUOTES = 20

DATE_LIKE = re.compile(r"\d[-/.]\d\d?[-/.]\d")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""


def split_lines(text: str) -> list[str]:
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise UnreadableFile(f"The file has more than {MAX_LINES:,} lines. Split it by year.")
    # Unlike str.splitlines, this ends a line only where a text editor would.
    lines = io.StringIO(text.replace("\r\r\n", "\n"), newline=None).readlines()
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_LENGTH:
            raise UnreadableFile(f"Line {number} is longer than {MAX_LINE_LENGTH:,} characters.")
    return lines


def split_rows(lines: list[str], delimiter: str, start: int = 0) -> Iterator[Row]:
    """The rows from that index on. A stray quote does not swallow the rows after it."""
    open_quotes = 0
    while start < len(lines):
        cells, end = _quoted_row(lines, delimiter, start)
        if cells is None:
            open_quotes += end > start + 1
            if open_quotes > MAX_OPEN_QUOTES:
                raise UnreadableFile(
                    f"Line {start + 1}, like many before it, opens a quote and never closes it. "
                    "Remove the stray quotes."
                )
            cells, end = split_line(lines[start], delimiter), start + 1
        yield Row(start + 1, cells)
        start = end


def split_line(line: str, delimiter: str) -> list[str]:
    """The cells of one line taken by itself."""
    cells = next(csv.reader([line.rstrip("\n") + "\n"], delimiter=delimiter, skipinitialspace=True))
    quote_left_open = cells and cells[-1].endswith("\n")
    return line.rstrip("\n").split(delimiter) if quote_left_open else cells


def _quoted_row(lines: list[str], delimiter: str, start: int) -> tuple[list[str] | None, int]:
    """The row's cells, or None if its quotes are broken, and the index at which reading ended."""
    rest = (lines[index] for index in range(start, len(lines)))
    reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        return None, start + reader.line_num
    end = start + reader.line_num
    # Two stray quotes, such as ditto marks, pair up and pass for a cell with line breaks.
    if end > start + 1 and all(_is_whole_row(line, delimiter, cells) for line in lines[start:end]):
        return None, end
    return cells, end


def _is_whole_row(line: str, delimiter: str, cells: list[str]) -> bool:
    return line.count(delimiter) == len(cells) - 1 and bool(DATE_LIKE.search(line))
