"""Sets aside the rows of an export whose cells may not lie under their headings."""

from training.readers.tables.layout import TOO_WIDE, Table, is_summary, is_too_wide, second_table
from training.readers.tables.report import Report
from training.readers.tables.rows import Row
from training.readers.vendors.layouts import Layout


def sound_rows(table: Table, layout: Layout, report: Report) -> list[Row]:
    date_place = layout.places(table.header.cells).get("date", 0)
    rows = []
    for row in table.rows:
        if not any(map(str.isdigit, row.cell(date_place))):
            # Two exports joined into one file need not have the same columns.
            if layout.fits(row.cells):
                raise second_table(row, table.header)
            if is_summary(row, date_place) or is_summary(row, 0):
                continue
        if fault := _fault(row, table):
            report.warn(f"Line {row.line} {fault}.", line=row.line)
        else:
            rows.append(row)
    return rows


def _fault(row: Row, table: Table) -> str | None:
    width = len(table.header.cells)
    if is_too_wide(row, table.header):
        return TOO_WIDE
    if table.ends_abruptly and row is table.rows[-1] and len(row.cells) < width:
        # Some programs leave out every row's trailing empty cells.
        others_are_whole = all(len(other.cells) >= width for other in table.rows[:-1])
        return "is cut short" if others_are_whole else None
    return None
