"""Columns of times of day."""

import datetime as dt
import re
from collections.abc import Callable

from training.dates import DAY_S
from training.readers.tables.cells import BadCell
from training.readers.tables.columns import Column

ZONE = r"(?:z|utc|gmt|(?:utc|gmt)?[+-]\d\d(?::?\d\d)?)"
CLOCK = re.compile(
    r"(?P<hour>\d\d?)(?:(?:[:.]| ?h ?)(?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,]\d+)?)?)?"
    rf" ?(?:(?P<half>[ap])\.? ?m?\.?|(?P<word>h|hrs|uhr))? ?{ZONE}?"
)
FOUR_DIGITS = re.compile(r"(\d\d)(\d\d)")
# Excel holds a time without a date as one on its day zero, and some programs write that out.
LEADING_DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}[ t]")
FRACTION_OF_DAY = re.compile(r"0[.,]\d+")
CLOCK_WITH_POINT = re.compile(r"(?:0\d|[1-9]\d?)\.\d\d")


def time_parser(column: Column) -> Callable[[str], dt.time]:
    # 0.25 is 06:00 to a spreadsheet, but 00:25 beside 7.30.
    has_points = any(CLOCK_WITH_POINT.fullmatch(value) for value in column.spellings())

    def parse(value: str) -> dt.time:
        if FRACTION_OF_DAY.fullmatch(value) and not has_points:
            return time_of_fraction(float(value.replace(",", ".")))
        return parse_clock(value[date.end() :] if (date := LEADING_DATE.match(value)) else value)

    return parse


def parse_clock(value: str) -> dt.time:
    if digits := FOUR_DIGITS.fullmatch(value):
        value = f"{digits[1]}:{digits[2]}"
    clock = CLOCK.fullmatch(value)
    # A bare number is more likely a duration than an hour.
    if clock and (clock["minute"] or clock["half"] or clock["word"]):
        hour, minute, second = (int(clock[part] or 0) for part in ("hour", "minute", "second"))
        if clock["half"] and 1 <= hour <= 12:
            hour = hour % 12 + (12 if clock["half"] == "p" else 0)
        if hour < 24 and minute < 60 and second < 60:
            return dt.time(hour, minute, second)
    raise BadCell("is not a time of day such as 07:30")


def time_of_fraction(fraction: float) -> dt.time:
    seconds = min(round(fraction * DAY_S), DAY_S - 1)
    return dt.time(seconds // 3600, seconds // 60 % 60, seconds % 60)
