"""Sets aside the rows of a plain CSV that cannot be read cell by cell."""

from training.readers.plain.header import is_header
from training.readers.tables.cells import is_missing, simplify
from training.readers.tables.layout import TOO_WIDE, Table, is_summary, is_too_wide, second_table
from training.readers.tables.report import Report
from training.readers.tables.rows import Row


def screen_rows(table: Table, date_place: int, report: Report) -> tuple[list[Row], set[int]]:
    """The rows to read, and the lines of those refused. A totals row is in neither."""
    rows, refused = [], set()
    for row in table.rows:
        if is_summary(row, date_place):
            continue
        if _is_another_header(row):
            raise second_table(row, table.header)
        if fault := _fault(row, table.header, date_place):
            report.warn(f"Line {row.line} {fault}.", line=row.line)
            refused.add(row.line)
        else:
            rows.append(row)
    _report_stray_separators(rows, table.header, report)
    return rows, refused


def _fault(row: Row, header: Row, date_place: int) -> str | None:
    if is_too_wide(row, header):
        return TOO_WIDE
    return "has no date" if is_missing(simplify(row.cell(date_place))) else None


def _is_another_header(row: Row) -> bool:
    has_date_heading = any(cell.lstrip("\ufeff ")[:4].lower() == "date" for cell in row.cells)
    return has_date_heading and is_header(row.cells)


def _report_stray_separators(rows: list[Row], header: Row, report: Report) -> None:
    """An empty cell too many is harmless on every row. On a few, values may have shifted."""
    wide = [row for row in rows if len(row.cells) > len(header.cells)]
    if len(wide) <= len(rows) / 2:
        for row in wide:
            report.warn(f"Line {row.line} was read, but {TOO_WIDE}.", line=row.line)
