"""Finding room for a workout in a day."""

import datetime as dt
from collections.abc import Iterable, Sequence
from typing import NamedTuple

GRID = dt.timedelta(minutes=15)
# To change and to wash, where the day has room for it.
MARGIN = dt.timedelta(minutes=15)


class Span(NamedTuple):
    """In UTC, where arithmetic is safe. The end is not part of it."""

    start: dt.datetime
    end: dt.datetime

    @classmethod
    def lasting(cls, start: dt.datetime, minutes: int) -> "Span":
        return cls(start, start + dt.timedelta(minutes=minutes))

    @property
    def minutes(self) -> int:
        return int((self.end - self.start).total_seconds() // 60)

    def overlaps(self, other: "Span") -> bool:
        return max(self.start, other.start) < min(self.end, other.end)


def gaps(hours: Span, taken: Iterable[Span]) -> list[Span]:
    found, free_from = [], hours.start
    for span in sorted(span for span in taken if span.overlaps(hours)):
        found.append(Span(free_from, span.start))
        free_from = max(free_from, span.end)
    return [gap for gap in [*found, Span(free_from, hours.end)] if gap.minutes > 0]


def longest_gap(hours: Span, taken: Iterable[Span]) -> int:
    """In minutes, for a workout that starts on a quarter of an hour."""
    usable = [Span(_on_grid(gap.start), gap.end).minutes for gap in gaps(hours, taken)]
    return max([0, *usable])


def starts(hours: Span, taken: Sequence[Span], minutes: int) -> list[dt.datetime]:
    """Each quarter of an hour at which the workout fits, with a margin if any has one."""
    padded = [Span(span.start - MARGIN, span.end + MARGIN) for span in taken]
    return _starts(hours, padded, minutes) or _starts(hours, taken, minutes)


def nearest(candidates: Sequence[dt.datetime], wanted: dt.datetime) -> dt.datetime:
    """Of two that are as near, the later, which asks nobody to get up earlier."""
    return min(candidates, key=lambda start: (abs(start - wanted), start < wanted))


def _starts(hours: Span, taken: Sequence[Span], minutes: int) -> list[dt.datetime]:
    found = []
    for gap in gaps(hours, taken):
        start = _on_grid(gap.start)
        while Span.lasting(start, minutes).end <= gap.end:
            found.append(start)
            start += GRID
    return found


def _on_grid(instant: dt.datetime) -> dt.datetime:
    # Every time zone in use is a whole number of quarter-hours from UTC.
    return instant + (dt.datetime.min.replace(tzinfo=dt.UTC) - instant) % GRID
