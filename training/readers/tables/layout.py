"""Finds the table in a file: its delimiter, its header and the rows that hold data."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from training.readers.records import UnreadableFile, UnrecognisedFile
from training.readers.tables.cells import key_of, quoted
from training.readers.tables.report import Report
from training.readers.tables.rows import MAX_LINE_LENGTH, Row, split_line, split_lines, split_rows
from training.readers.tables.text import check_is_table, decode, opening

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

TOO_WIDE = "has more cells than the header; put quotes around any value that holds a separator"

HeaderTest = Callable[[list[str]], bool]


@dataclass(frozen=True)
class Table:
    delimiter: str
    header: Row
    rows: list[Row]
    # Whether the last line lacks its line break, as it would in a download that was cut short.
    ends_abruptly: bool = False
    # What a message calls a row.
    row_word: str = "Line"


def read_table(data: bytes, report: Report, *, is_header: HeaderTest, expected: str) -> Table:
    """The table under the first line that `is_header` accepts.

    `expected` describes such a line, for the message about a file that has none.
    """
    # The header comes first, so that no limit is held against a file that is not for us.
    delimiter, header = _find_header(opening(data), is_header, expected)
    lines = split_lines(decode(data, report))
    rows = list(islice(_data_rows(lines, delimiter, header), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise UnreadableFile(f"The file has more than {MAX_ROWS:,} rows. Split it by year.")
    return Table(delimiter, header, rows, ends_abruptly=not lines[-1].endswith("\n"))


def is_summary(row: Row, key_position: int) -> bool:
    """Whether a total or an average is named in place of the row's key, such as its date."""
    if key := row.cell(key_position).strip():
        return bool(SUMMARY_LABEL.match(key))
    # Elsewhere the label must stand alone, since "Total body" is a workout.
    return any(SUMMARY_LABEL.fullmatch(cell.rstrip(": ")) for cell in row.cells if cell)


def is_too_wide(row: Row, header: Row) -> bool:
    return any(cell.strip() for cell in row.cells[len(header.cells) :])


def second_table(row: Row, header: Row) -> UnreadableFile:
    """Its rows would be read under the columns of the first."""
    return UnreadableFile(
        f"Line {row.line} starts a table with other columns than line {header.line}. "
        "Save each table as a file of its own."
    )


def _find_header(text: str, is_header: HeaderTest, expected: str) -> tuple[str, Row]:
    check_is_table(text)
    for delimiter, header in _possible_headers(split_lines(text[:MAX_LINE_LENGTH])):
        if is_header(header.cells):
            return delimiter, header
    first = text.lstrip().splitlines()[0]
    raise UnrecognisedFile(f"No header was found in a file that begins {quoted(first)}. {expected}")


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
    return _unwrapped(split_line(line, delimiter), delimiter)


def _unwrapped(cells: list[str], delimiter: str) -> list[str]:
    """A spreadsheet that expects another delimiter takes each line for one cell, and quotes it."""
    if cells and delimiter in cells[0] and "\n" not in cells[0] and not any(cells[1:]):
        return split_line(cells[0], delimiter)
    return cells


def _data_rows(lines: list[str], delimiter: str, header: Row) -> Iterator[Row]:
    first_key = key_of(header.cells[0])
    for row in islice(split_rows(lines, delimiter, header.line - 1), 1, None):
        if len(inner := _unwrapped(row.cells, delimiter)) >= len(header.cells):
            row = Row(row.line, inner)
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
