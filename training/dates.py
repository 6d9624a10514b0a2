"""Days and weeks, and how a date is written. Pure, so the rules may use it."""

import datetime as dt
from collections.abc import Iterable

DAY = dt.timedelta(days=1)
DAY_S = 24 * 3600
WEEK = dt.timedelta(days=7)
YEAR = dt.timedelta(days=366)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def span(first: dt.date, last: dt.date) -> list[dt.date]:
    """Both included."""
    return list(map(dt.date.fromordinal, range(first.toordinal(), last.toordinal() + 1)))


def stretches(dates: Iterable[dt.date], longest_gap: dt.timedelta) -> list[tuple[dt.date, dt.date]]:
    """The first and last of each run of dates, in order.

    Work that goes by these grows with the data, however far off one mistyped year lies.
    """
    found: list[tuple[dt.date, dt.date]] = []
    for date in sorted(set(dates)):
        joins = found and date - found[-1][1] <= longest_gap
        found.append((found.pop()[0] if joins else date, date))
    return found


def days_around(dates: Iterable[dt.date], last: dt.date) -> list[dt.date]:
    """From the first date to `last`, but for the days that are over a year from all of these."""
    runs = stretches([*(date for date in dates if date <= last), last], 2 * YEAR + DAY)
    return [
        day
        for since, until in runs
        for day in span(max(since - YEAR, runs[0][0]), min(until + YEAR, last))
    ]


def monday_of(day: dt.date) -> dt.date:
    return day - day.weekday() * DAY


def week_from(first: dt.date) -> list[dt.date]:
    return span(first, first + 6 * DAY)


def day_and_month(day: dt.date) -> str:
    return f"{day.day} {day:%B}"


def with_year(day: dt.date) -> str:
    return f"{day_and_month(day)} {day.year}"


def lateness(days: int) -> str:
    """As in "a day late" or "2 days early". Blank if it was neither."""
    count = "a day" if abs(days) == 1 else f"{abs(days)} days"
    return f"{count} {'late' if days > 0 else 'early'}" if days else ""


def clock_at(offset_minutes: int) -> dt.timezone:
    return dt.timezone(dt.timedelta(minutes=offset_minutes))


def minutes_ahead(instant: dt.datetime, zone: dt.tzinfo) -> int:
    """Of UTC."""
    return (instant.astimezone(zone).utcoffset() or dt.timedelta()) // dt.timedelta(minutes=1)


def offset_name(offset_minutes: int) -> str:
    hours, minutes = divmod(abs(offset_minutes), 60)
    size = f"{hours}:{minutes:02}" if minutes else hours
    return f"UTC{'−' if offset_minutes < 0 else '+'}{size}" if offset_minutes else "UTC"
