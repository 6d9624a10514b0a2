"""A decline's small charts, from its receipt: the nights against the normal from before it."""

import datetime as dt
from dataclasses import dataclass

from agents.readiness import wording
from agents.readiness.rules.history import series_of
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.signals import SIGNALS, TRENDS
from agents.readiness.rules.signals.base import Observation

WIDTH, HEIGHT, MARGIN = 320, 72, 6
DAYS_BEFORE = 21


@dataclass(frozen=True)
class Chart:
    label: str
    now: str | None
    usual: str | None
    first: dt.date
    since: dt.date
    # As SVG writes them: where the normal lies, where the decline begins, and each reading.
    usual_y: str
    since_x: str
    points: list[tuple[str, str, bool]]


def charts(receipt: Receipt, units: str) -> list[Chart]:
    return [_chart(seen, receipt, units) for seen in receipt.decision.signals if seen.since]


def _chart(seen: Observation, receipt: Receipt, units: str) -> Chart:
    series, day = series_of(TRENDS[seen.key], receipt.snapshot), receipt.snapshot.day
    assert series and seen.since
    values = series.values[-(day - seen.since).days - 1 - DAYS_BEFORE :]
    first = day - dt.timedelta(len(values) - 1)
    known = [value for value in (*values, seen.baseline) if value is not None]
    low, began = min(known), (seen.since - first).days

    def x(place: float) -> str:
        return f"{WIDTH * (place + 0.5) / len(values):.1f}"

    def y(value: float) -> str:
        share = (value - low) / (max(known) - low) if max(known) > low else 0.5
        return f"{HEIGHT - MARGIN - (HEIGHT - 2 * MARGIN) * share:.1f}"

    fact = wording.fact(seen, units)
    return Chart(
        label=SIGNALS[TRENDS[seen.key]].label,
        now=fact.value,
        usual=fact.baseline,
        first=first,
        since=seen.since,
        usual_y="" if seen.baseline is None else y(seen.baseline),
        since_x=x(began - 0.5),
        points=[
            (x(n), y(value), n >= began) for n, value in enumerate(values) if value is not None
        ],
    )
