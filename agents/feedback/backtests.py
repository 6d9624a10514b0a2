"""An athlete's own history, as snapshots to test the rules on. Nothing here writes."""

import datetime as dt
from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from agents.readiness.inputs.records import Records
from agents.readiness.inputs.snapshots import RECENT, Snapshots
from agents.readiness.rules.history import History
from athletes.consent import has_consent
from athletes.models import Athlete, Purpose
from training import dates

# Fifty-two weeks and a day, as the calendar of calls holds.
YEAR = dt.timedelta(364)

Span = tuple[dt.date, dt.date]


def spans_of(athlete: Athlete, today: dt.date, *, up_to_today: bool = False) -> list[Span]:
    """From the first day with data to the last. A silence of over a year says nothing about the
    rules, so only its first weeks are in."""
    tables: list[QuerySet[Any]] = [athlete.activities.all()]
    if has_consent(athlete, Purpose.BIOMETRICS):
        tables.append(athlete.wellness.all())
    with_data = {
        date
        for table in tables
        for date in table.filter(date__lte=today).values_list("date", flat=True)
    }
    if not with_data:
        return []
    *earlier, (first, last) = dates.stretches(with_data, dates.YEAR)
    if up_to_today:
        last = today if today - last <= dates.YEAR else last + RECENT
    return [*((since, until + RECENT) for since, until in earlier), (first, last)]


def history_of(athlete: Athlete, spans: list[Span]) -> Iterator[History]:
    for first, last in spans:
        snapshots = Snapshots(Records(athlete, first, last))
        # A year at a time, so that the arrays fit the processor's cache.
        for since in dates.span(first, last)[:: YEAR.days + 1]:
            yield snapshots.between(since, min(since + YEAR, last))


def last_year(athlete: Athlete, today: dt.date) -> list[History]:
    """Of the history, which may have ended long ago."""
    latest = spans_of(athlete, today)[-1:]
    return list(history_of(athlete, [(max(first, last - YEAR), last) for first, last in latest]))
