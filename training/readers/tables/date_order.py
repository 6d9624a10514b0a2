"""Decides from a whole column which part of a date in digits is the day."""

import re
from typing import NamedTuple

from training.readers.tables.columns import Column

YEAR_FIRST = re.compile(r"(\d{4}) ?[-/. 年] ?(\d\d?) ?[-/. 月] ?(\d\d?)(?![\d:])[.日]?")
YEAR_LAST = re.compile(r"(\d\d?) ?[-/. ] ?(\d\d?) ?[-/. ] ?(\d{4}|\d\d)(?![\d:])\.?")
FIX = "Write dates as year-month-day, such as 2024-03-25"


class Digits(NamedTuple):
    line: int
    text: str
    first: int
    second: int
    third: int


def is_day_first(column: Column, dates: dict[str, int]) -> bool:
    """Whether the dates that end in the year start with the day."""
    found = _matching(YEAR_LAST, dates)
    if column.unit.startswith(("dd", "dm", "mm", "md")):
        return column.unit.startswith("d")
    _check_year_is_last(column, found)
    day_first = [date for date in found if date.second <= 12 < date.first <= 31]
    month_first = [date for date in found if date.first <= 12 < date.second <= 31]
    fewer, more = sorted((day_first, month_first), key=len)
    # One date in ten may be a slip of the finger. More than that is a mixture.
    if len(more) > 9 * len(fewer):
        return more is day_first
    if fewer:
        doubt = f"has its day and month in another order than line {more[0].line}"
        raise column.ambiguous(fewer[0].line, doubt, FIX)
    for date in found:
        is_reversible = date.first != date.second and max(date.first, date.second) <= 12
        # No country puts the month first when it writes dates with points.
        if is_reversible and "." not in date.text:
            fix = f'{FIX}, or head the column "date (dd/mm/yyyy)" or "date (mm/dd/yyyy)"'
            raise column.ambiguous(date.line, "could be day/month or month/day", fix)
    return True


def check_month_follows_year(column: Column, dates: dict[str, int]) -> None:
    """Refuses year-day-month, in which twelve days of each month pass for other dates."""
    found = _matching(YEAR_FIRST, dates)
    if found and column.unit.startswith("yyyyd"):
        raise column.ambiguous(found[0].line, "is headed as year-day-month", FIX)
    swapped = [date for date in found if date.third <= 12 < date.second <= 31]
    regular = [date for date in found if date.second <= 12 < date.third <= 31]
    if len(swapped) <= len(regular):
        return
    # A single one is a typing error, unless the others also count their days in the middle.
    if len(swapped) > 1 or len({d.second for d in found}) > len({d.third for d in found}) + 1:
        raise column.ambiguous(swapped[0].line, "suggests that the dates are year-day-month", FIX)


def _check_year_is_last(column: Column, found: list[Digits]) -> None:
    """In 24/03/14, 24/03/15 and 24/03/16, the part that changes most is not the year."""
    short = [date for date in found if date.third < 100]
    firsts, seconds = {date.first for date in short}, {date.second for date in short}
    third_changes_most = len({date.third for date in short}) > max(len(firsts), len(seconds))
    if short and (third_changes_most or column.unit.startswith("y")):
        raise column.ambiguous(short[0].line, "could start or end with the year", FIX)


def _matching(pattern: re.Pattern[str], dates: dict[str, int]) -> list[Digits]:
    return [
        Digits(line, match[0], int(match[1]), int(match[2]), int(match[3]))
        for text, line in dates.items()
        if (match := pattern.match(text))
    ]
