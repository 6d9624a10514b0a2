"""Reads the files that are neither recordings nor archives: tables, workbooks and JSON."""

import datetime as dt
import re

from training.readers.health_auto_export import is_health_auto_export, read_health_auto_export
from training.readers.own_export.reading import is_own_export, read_own_export
from training.readers.plain import read_plain_table
from training.readers.plain.header import EXPECTED, is_header
from training.readers.plans.calendars import is_calendar, read_calendar
from training.readers.plans.grid import is_grid, read_grid, turned_grid
from training.readers.plans.options import NO_OPTIONS, NeedsDates, NeedsUnit, PlanOptions
from training.readers.polar.sessions import is_polar_session, read_polar_session
from training.readers.records import FileContents, UnreadableFile, UnrecognisedFile
from training.readers.tables.cells import quoted
from training.readers.tables.layout import read_table
from training.readers.tables.report import Report
from training.readers.tables.text import JSON_START, opening
from training.readers.tables.workbooks import is_zip, sheets_as_csv
from training.readers.vendors.catalogue import layout_of, read_export
from training.readers.vendors.entries import UNKNOWN, read_entries
from training.readers.vendors.fitbit import PULSE_READINGS
from training.readers.vendors.sheet import Hints

RECORDING_NAME = re.compile(r"\.(fit|tcx|gpx)(\.gz)?$", re.IGNORECASE)
# A rich text document opens with a brace too, and then a backslash.
BRACE = re.compile(r"\{(?!\\)")
# These archives hold tables from dozens of products, and any of them may have a date and a length.
ACCOUNT_FOLDER = re.compile(r"Takeout|MyFitbitData|DI_[A-Z_]+")


def read_document(
    data: bytes, *, name: str, today: dt.date, options: PlanOptions = NO_OPTIONS
) -> list[FileContents]:
    """What the file holds, sheet by sheet.

    Raises UnrecognisedFile if it is of a sort that is not imported, else UnreadableFile if nothing
    can be taken from it. The other arguments settle only what the content leaves open.
    """
    if is_own_export(data):
        return [read_own_export(data)]
    hints = Hints(name, today, options)
    try:
        return _read_workbook(data, hints) if is_zip(data) else [_read_text(data, hints)]
    except UnrecognisedFile as refusal:
        if not RECORDING_NAME.search(name):
            raise
        # Passing this over in silence would hide a lost activity.
        fault = "is damaged: it does not hold the recording that its name promises"
        raise UnreadableFile(f"The file {fault if data.strip() else 'is empty'}.") from refusal


def _read_text(data: bytes, hints: Hints) -> FileContents:
    start = opening(data).lstrip()
    if not start:
        raise UnrecognisedFile("The file is empty.")
    if is_polar_session(start):
        return read_polar_session(data)
    if is_health_auto_export(start):
        return read_health_auto_export(data)
    if is_calendar(start):
        _check_is_not_in_an_account(hints, "calendar")
        return read_calendar(data, hints.options, hints.today)
    if PULSE_READINGS.match(start):
        raise UnrecognisedFile("Pulse readings from around the clock are not imported.")
    if re.match(JSON_START, start):
        return _read_json(data, hints)
    try:
        return _read_table(data, hints)
    except UnrecognisedFile:
        # JSON that is damaged from its first characters on should not be told to add a header.
        if BRACE.match(start) or hints.name.lower().removesuffix(".gz").endswith(".json"):
            return _read_json(data, hints)
        raise


def _read_json(data: bytes, hints: Hints) -> FileContents:
    report = Report()
    table = read_entries(data, report)
    if layout := layout_of(table.header.cells):
        return read_export(layout, table, report, hints)
    raise UnrecognisedFile(UNKNOWN)


def _read_table(data: bytes, hints: Hints) -> FileContents:
    report = Report()
    try:
        table = read_table(data, report, is_header=_is_known_header, expected=EXPECTED)
    except UnrecognisedFile:
        if not (turned := turned_grid(data, report)):
            raise
        table = turned
    if layout := layout_of(table.header.cells):
        return read_export(layout, table, report, hints)
    _check_is_not_in_an_account(hints, "table")
    if is_grid(table.header.cells):
        return read_grid(table, report, hints.options)
    return read_plain_table(table, report, hints.options, hints.today)


def _check_is_not_in_an_account(hints: Hints, noun: str) -> None:
    if any(map(ACCOUNT_FOLDER.fullmatch, hints.path[:-1])):
        raise UnrecognisedFile(
            f"This {noun} is part of an account's archive. If it is your own, move it out first."
        )


def _is_known_header(cells: list[str]) -> bool:
    return layout_of(cells) is not None or is_grid(cells) or is_header(cells)


def _read_workbook(data: bytes, hints: Hints) -> list[FileContents]:
    sheets = {title: text for title, text in sheets_as_csv(data).items() if opening(text).strip()}
    found: list[FileContents] = []
    refusals: dict[str, UnreadableFile] = {}
    for title, text in sheets.items():
        prefix = f"Sheet {quoted(title)}: " if len(sheets) > 1 else ""
        try:
            found.append(_read_table(text, hints))
        except (NeedsDates, NeedsUnit):
            raise
        except UnreadableFile as refusal:
            refusals[f"{prefix}{refusal}"] = refusal
        else:
            found[-1].warnings = [prefix + warning for warning in found[-1].warnings]
    if not found:
        faults = [text for text, r in refusals.items() if not isinstance(r, UnrecognisedFile)]
        if faults:
            raise UnreadableFile(faults[0])
        raise UnrecognisedFile(next(iter(refusals), "The workbook is empty."))
    found[0].warnings.extend(refusals)
    return found
