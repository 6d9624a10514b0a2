"""A plan as an iCalendar file, such as TrainingPeaks, intervals.icu or a book's site makes."""

import datetime as dt
import re
import threading
from dataclasses import replace
from itertools import islice, takewhile
from typing import Any

from training.metrics.workouts import MAX_MINUTES
from training.readers.plans import names
from training.readers.plans.lengths import length_in
from training.readers.plans.options import PlanOptions
from training.readers.plans.rows import FEWEST_MINUTES, PlanRow, records_of, steps_in, text_of
from training.readers.records import FileContents, UnreadableFile, UnrecognisedFile
from training.readers.sports import sport_named
from training.readers.tables.cells import quoted
from training.readers.tables.dates import FIRST_YEAR, LAST_YEAR
from training.readers.tables.report import Report
from training.readers.tables.sheet import MAX_NAME_LENGTH
from training.readers.tables.text import decode

MAX_BYTES, MAX_EVENTS, MAX_REPEATING = 4 * 1024 * 1024, 5000, 100
TOO_MANY = f"A calendar can have {MAX_EVENTS:,} events at most."
# For an event that repeats for ever.
AHEAD = dt.timedelta(366)
# TrainingPeaks' lines in a description.
FIELD = re.compile(
    r"^(workout type|planned time|distance planned|actual time|actual distance): *(.*)\n?",
    re.IGNORECASE | re.MULTILINE,
)
# And its title for an event, as in "A: City marathon".
PRIORITY = re.compile(r"[ABC]: +(?=.*(?i:race|thon|fondo|ironman|70\.3|\dk\b))")
# The library keeps a file's own zones by name for the whole process, unless it is reset.
PARSING = threading.Lock()


def is_calendar(start: str) -> bool:
    return start[:15].upper() == "BEGIN:VCALENDAR"


def read_calendar(data: bytes, options: PlanOptions, today: dt.date) -> FileContents:
    if len(data) > MAX_BYTES:
        raise UnrecognisedFile(f"A calendar can have {MAX_BYTES >> 20} MB at most.")
    report = Report()
    text = decode(data, report)
    if text.upper().count("BEGIN:VEVENT") > MAX_EVENTS:
        raise UnrecognisedFile(TOO_MANY)
    try:
        events = _events(text, today, report)
        rows = [_row(number, event, options.zone) for number, event in enumerate(events, 1)]
    # A zone that is cut short, such as "Europe", is looked up as a file.
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, OSError) as problem:
        raise UnreadableFile("The calendar is damaged or cut short. Export it again.") from problem
    if not rows:
        raise UnrecognisedFile("The calendar has no events.")
    # Or somebody's whole diary would become their plan.
    if sum(map(_is_training, rows)) < len(rows) / 2:
        raise UnrecognisedFile(
            "Most events in this calendar do not read as workouts. Export only the plan's calendar."
        )
    rows.sort(key=lambda row: (row.date, row.time or dt.time.min))
    records = records_of(rows, options, report)
    return FileContents("icalendar", workouts=records, warnings=report.warnings())


def _events(text: str, today: dt.date, report: Report) -> list[Any]:
    # They are slow to import, which other files need not pay.
    import recurring_ical_events
    from icalendar import Calendar
    from icalendar.timezone import tzp

    with PARSING:
        tzp.use_default()
        calendar: Any = Calendar.from_ical(text.strip().encode())
    written: list[Any] = calendar.walk("VEVENT")
    rules = [event["RRULE"] for event in written if "RRULE" in event]
    if len(rules) > MAX_REPEATING or not all(map(_is_plain, rules)):
        raise UnrecognisedFile(
            f"A plan can have {MAX_REPEATING} events that repeat, and only daily or weekly."
        )
    changes = [each for name in ("STANDARD", "DAYLIGHT") for each in calendar.walk(name)]
    if any(each["RRULE"]["FREQ"] != ["YEARLY"] for each in changes if "RRULE" in each):
        raise ValueError("No clock changes that often.")
    amended = {event.get("UID") for event in written if "RECURRENCE-ID" in event}
    for number, event in enumerate(written):
        if not FIRST_YEAR <= event.start.year <= LAST_YEAR:
            raise UnreadableFile(f"An event is outside the years {FIRST_YEAR} to {LAST_YEAR}.")
        # Some plans give every event the same UID, and all but one would be lost.
        uid = event.get("UID")
        event["UID"] = f"series {uid}" if uid in amended else f"event {number}"
    last = max([today + AHEAD, *(_day(event.start) for event in written)])
    if any("COUNT" not in rule and "UNTIL" not in rule for rule in rules):
        report.warn(f"Events that repeat with no end were planned up to {last}.")
    occurrences: Any = recurring_ical_events.of(calendar).all() if written else ()
    due = takewhile(lambda event: _day(event.start) <= last, occurrences)
    if len(events := list(islice(due, MAX_EVENTS + 1))) > MAX_EVENTS:
        raise UnrecognisedFile(TOO_MANY)
    events = [each for each in events if each.get("STATUS") != "CANCELLED"]
    for each in filter(_is_a_heading, events):
        title = quoted(str(each.get("SUMMARY", "")))
        report.warn(f"{_day(each.start)}: {title} lasts several days, and was taken for a note.")
    return [each for each in events if not _is_a_heading(each)]


def _is_a_heading(event: Any) -> bool:
    """Such as "Recovery week", drawn across the days that it names."""
    is_long = event.duration > dt.timedelta(2)
    return is_long and names.kind_in(str(event.get("SUMMARY", ""))) != "race"


def _is_plain(rule: Any) -> bool:
    """Any other rule may never come true, and the search for its next day would take minutes."""
    [frequency], [interval] = rule["FREQ"], rule.get("INTERVAL", [1])
    has_days = frequency == "WEEKLY" or (frequency, interval) == ("DAILY", 1)
    parts = {"FREQ", "INTERVAL", "COUNT", "UNTIL", "WKST", *(["BYDAY"] if has_days else [])}
    return frequency in ("DAILY", "WEEKLY") and interval > 0 and {*rule} <= parts


def _day(start: dt.date) -> dt.date:
    return start.date() if isinstance(start, dt.datetime) else start


def _row(number: int, event: Any, zone: dt.tzinfo) -> PlanRow:
    start, title = event.start, text_of(str(event.get("SUMMARY", "")))
    description = text_of(str(event.get("DESCRIPTION", "")))
    stated = {name.lower(): value for name, value in FIELD.findall(description)}
    description = FIELD.sub("", description).strip()
    row = PlanRow(number, _day(start), title, notes=description)
    if isinstance(start, dt.datetime):
        local = start.astimezone(zone) if start.tzinfo else start
        minutes = event.duration.total_seconds() / 60
        # Some programs write a whole day as midnight to midnight.
        if minutes < MAX_MINUTES - 1:
            row = replace(row, date=local.date(), time=local.time().replace(second=0))
            # The title's own length outranks the slot that the calendar gave it.
            said = length_in(title, names.sport_in(title))
            if not said.metres and said.minutes < FEWEST_MINUTES:
                row = replace(row, minutes=max(minutes, 0))
    if kind := stated.get("workout type"):
        sport = sport_named(kind)
        row = replace(row, sport=sport, words=title.removeprefix(f"{kind}:").strip() or title)
        if timed := re.match(r"(\d\d?):(\d\d)", stated.get("planned time", "")):
            row = replace(row, minutes=min(60 * int(timed[1]) + int(timed[2]), MAX_MINUTES))
        row = replace(row, metres=length_in(stated.get("distance planned", ""), sport).metres)
    elif race := PRIORITY.match(title):
        name = title[race.end() :][:MAX_NAME_LENGTH]
        metres = 0 if row.minutes else length_in(name, "").metres or names.race_metres(name)
        row = replace(row, words="race", name=name, sport=names.sport_in(name), metres=metres)
    if steps := steps_in(description, row.sport or names.sport_in(title), row.minutes):
        row = replace(row, steps=steps, notes="", minutes=0)
    return replace(row, place=str(row.date))


def _is_training(row: PlanRow) -> bool:
    has_distance = length_in(row.words, "").metres
    said = names.kind_in(row.words) or names.sport_in(row.words)
    return bool(row.sport or row.steps or said or has_distance)
