"""Matches a table's header to our columns, and refuses a table that is not ours."""

from dataclasses import replace

from training.readers.plain import fields
from training.readers.plain.fields import Heading
from training.readers.plain.lookalikes import service_behind
from training.readers.records import UnreadableFile, UnrecognisedFile
from training.readers.tables.cells import key_of, quoted
from training.readers.tables.layout import Table
from training.readers.tables.report import Report
from training.readers.tables.rows import Row

EXPECTED = (
    'A plain CSV names its columns: "date" and at least one more, '
    'such as "minutes" or "load" for activities, "hrv" for wellness or "workout" for a plan.'
)
MAX_NAMED = 10


def is_header(cells: list[str]) -> bool:
    """Refuses another service's header by name, whether or not it could pass for ours."""
    if service := service_behind(cells):
        raise UnrecognisedFile(
            f"This looks like part of an export from {service}, whose scales differ from ours. "
            f"Import it with all its columns, or copy what you need into a plain CSV. {EXPECTED}"
        )
    headings = [fields.recognise(cell) for cell in cells if cell.strip()]
    names = {heading.name for heading in headings if heading}
    # Any list of events has a time or a title, so beside foreign columns those show nothing.
    commonplace = {"date", "time", "name", *fields.DETAILS} if None in headings else {"date"}
    return "date" in names and bool(names - commonplace)


def match_columns(table: Table, units: Row | None, report: Report) -> dict[int, Heading]:
    """By position, the columns to read. The others are reported."""
    found = _recognised(table.header, units)
    wanted = _names_to_read({heading.name for heading in found.values()})
    headings = {place: heading for place, heading in found.items() if heading.name in wanted}
    _report_unread(table, headings, report)
    _report_assumed_units(table.header, headings, report)
    return headings


def split_off_units(table: Table) -> tuple[Table, Row | None]:
    """Takes out a first row that reads like ",,min,TSS" under "date,sport,minutes,load"."""
    headings = _recognised(table.header, None) if table.rows else {}
    below = {heading.name: key_of(table.rows[0].cell(place)) for place, heading in headings.items()}
    has_units = any(unit.isalpha() and fields.takes_unit(n, unit) for n, unit in below.items())
    if has_units and not any(map(str.isdigit, below.get("date", ""))):
        return replace(table, rows=table.rows[1:]), table.rows[0]
    return table, None


def _recognised(header: Row, units: Row | None) -> dict[int, Heading]:
    found: dict[int, Heading] = {}
    for place, text in enumerate(header.cells):
        heading = fields.recognise(text) if text else None
        if heading and not heading.unit and units and key_of(units.cell(place)):
            heading = fields.recognise(f"{text} ({units.cell(place)})")
        if heading is None:
            continue
        if repeats := [other for other in found if found[other].name == heading.name]:
            raise UnreadableFile(
                f"Line {header.line}: the columns {quoted(header.cells[repeats[0]])} and "
                f"{quoted(text)} would both be read as {heading.name}. Rename or remove one."
            )
        found[place] = heading
    if any(heading.name == "workout" for heading in found.values()):
        for place, text in enumerate(header.cells):
            extra = fields.IN_A_PLAN.get(key_of(text))
            if extra and all(extra.name != heading.name for heading in found.values()):
                found[place] = extra
    return found


def _names_to_read(names: set[str]) -> set[str]:
    wanted = {"date", *fields.WELLNESS, fields.SOURCE}
    if "workout" in names:
        return wanted.union(fields.PLAN)
    # Beside wellness values, a time or a name is that of the measurement or the athlete.
    if names.isdisjoint(fields.WELLNESS) or names - wanted - {"time", "name", *fields.DETAILS}:
        return wanted.union(fields.ACTIVITY)
    return wanted


def _report_unread(table: Table, headings: dict[int, Heading], report: Report) -> None:
    titles = table.header.cells
    filled = {place for row in table.rows for place, cell in enumerate(row.cells) if cell}
    unread = [
        quoted(title) if title.strip() else f"column {place + 1}"
        for place, title in enumerate(titles)
        if place not in headings and (title.strip() or place in filled)
    ]
    listed = ", ".join(unread[:MAX_NAMED])
    if len(unread) > MAX_NAMED:
        listed += f" and {len(unread) - MAX_NAMED} more"
    if len(unread) > max(MAX_NAMED, 3 * len(headings)):
        raise UnrecognisedFile(
            "This looks like an export from another service, whose columns may not mean what "
            f"ours do. If the sheet is your own, remove the columns {listed}."
        )
    if unread:
        report.warn(f"These columns were not read: {listed}.")


def _report_assumed_units(header: Row, headings: dict[int, Heading], report: Report) -> None:
    for place, heading in headings.items():
        title = header.cells[place]
        if key_of(title) in fields.UNITLESS_ALIASES and not heading.unit:
            unit = fields.QUANTITIES[heading.name].unit
            report.warn(f"The column {quoted(title)} has no unit. Numbers were read as {unit}.")
