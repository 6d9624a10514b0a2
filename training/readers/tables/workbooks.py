"""Turns each sheet of an xlsx workbook into CSV, so that both are read by the same rules."""

import csv
import datetime as dt
import io
import zipfile
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from training.readers.records import UnreadableFile, UnrecognisedFile
from training.readers.tables.text import MAX_MEGABYTES

MAX_EXPANDED_MEGABYTES = 100
MAX_PARTS = 2000
MAX_SHEETS = 50
# Empty cells and rows count too, since one cell in a far corner costs a walk to that corner.
MAX_CELLS = 5_000_000
# Excel counts from 1900, and shows a duration of a day or more as a date in that January.
DURATION_ZERO = dt.datetime.fromisoformat("1899-12-31")


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def sheets_as_csv(data: bytes) -> dict[str, bytes]:
    """By title, the sheets that are not hidden. A formula gives the value last saved with it."""
    # It is slow to import, which other files need not pay.
    import openpyxl

    try:
        _check_package(data)
        workbook = openpyxl.load_workbook(
            io.BytesIO(data), read_only=True, data_only=True, keep_links=False
        )
        with closing(workbook):
            return _convert([s for s in workbook.worksheets if s.sheet_state == "visible"])
    except UnreadableFile:
        raise
    # openpyxl has no error of its own, and lets through whatever a damaged part provokes.
    except Exception as error:
        raise UnreadableFile("The workbook is damaged. Save it again, as xlsx or CSV.") from error


def _check_package(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        parts = package.infolist()
    if not any(part.filename == "xl/workbook.xml" for part in parts):
        raise UnrecognisedFile("This is not an xlsx workbook. Save a table as CSV or xlsx.")
    if len(parts) > MAX_PARTS:
        raise _too_large(f"{MAX_PARTS:,} parts")
    # zipfile reads no further than the size that a part declares, so these can be trusted.
    if sum(part.file_size for part in parts) > MAX_EXPANDED_MEGABYTES * 1024 * 1024:
        raise _too_large(f"{MAX_EXPANDED_MEGABYTES} MB once unpacked")


def _convert(sheets: Sequence[Any]) -> dict[str, bytes]:
    if len(sheets) > MAX_SHEETS:
        raise _too_large(f"{MAX_SHEETS} sheets")
    converted = {}
    cells = characters = 0
    for sheet in sheets:
        # Some programs declare a size that leaves out most of the sheet.
        sheet.reset_dimensions()
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        for row in sheet.iter_rows():
            cells += len(row) + 1
            spelled = ["" if c.value is None else _spelled(c.value, c.number_format) for c in row]
            characters += sum(map(len, spelled))
            if cells > MAX_CELLS or characters > MAX_MEGABYTES * 1024 * 1024:
                raise _too_large(f"{MAX_CELLS:,} cells or {MAX_MEGABYTES} MB of text")
            writer.writerow(spelled)
        converted[sheet.title] = text.getvalue().encode("utf-8-sig", "replace")
    return converted


def _spelled(value: object, number_format: str | None) -> str:
    match value:
        case int() | float() if not isinstance(value, bool):
            # A percent sign in quotes is a label, and does not scale the number.
            is_percent = (number_format or "").endswith(("0%", "0 %"))
            return f"{value * 100:.10g}%" if is_percent else _number(value)
        case dt.datetime() if value.year == 1900:
            return _duration(value - DURATION_ZERO)
        case dt.timedelta():
            return _duration(value)
        case _:
            # On one line, so that a line in a warning is the row's number in the sheet.
            # A workout's steps need their breaks, so Unicode's line separator stands in.
            return "\u2028".join(str(value).splitlines())


def _number(value: float) -> str:
    """With three decimals, the point could be taken for a thousands mark."""
    text = f"{value:.15g}"
    return f"{text}0" if text[-4:-3] == "." and "e" not in text else text


def _duration(length: dt.timedelta) -> str:
    minutes, seconds = divmod(round(length.total_seconds()), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def _too_large(limit: str) -> UnreadableFile:
    return UnreadableFile(f"The workbook has more than {limit}. Save the table alone, as CSV.")
