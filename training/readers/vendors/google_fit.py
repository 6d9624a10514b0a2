"""The daily activity metrics of Google Fit, of which only sleep says anything about recovery."""

import datetime as dt
import re
from contextlib import suppress

from training.readers.records import UnreadableFile, UnrecognisedFile, WellnessRecord
from training.readers.vendors.days import Days, summed, wellness
from training.readers.vendors.layouts import PLAIN_HEADINGS, Layout
from training.readers.vendors.measures import RESTING_HR, sleep_in
from training.readers.vendors.sheet import Sheet

# "Min heart rate" is left out: it is the lowest of however few samples the day had.
HEADINGS = {
    "date": "Date",
    "slot": "Start time",
    "asleep": "Sleep duration (ms) | Sleeping duration (ms)",
    "light": "Light sleeping duration (ms)",
    "deep": "Deep sleeping duration (ms)",
    "rem": "REM sleeping duration (ms)",
    "resting_hr": "Resting heart rate (bpm)",
    "mark": "Move Minutes count | Heart Points | Inactive duration (ms) | Walking duration (ms)",
}
NO_SLEEP = (
    "This Google Fit export has no sleep or resting heart rate. Its steps, calories and other "
    "heart rates are not imported."
)
DATE_IN_NAME = re.compile(r"20\d\d-\d\d-\d\d")


def _read_days(sheet: Sheet) -> Days:
    values = {"sleep_hours": _sleep(sheet), "resting_hr": sheet.numbers("resting_hr", RESTING_HR)}
    if not any(values.values()) and not sheet.report.lines():
        raise UnrecognisedFile(NO_SLEEP)
    return wellness(sheet, sheet.dates(), **values)


def _read_one_day(sheet: Sheet) -> Days:
    """The file for one day has a row for each quarter of an hour, and its date in its name."""
    if not (slots := _sleep(sheet)):
        return {}
    date, hours = _date_in(sheet.hints.path[-1]), round(sum(slots.values()), 8)
    if hours > 24:
        raise UnreadableFile("This file should hold one day, but has over 24 hours of sleep.")
    sheet.report.warn(f"The rows have no date, so {date} was taken from the file's name.")
    return dict.fromkeys(slots, WellnessRecord(date, {"sleep_hours": hours}))


def _sleep(sheet: Sheet) -> dict[int, float]:
    """The stages if there are any, since sleep without a stage may be another app's copy."""
    # A quarter of an hour may hold only the last seconds of a stage.
    length = sleep_in("ms", at_least=0)
    stages = sheet.measures(light=length, deep=length, rem=length)
    return sheet.numbers("asleep", length) | summed(stages)


def _date_in(name: str) -> dt.date:
    if date := DATE_IN_NAME.search(name):
        with suppress(ValueError):
            return dt.date.fromisoformat(date[0])
    raise UnreadableFile("This day from Google Fit has no date. Name the file like 2024-03-25.csv.")


LAYOUTS = (
    Layout("google_fit", HEADINGS, ("date", "mark asleep light"), _read_days, PLAIN_HEADINGS),
    Layout("google_fit", HEADINGS, ("slot", "mark asleep light"), _read_one_day, PLAIN_HEADINGS),
)
