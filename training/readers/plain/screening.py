"""Sets aside the rows of a plain CSV that cannot be read cell by cell."""

from training.readers.plain.header import is_header
from training.readers.records import UnreadableFile
from training.readers.tables.cells import is_missing, simplify
from training.readers.tables.layout import Table, is_summary
from training.readers.tables.report import Report
from training.readers.tables.rows import Row

TOO_WIDE = "has more cells than the header; put quotes around any value that holds a separator"


def screen_rows(table: Table, date_place: int, report: Report) -> tuple[list[Row], set[int]]:
    """The rows to read, and the lines of those refused. A totals row is in neither."""
    rows, refused = [], set()
    for row in table.rows:
        if is_summary(row, date_place):
            continue
        _check_is_not_a_header(row, table.header)
        if fault := _fault(row, table.header, date_place):
            report.warn(f"Line {row.line} {fault}.", line=row.line)
            refused.add(row.line)
        else:
            rows.append(row)
    _report_stray_separators(rows, table.header, report)
    return rows, refused


def _fault(row: Row, header: Row, date_place: int) -> str | None:
    if any(cell.strip() for cell in row.cells[len(header.cells) :]):
        return TOO_WIDE
    return "has no date" if is_missing(simplify(row.cell(date_place))) else None


def _check_is_not_a_header(row: Row, header: Row) -> None:
    """The rows of a second table would be read under the columns of the first."""
    has_date_heading = any(cell.lstrip("\ufeff ")[:4].lower() == "date" for cell in row.cells)
    if has_date_heading and is_header(row.cells):
        raise UnreadableFile(
            f"Line {row.line} starts a table with other columns than line {header.line}. "
            "Save each table as a file of its own."
        )


def _report_stray_separators(rows: list[Row], header: Row, report: Report) -> None:
    """An empty cell too many is harmless on every row. On a few, values may have shifted."""
    wide = [row for row in rows if len(row.cells) > len(header.cells)]
    if len(wide) <= len(rows) / 2:
        for row in wide:
            report.warn(f"Line {row.line} was read, but {TOO_WIDE}.", line=row.line)
