"""Columns of durations: 90, 1:30, 1:30:00 or 1h 30min."""

import re
from collections.abc import Callable

from training.readers.tables.columns import Column
from training.readers.tables.numbers import Quantity, number_parser

SECONDS_IN = {
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours", "hmm", "hhmm", "hmmss", "hhmmss"), 3600),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes", "mmss"), 60),
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
}
# What a duration is counted in. A quantity whose unit is "m" is in metres.
DURATION_UNITS = ("hours", "minutes", "seconds")

THREE_PARTS = re.compile(r"(\d+):([0-5]\d):([0-5]\d(?:[.,]\d+)?)")
TWO_PARTS = re.compile(r"(\d+):([0-5]\d)(?: ?h)?")
# Only seconds have fractions, so this is never hours and minutes.
STOPWATCH = re.compile(r"()(\d+):([0-5]\d[.,]\d+)")
WITH_UNITS = re.compile(
    r"(?:pt)?(?=\d)(?:(\d+) ?h(?:ours?|rs?)?,? ?)?"
    r"(?:(\d+) ?(?:m(?:inutes?|ins?)?,? ?|$))?(?:(\d+(?:\.\d+)?) ?s(?:econds?|ecs?)?)?"
)

# Nobody logs five minutes and some seconds of training, or a full day and some minutes.
SURELY_HOURS, SURELY_MINUTES = 5, 24


def duration(unit: str, low: float, high: float) -> Quantity:
    """A length of time, counted in one of DURATION_UNITS."""
    sizes = {key: seconds / SECONDS_IN[unit] for key, seconds in SECONDS_IN.items()}
    return Quantity(low, high, unit, sizes)


def duration_parser(column: Column, quantity: Quantity, mark: str | None) -> Callable[[str], float]:
    parse_number = number_parser(column, quantity, mark)
    leading_s = _seconds_before_colon(column, quantity)

    def parse(value: str) -> float:
        if parts := TWO_PARTS.fullmatch(value):
            seconds = (int(parts[1]) + int(parts[2]) / 60) * leading_s
        elif not value.isdecimal() and (
            parts := THREE_PARTS.fullmatch(value)
            or STOPWATCH.fullmatch(value)
            or WITH_UNITS.fullmatch(value)
        ):
            hours, minutes, rest = (float(p.replace(",", ".") or 0) for p in parts.groups(""))
            seconds = hours * 3600 + minutes * 60 + rest
        else:
            return parse_number(value)
        return quantity.checked(seconds / SECONDS_IN[quantity.unit])

    return parse


def _seconds_before_colon(column: Column, quantity: Quantity) -> int:
    """Whether 12:30 is hours and minutes (3600) or minutes and seconds (60)."""
    if column.unit == "mmss":
        return 60
    if quantity.unit == "hours" or SECONDS_IN.get(column.unit) == 3600:
        return 3600
    leading = {
        line: int(parts[1])
        for value, line in column.spellings().items()
        if (parts := TWO_PARTS.fullmatch(value)) and value.strip("0:")
    }
    shows_hours = any(number <= SURELY_HOURS for number in leading.values())
    shows_minutes = any(number >= SURELY_MINUTES for number in leading.values())
    if leading and shows_hours == shows_minutes:
        line = min(leading, key=leading.__getitem__)
        fix = "Write the number of minutes, or all three parts as in 1:30:00"
        raise column.ambiguous(line, "could be hours:minutes or minutes:seconds", fix)
    return 60 if shows_minutes else 3600
