"""Columns of dates, each perhaps followed by a time."""

import datetime as dt
import re
from collections.abc import Callable
from typing import NamedTuple

from training.readers.tables.cells import BadCell
from training.readers.tables.columns import Column
from training.readers.tables.date_order import (
    YEAR_FIRST,
    YEAR_LAST,
    check_month_follows_year,
    is_day_first,
)
from training.readers.tables.times import ZONE, parse_clock, time_of_fraction

FIRST_YEAR, LAST_YEAR = 1980, 2100
EXCEL_DAY_ZERO = dt.date(1899, 12, 30)
NOT_A_DATE = "is not a date such as 2024-03-25"

# The main languages of Europe. Any beginning that fits one month will do.
MONTH_NAMES = (
    "january januar janvier enero januari gennaio janeiro stycznia января",
    "february februar février febrero februari febbraio fevereiro lutego февраля",
    "march märz mrz mars marzo maart mrt março marca марта",
    "april avril abril aprile kwietnia апреля",
    "may mai mayo mei maggio maio maja мая",
    "june juni juin junio giugno junho czerwca июня",
    "july juli juillet julio luglio julho lipca июля",
    "august août agosto augustus sierpnia августа",
    "september septembre septiembre settembre setembro września сентября",
    "october oktober octobre octubre ottobre outubro października октября",
    "november novembre noviembre novembro listopada ноября",
    "december dezember décembre diciembre dicembre dezembro grudnia декабря",
)

WEEKDAY = re.compile(r"\(?\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b[.,)]*")
# In other languages it is known by its place before a whole date, since "mar." is also a month.
LEADING_WEEKDAY = re.compile(
    r"^[^\W\d_]{2,}(?:-feira)?[.,]+ (?=\d\d?(?:\.? (?:de )?[^\W\d_]{3}|[./]\d\d?[./]\d))"
)
DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
MONTH = r"(?P<month>[^\W\d_]{3,})"
YEAR = r"'?(?P<year>\d{4}|\d\d)(?![\d:])"
GAP = r"[-/., ]"
WITH_MONTH_NAME = (
    re.compile(rf"{DAY}{GAP}*(?:of |de )?{MONTH}{GAP}*(?:de )?{YEAR}"),
    re.compile(rf"{MONTH}{GAP}*{DAY}{GAP}+{YEAR}"),
    re.compile(rf"(?P<year>\d{{4}}){GAP}*{MONTH}{GAP}*{DAY}"),
)
COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)(?!\d)")
SERIAL = re.compile(r"(\d{5})(?:[.,](\d+))?")
BEFORE_TIME = re.compile(r"^(?:t|(?: г\.)?,? (?:(?:at|à|às|um|om|alle|kl\.) )?)")
ENDS_IN_ZONE = re.compile(rf":\d\d(?:\.\d+)? ?{ZONE}$")
OFFSET = re.compile(r":\d\d(?:\.\d+)? ?(?:[ap]m ?)?(?:utc|gmt)?([+-])(\d\d):?(\d\d)?$")


class Moment(NamedTuple):
    date: dt.date
    time: dt.time | None


def date_parser(column: Column) -> Callable[[str], Moment]:
    dates = {_without_weekday(value): line for value, line in column.spellings().items()}
    check_month_follows_year(column, dates)
    day_first = is_day_first(column, dates)
    return lambda value: _parse(_without_weekday(value), day_first)


def first_line_with_zone(column: Column) -> int | None:
    """Parsers take a time as it is written, so a caller may want to say that a zone was ignored."""
    return next((line for v, line in column.spellings().items() if ENDS_IN_ZONE.search(v)), None)


def offset_from_utc(value: str) -> dt.timedelta:
    """Zero unless the value ends in an offset such as +02:00."""
    if not (offset := OFFSET.search(value)):
        return dt.timedelta()
    size = dt.timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
    return -size if offset[1] == "-" else size


def check_year(date: dt.date) -> None:
    if not FIRST_YEAR <= date.year <= LAST_YEAR:
        raise BadCell(f"is outside the years {FIRST_YEAR} to {LAST_YEAR}")


def _without_weekday(value: str) -> str:
    return WEEKDAY.sub("", LEADING_WEEKDAY.sub("", value)).strip(" ,")


def _parse(value: str, day_first: bool) -> Moment:
    if serial := SERIAL.fullmatch(value):
        date = EXCEL_DAY_ZERO + dt.timedelta(days=int(serial[1]))
        time = time_of_fraction(float(f"0.{serial[2] or 0}"))
    else:
        date, rest = _leading_date(value, day_first)
        time = parse_clock(BEFORE_TIME.sub("", rest)) if rest else dt.time.min
    check_year(date)
    # Programs add midnight to a date that never had a time.
    return Moment(date, None if time == dt.time.min else time)


def _leading_date(value: str, day_first: bool) -> tuple[dt.date, str]:
    """The date at the start of the value, and the text after it."""
    if match := YEAR_FIRST.match(value) or COMPACT.match(value):
        year, month, day = match.groups()
    elif match := YEAR_LAST.match(value):
        day, month, year = match.group(1, 2, 3) if day_first else match.group(2, 1, 3)
    elif match := next(filter(None, (form.match(value) for form in WITH_MONTH_NAME)), None):
        year, month, day = match.group("year", "month", "day")
    else:
        raise BadCell(NOT_A_DATE)
    full_year = int(year) if len(year) == 4 else FIRST_YEAR + (int(year) - FIRST_YEAR) % 100
    try:
        return dt.date(full_year, month_number(month), int(day)), value[match.end() :]
    except ValueError:
        raise BadCell("is not a day in the calendar") from None


def month_number(month: str) -> int:
    if month.isdecimal():
        return int(month)
    fits = [number for number, names in enumerate(MONTH_NAMES, 1) if f" {month}" in f" {names}"]
    if len(fits) != 1:
        raise BadCell(NOT_A_DATE)
    return fits[0]
