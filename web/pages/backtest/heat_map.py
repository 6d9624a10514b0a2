"""Up to a year of calls as a calendar, with the fitness curve over the same weeks."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from agents.feedback.rules.backtest import Tested
from agents.phrases import day_name, listed
from agents.readiness.rules.signals import SIGNALS
from training.dates import monday_of
from training.metrics.fitness import Day

# In the drawing's own units.
CELL, CURVE_HEIGHT, LABELS = 12, 70, 16
# So that a short history is not drawn as a few huge squares.
FEWEST_WEEKS = 26


def panel(days: Sequence[Tested], curve: Sequence[Day] = ()) -> dict[str, Any]:
    first, last = monday_of(days[0].date), days[-1].date
    drawn = [day for day in curve if day.date >= days[0].date]
    drawn = drawn if len(drawn) > 1 else []
    top = CURVE_HEIGHT + LABELS if drawn else 0
    highest = max([1, *(day.fitness for day in drawn)])

    def x(date: dt.date) -> int:
        return (date - first).days // 7 * CELL

    def point(day: Day) -> str:
        height = CURVE_HEIGHT * day.fitness / highest
        return f"{(day.date - first).days / 7 * CELL:.1f},{top - 4 - height:.1f}"

    return {
        "first": days[0].date,
        "last": last,
        "width": max(x(last) + CELL, FEWEST_WEEKS * CELL),
        "height": top + 7 * CELL + LABELS,
        "cells": [(x(d.date), top + d.date.weekday() * CELL, d, _title(d)) for d in days],
        "months": [(x(d.date), d.date) for d in days[:-14] if d.date.day == 1],
        "highest": highest,
        "curve": " ".join(map(point, drawn)),
    }


def _title(day: Tested) -> str:
    reasons = f" ({listed([SIGNALS[key].in_sentence for key in day.tipped])})" if day.tipped else ""
    return f"{day_name(day.date)} {day.date.year}: {day.verdict}{reasons}"
