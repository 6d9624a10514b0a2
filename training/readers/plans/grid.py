"""A plan laid out as books do it: a row for each week, and a column for each day."""

import datetime as dt
import re
from dataclasses import dataclass, field, replace

from training.dates import DAY, WEEK
from training.readers.plans import names
from training.readers.plans.options import NeedsDates, PlanOptions
from training.readers.plans.rows import PlanRow, records_of, steps_in, text_of
from training.readers.records import FileContents, UnreadableFile
from training.readers.tables.cells import (
    BadCell,
    check_is_value,
    is_missing,
    key_of,
    quoted,
    simplify,
)
from training.readers.tables.columns import Column, name_and_unit
from training.readers.tables.dates import FIRST_YEAR, LAST_YEAR, date_parser
from training.readers.tables.layout import (
    SUMMARY_LABEL,
    TOO_WIDE,
    Table,
    is_too_wide,
    read_table,
    second_table,
)
from training.readers.tables.report import Report
from training.readers.tables.rows import Row

WEEKDAYS = (
    "monday montag lundi lunes maandag",
    "tuesday dienstag mardi martes dinsdag",
    "wednesday weds mittwoch mercredi miércoles woensdag",
    "thursday donnerstag jeudi jueves donderdag",
    "friday freitag vendredi viernes vrijdag",
    "saturday samstag samedi sábado zaterdag",
    "sunday sonntag dimanche domingo zondag",
)
INITIALS = {"mtwtfss": 0, "smtwtfs": 6}
WEEK_HEADING = re.compile(r"week|wk|woche|semaine|semana|countdown|$")
DATE_HEADING = re.compile(r"dat(e|um)|start|week(of|begin|start|commenc|end)|wc$")
COUNTS_DOWN = re.compile(r"togo|togoal|torace|until|left|out$|countdown|before")
TOTAL_HEADING = re.compile(r"total|sum|volume|mileage|miles|km|hours|phase|block")
UNIT_WORDS = {"mi": r"miles?|mi|mileage", "km": r"kms?|kilomet\w+", "min": r"min|mins|minutes"}
# Some sheets have each week's dates in a row of their own.
DATE_CELL = re.compile(
    r"\d{4}-\d\d-\d\d.*|\d\d?/\d\d?(/\d+)?|\d\d?\.\d\d?\.\d*|(\d\d?[ -])?"
    r"(jan|feb|mar(?!a)|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ \d,-]*"
)
FEWEST_DAYS, MAX_WEEKS, MAX_CHARACTERS = 3, 104, 200_000
NO_DATES = "This grid of weeks has no dates. Give its start date or its race date."


@dataclass
class Week:
    rows: list[Row]
    number: int | None
    date: dt.date | None = None
    # By day of the week, counted from the grid's first column: the line and the words.
    sessions: list[tuple[int, int, str]] = field(default_factory=list)


def is_grid(header: list[str]) -> bool:
    days = _day_columns(header)
    return len(set(days.values())) >= FEWEST_DAYS


def turned_grid(data: bytes, report: Report) -> Table | None:
    """Some books have a column for each week, and the days down the side."""
    if len(data) > 4 * MAX_CHARACTERS:
        return None
    try:
        table = read_table(data, report, is_header=_has_weeks_across, expected="")
    except UnreadableFile:
        return None
    rows = [table.header, *table.rows]
    if not is_grid([row.cell(0) for row in rows[:MAX_WEEKS]]):
        return None
    if wide := next((row for row in rows if is_too_wide(row, table.header)), None):
        raise UnreadableFile(f"Line {wide.line} {TOO_WIDE}.")
    if again := next((row for row in table.rows if _has_weeks_across(row.cells)), None):
        raise second_table(again, table.header)
    if len(rows) > MAX_WEEKS:
        raise UnreadableFile(f"With its days down the side, a grid can have {MAX_WEEKS} rows.")
    places = range(len(table.header.cells))
    header, *weeks = (Row(n + 1, [row.cell(n) for row in rows]) for n in places)
    if not WEEK_HEADING.match(key_of(header.cells[0])):
        header.cells[0] = "Week"
    return Table(table.delimiter, header, weeks, row_word="Column")


def _has_weeks_across(cells: list[str]) -> bool:
    labels = [key for cell in cells[1:] if (key := key_of(cell))]
    is_corner = re.match(r"week|wk|day|$", key_of(cells[0])) and not _day_columns(cells[:1])
    is_numbered = all(re.fullmatch(r"(week|wk|w)?\d\d?|raceweek", each) for each in labels)
    return bool(is_corner) and is_numbered and len(labels) > 1


def read_grid(table: Table, report: Report, options: PlanOptions) -> FileContents:
    if sum(len(cell) + 1 for row in table.rows for cell in row.cells if cell) > MAX_CHARACTERS:
        raise UnreadableFile(f"A grid can have {MAX_CHARACTERS:,} characters at most.")
    table = _with_units_in_the_header(table)
    header = table.header
    days = _day_columns(header.cells)
    if len(set(days.values())) < len(days):
        raise UnreadableFile(
            f"{table.row_word} {header.line} names a day twice. Give each day one column."
        )
    keys = {place: key_of(cell) for place, cell in enumerate(header.cells) if place not in days}
    dated = next((place for place, key in keys.items() if DATE_HEADING.match(key)), None)
    labelled = [place for place, key in keys.items() if WEEK_HEADING.match(key) and place != dated]
    label = next((p for p in labelled if keys[p] or any(r.cell(p) for r in table.rows)), None)
    unread = [p for p, key in keys.items() if key and p not in (dated, label)]
    if unread := [place for place in unread if not TOTAL_HEADING.search(keys[place])]:
        listed = ", ".join(quoted(header.cells[place]) for place in unread[:10])
        report.warn(f"These columns were not read: {listed}.")

    first_day = _first_day(days)
    weeks = _weeks(table, days, label, report)
    for week in weeks:
        week.sessions = _sessions(week, days, first_day, table.row_word, report)
    if not any(week.sessions for week in weeks):
        raise UnreadableFile("There are no workouts under the days.")
    is_numbered = key_of(header.cells[min(days)]).startswith("day")
    if not (options.start_date or options.race_date):
        _date_weeks(weeks, table, label if dated is None else dated, report)
    counts_down = label is not None and bool(COUNTS_DOWN.search(keys[label]))
    by_offset = _in_order(weeks, counts_down, report)
    placed = _placed(by_offset, None if is_numbered else first_day, options, report)

    headings = {(day - first_day) % 7: header.cells[place].strip() for place, day in days.items()}
    rows = [
        _with_steps(
            PlanRow(line, date, words, place=f"{table.row_word} {line}, {headings[day][:20]}")
        )
        for date, (day, line, words) in placed
    ]
    options = replace(options, unit=options.unit or _unit_in(header.cells, days))
    records = records_of(rows, options, report, is_grid=True)
    busy = {record.date for record in records if record.kind != "rest"}
    kept = [record for record in records if record.kind != "rest" or record.date not in busy]
    return FileContents("csv", workouts=kept, warnings=report.warnings())


def _with_steps(row: PlanRow) -> PlanRow:
    """A cell may hold a whole workout as text, under its name."""
    if not (steps := steps_in(row.words, "", 0)):
        return row
    title = steps.splitlines()[0]
    return replace(row, words="" if title.startswith("-") else title, steps=steps)


def _with_units_in_the_header(table: Table) -> Table:
    days = _day_columns(table.header.cells)
    below = {place: key_of(row.cell(place)) for row in table.rows[:1] for place in days}
    units = set(below.values()) - {""}
    if not (units and all(re.fullmatch("|".join(UNIT_WORDS.values()), each) for each in units)):
        return table
    cells = [
        f"{cell} ({below[place]})" if below.get(place) and not name_and_unit(cell)[1] else cell
        for place, cell in enumerate(table.header.cells)
    ]
    return replace(table, header=table.header._replace(cells=cells), rows=table.rows[1:])


def _day_columns(header: list[str]) -> dict[int, int]:
    """By position, the weekday. "Day 1" counts as Monday until the grid is placed."""
    initials = "".join(key if len(key := key_of(cell)) == 1 else "-" for cell in header)
    for letters, first in INITIALS.items():
        if (start := initials.find(letters)) >= 0:
            return {start + n: (first + n) % 7 for n in range(7)}
    days = {}
    for place, cell in enumerate(header):
        if numbered := re.fullmatch(r"day([1-7])", key_of(cell)):
            days[place] = int(numbered[1]) - 1
        elif len(key := name_and_unit(cell)[0]) > 1:
            fits = [day for day, words in enumerate(WEEKDAYS) if f" {key}" in f" {words}"]
            days |= {place: fits[0]} if len(fits) == 1 else {}
    return days


def _first_day(days: dict[int, int]) -> int:
    """A week may begin on any day. Columns in no order at all make one that begins on Monday."""
    first = days[min(days)]
    offsets = [(days[place] - first) % 7 for place in sorted(days)]
    wraps = first > min(days.values())
    return first if wraps and offsets == sorted(offsets) else 0


def _weeks(table: Table, days: dict[int, int], label: int | None, report: Report) -> list[Week]:
    weeks: list[Week] = []
    for row in table.rows:
        text = "" if label is None else simplify(row.cell(label))
        if SUMMARY_LABEL.match(text) or _day_columns(row.cells) == days:
            continue
        if is_grid(row.cells):
            raise second_table(row, table.header)
        if is_too_wide(row, table.header):
            raise UnreadableFile(f"{table.row_word} {row.line} {TOO_WIDE}.")
        if re.fullmatch(r"(weeks? )?\d\d? ?(-|to|&) ?\d\d?", text):
            raise UnreadableFile(
                f"{table.row_word} {row.line} is for several weeks. Give each its own row."
            )
        found = re.match(
            r"(?:w[a-z]*\.? ?|semaine |semana |#)?(-?\d{1,3})(?![\d/]|[.-]\d\d?[.-])", text
        )
        number = int(found[1]) if found else None
        if _has_only_dates(row, days):
            report.warn(
                f"{table.row_word} {row.line} has dates under the days, which were not read.",
                line=row.line,
            )
            row = row._replace(
                cells=["" if n in days else cell for n, cell in enumerate(row.cells)]
            )
        if not any(row.cell(place).strip() for place in days) and number is None:
            continue
        is_same = number == weeks[-1].number if weeks and found else not text
        if weeks and is_same and weeks[-1].number is not None:
            weeks[-1].rows.append(row)
            report.warn(
                f"{table.row_word} {row.line} was read as more of week {weeks[-1].number}.",
                line=row.line,
            )
        else:
            weeks.append(Week([row], number))
        if len(weeks) > MAX_WEEKS:
            raise UnreadableFile(f"The grid has more than {MAX_WEEKS} weeks.")
    return weeks


def _has_only_dates(row: Row, days: dict[int, int]) -> bool:
    return all(DATE_CELL.fullmatch(simplify(row.cell(place))) for place in days)


def _sessions(
    week: Week, days: dict[int, int], first_day: int, row_word: str, report: Report
) -> list[tuple[int, int, str]]:
    found = []
    for row in week.rows:
        for place, day in days.items():
            if is_missing(value := simplify(cell := text_of(row.cell(place)))):
                continue
            try:
                check_is_value(value[:50])
            except BadCell as fault:
                report.warn(f"{row_word} {row.line}: {quoted(cell)} {fault}.", line=row.line)
                continue
            cell = "Rest" if re.fullmatch(r"0([.,]0+)?|x", value) else cell
            parts = [cell] if steps_in(cell, "", 0) else names.sessions_in(cell)
            found += [((day - first_day) % 7, row.line, each) for each in parts]
    return sorted(found, key=lambda each: each[0])


def _date_weeks(weeks: list[Week], table: Table, place: int | None, report: Report) -> None:
    if place is None:
        raise NeedsDates(NO_DATES)
    unit = name_and_unit(table.header.cell(place))[1]
    column = Column.of([week.rows[0] for week in weeks], place, "date", unit)
    if not (moments := column.read(date_parser(column), Report())):
        raise NeedsDates(NO_DATES)
    for week in weeks:
        if not (moment := moments.get(line := week.rows[0].line)):
            raise UnreadableFile(column.about(line, "is not a date such as 2024-03-25"))
        week.date = moment.date


def _in_order(weeks: list[Week], counts_down: bool, report: Report) -> dict[int, Week]:
    """By how many weeks each is after the first."""
    numbers = [week.number for week in weeks if week.number is not None]
    if weeks[0].date or len(numbers) < len(weeks) or len(set(numbers)) < len(numbers):
        return dict(enumerate(weeks))
    # Unless it has been sorted backwards, so that its race comes first.
    if numbers == sorted(numbers, reverse=True):
        counts_down |= bool(_races(weeks[-1])) or not _races(weeks[0])
    if counts_down and len(weeks) > 1:
        report.warn(f"The weeks count down, so week {max(numbers)} comes first.")
    offsets = [max(numbers) - n if counts_down else n - min(numbers) for n in numbers]
    if max(offsets) >= MAX_WEEKS:
        raise UnreadableFile(f"The grid has more than {MAX_WEEKS} weeks.")
    if missing := sorted(set(range(min(numbers), max(numbers))) - set(numbers)):
        report.warn(f"There is no week {missing[0]}, so nothing is planned for it.")
    return dict(sorted(zip(offsets, weeks, strict=True), key=lambda each: each[0]))


def _races(week: Week) -> list[tuple[int, int, str]]:
    return [each for each in week.sessions if names.kind_in(each[2]) == "race"]


def _placed(
    weeks: dict[int, Week], first_day: int | None, options: PlanOptions, report: Report
) -> list[tuple[dt.date, tuple[int, int, str]]]:
    """`first_day` is None where the days have numbers and no names."""

    def start_of(day: dt.date) -> dt.date:
        return day if first_day is None else day - (day.weekday() - first_day) % 7 * DAY

    if options.start_date and options.race_date:
        raise UnreadableFile("Give a start date or a race date, and not both.")
    if (
        given := options.start_date or options.race_date
    ) and not FIRST_YEAR <= given.year <= LAST_YEAR:
        raise UnreadableFile(f"Give a date in the years {FIRST_YEAR} to {LAST_YEAR}.")
    starts = {offset: start_of(week.date) for offset, week in weeks.items() if week.date}
    if options.start_date:
        starts = {offset: start_of(options.start_date) + offset * WEEK for offset in weeks}
        if starts[0] != options.start_date:
            report.warn(f"The first week holds the start date, so it begins on {_day(starts[0])}.")
    elif race_date := options.race_date:
        race_week, day = _race_day(weeks, report)
        start = start_of(race_date)
        if day is not None or first_day is None:
            exact = race_date - (6 if day is None else day) * DAY
            start = start_of(exact + 3 * DAY) if first_day is not None else exact
        starts = {offset: start + (offset - race_week) * WEEK for offset in weeks}
        if day is not None and exact != start:
            starts[race_week] = exact
            report.warn(
                f"The grid has its race on a {start + day * DAY:%A}, so race week was moved to "
                f"end on {_day(race_date)}. The other weeks keep their days."
            )
    placed = [(starts[n] + each[0] * DAY, each) for n in weeks for each in weeks[n].sessions]
    return sorted(placed, key=lambda each: each[0])


def _race_day(weeks: dict[int, Week], report: Report) -> tuple[int, int | None]:
    """An earlier race is a tune-up, unless the grid calls it the goal or counts down to it."""
    last = max(weeks)
    for offset, week in reversed(weeks.items()):
        for day, _, words in reversed(_races(week)):
            if offset == last or week.number == 0 or re.search(r"(?i)\b(goal|race day)\b", words):
                return offset, day
    report.warn("The last week has no race, so it was laid on the week of the race date.")
    return last, None


def _day(date: dt.date) -> str:
    return f"{date:%A} {date.day} {date:%B}"


def _unit_in(header: list[str], days: dict[int, int]) -> str:
    """As in "Mon (km)" or "Total miles". A total of minutes says nothing of the days."""
    for cells in ([header[place] for place in days], header):
        words = simplify(" ".join(cells)).replace("_", " ")
        found = [unit for unit, each in UNIT_WORDS.items() if re.search(rf"\b({each})\b", words)]
        if len(found) == 1 and (found != ["min"] or cells is not header):
            return found[0]
    return ""
