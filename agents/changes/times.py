"""The weekdays and parts of the day at which an athlete may want to be asked first."""

import datetime as dt

from training.dates import WEEKDAYS

# Each with the hour at which it ends.
PARTS_OF_DAY = {"morning": 12, "afternoon": 17, "evening": 24}
TIMES = (*WEEKDAYS, *PARTS_OF_DAY)


def times_of(day: dt.date, start: dt.time | None) -> list[str]:
    """A workout's weekday and, if it has a set time, its part of the day."""
    if start is None:
        return [WEEKDAYS[day.weekday()]]
    part = next(part for part, ends in PARTS_OF_DAY.items() if start.hour < ends)
    return [WEEKDAYS[day.weekday()], part]


def workouts_at(time: str) -> str:
    return f"{time.capitalize() if time in WEEKDAYS else time} workouts"
