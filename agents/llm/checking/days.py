"""Which days a mention could mean."""

import calendar
import datetime as dt
import re
from contextlib import suppress

from training.dates import WEEKDAYS

MONTHS = [name.lower() for name in calendar.month_name[1:]]
NEARBY = {"yesterday": -1, "today": 0, "tonight": 0, "this morning": 0, "tomorrow": 1}

_WEEKDAY = "|".join([*WEEKDAYS, *(name[:3] for name in WEEKDAYS)])
_MONTH = "|".join([*MONTHS, *(name[:3] for name in MONTHS)])
_NUMBER = r"\d{1,2}(?:st|nd|rd|th)?"
DAY = (
    rf"(?:(?:{_WEEKDAY}),? )?(?:(?:the )?{_NUMBER}(?: of)? (?:{_MONTH})|(?:{_MONTH}) {_NUMBER})"
    rf"(?:,? 20\d\d)?|20\d\d-\d\d-\d\d|(?:next |last )?(?:{'|'.join(WEEKDAYS)})|{'|'.join(NEARBY)}"
)


def is_a_date(mention: str) -> bool:
    return any(character.isdigit() for character in mention)


def meant_by(mention: str, today: dt.date) -> frozenset[dt.date]:
    """Empty for a day that does not exist, such as a date on the wrong weekday."""
    if mention in NEARBY:
        return frozenset([today + dt.timedelta(NEARBY[mention])])
    if is_a_date(mention):
        return frozenset(_dates(mention, today))
    which, _, weekday = mention.rpartition(" ")
    offsets = {"next": range(1, 14), "last": range(-13, 0)}.get(which, range(-7, 8))
    days = (today + dt.timedelta(offset) for offset in offsets)
    return frozenset(day for day in days if WEEKDAYS[day.weekday()] == weekday)


def _dates(mention: str, today: dt.date) -> list[dt.date]:
    numbers = [int(number) for number in re.findall(r"\d+", mention)]
    named = re.search(rf"\b(?:{_MONTH})\b", mention)
    if named is None:
        years, month, day = numbers[:1], numbers[1], numbers[2]
    else:
        years, day = numbers[1:] or [today.year + n for n in (-1, 0, 1)], numbers[0]
        month = 1 + [name[:3] for name in MONTHS].index(named[0][:3])
    dates = []
    for year in years:
        with suppress(ValueError):
            dates.append(dt.date(year, month, day))
    if weekday := re.match(rf"(?:{_WEEKDAY})\b", mention):
        dates = [date for date in dates if WEEKDAYS[date.weekday()].startswith(weekday[0])]
    return sorted(dates, key=lambda date: abs(date - today))[:1]
