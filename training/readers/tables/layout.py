"""Finds the table in a file: its delimiter, its header and the rows that hold data."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from training.readers.records import UnreadableFile
from training.readers.tables.cells import key_of, quoted
from training.readers.tables.report import Report
from training.readers.tables.rows import Row, split_line, split_lines, split_rows
from training.readers.tables.text import decode

MAX_ROWS = 100_000
MAX_COLUMNS = 500
MAX_LINES_ABOVE_HEADER = 50
DELIMITERS = ",;\t|"

DECLARED_DELIMITER = re.compile(r'"?sep=([^\w"\n])', re.IGNORECASE)
LETTER_OR_DIGIT = re.compile(r"[^\W_]")
REMARK = re.compile(r"\s*(#\s|```)")
SUMMARY_LABEL = re.compile(
    r"\W*((grand|sub|week|weekly|month|monthly)\W?)?(totals?|sum|average|avg|mean)\b", re.IGNORECASE
)

HeaderTest = Callable[[list[str]], bool]


@dataclass(frozen=True)
class Table:
    delimiter: str
    header: Row
    rows: list[Row]


def read_table(data: bytes, report: Report, *, is_header: HeaderTest, expected: str) -> Table:
    """The table under the first line that `is_header` accepts.

    `expected` describes such a line, for the message about a file that has none.
    """
    lines = split_lines(decode(data, report))
    for delimiter, header in _possible_headers(lines):
        if is_header(header.cells):
            rows = list(islice(_data_rows(lines, delimiter, header), MAX_ROWS + 1))
            if len(rows) > MAX_ROWS:
                raise UnreadableFile(f"The file has more than {MAX_ROWS:,} rows. Split it by year.")
            return Table(delimiter, header, rows)
    first = next(line for line in lines if line.strip())
    raise UnreadableFile(f"No header was found in a file that begins {quoted(first)}. {expected}")


def is_summary(row: Row, key_position: int) -> bool:
    """Whether a total or an average is named in place of the row's key, such as its date."""
    if key := row.cell(key_position).strip():
        return bool(SUMMARY_LABEL.match(key))
    # Elsewhere the label must stand alone, since "Total body" is a workout.
    return any(SUMMARY_LABEL.fullmatch(cell.rstrip(": ")) for cell in row.cells if cell)


def _possible_headers(lines: list[str]) -> Iterator[tuple[str, Row]]:
    declared = DECLARED_DELIMITER.match(lines[0])
    delimiters = declared[1] + DELIMITERS if declared else DELIMITERS
    for number, line in enumerate(lines[: MAX_LINES_ABOVE_HEADER + 1], 1):
        for delimiter in delimiters:
            cells = _header_cells(lines, number, delimiter) if delimiter in line else []
            if 0 < sum(map(bool, cells)) <= MAX_COLUMNS:
                yield delimiter, Row(number, cells)


def _header_cells(lines: list[str], number: int, delimiter: str) -> list[str]:
    line = lines[number - 1]
    if line.count('"') % 2:
        # A heading may be wrapped, with its unit on a second line.
        return next(split_rows(lines[number - 1 : number + 20], delimiter)).cells
    return split_line(line, delimiter)


def _data_rows(lines: list[str], delimiter: str, header: Row) -> Iterator[Row]:
    first_key = key_of(header.cells[0])
    for row in islice(split_rows(lines, delimiter, header.line - 1), 1, None):
        if not LETTER_OR_DIGIT.search("".join(row.cells)):
            continue
        if len(row.cells) - row.cells.count("") > MAX_COLUMNS:
            raise UnreadableFile(f"Line {row.line} has more than {MAX_COLUMNS} columns.")
        if REMARK.match(row.cells[0]) and not any(row.cells[1:]):
            continue
        # Files that were joined repeat the header, perhaps with a byte order mark.
        if row.cells[1:] == header.cells[1:] and key_of(row.cells[0]) == first_key:
            continue
        yield row
