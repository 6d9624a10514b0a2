"""Days and weeks, and how a date is written. Pure, so the rules may use it."""

import datetime as dt

DAY = dt.timedelta(days=1)
DAY_S = 24 * 3600
WEEK = dt.timedelta(days=7)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def span(first: dt.date, last: dt.date) -> list[dt.date]:
    """Both included."""
    return list(map(dt.date.fromordinal, range(first.toordinal(), last.toordinal() + 1)))


def monday_of(day: dt.date) -> dt.date:
    return day - day.weekday() * DAY


def week_from(first: dt.date) -> list[dt.date]:
    return span(first, first + 6 * DAY)


def day_and_month(day: dt.date) -> str:
    return f"{day.day} {day:%B}"


def with_year(day: dt.date) -> str:
    return f"{day_and_month(day)} {day.year}"
