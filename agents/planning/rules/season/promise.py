"""The fitness that makes a season worth following."""

import datetime as dt

from agents.planning.rules.season.inputs import PlanInputs
from agents.planning.rules.season.ledger import Ledger
from agents.planning.rules.season.outline import TAPER, Outline
from training.dates import DAY, WEEK, monday_of

FITNESS_PER_WEEKLY_HOUR = 5
# With the taper, eight weeks, less the day on which the plan is made.
SHORTEST_RUN_UP = 6 * WEEK - DAY


def end_of_loading(inputs: PlanInputs, outline: Outline) -> dt.date:
    """The first taper's first day, or the day after a season that has none."""
    peak = next((peak for peak in outline.peaks if peak.date >= inputs.first_day), None)
    return max(peak.date - TAPER, inputs.first_day) if peak else outline.last_day + DAY


def promised_fitness(inputs: PlanInputs, outline: Outline, day: dt.date) -> float | None:
    """A point for each week, as far as the hours go. A short season promises nothing."""
    if end_of_loading(inputs, outline) - inputs.first_day < SHORTEST_RUN_UP:
        return None
    hours = sum(inputs.availability.weekly_minutes) / 60
    weeks = (day - inputs.first_day + DAY) / WEEK
    return min(FITNESS_PER_WEEKLY_HOUR * hours, inputs.fitness + weeks)


def short_on(ledger: Ledger, outline: Outline, at_least: float = 0) -> dt.date | None:
    """The first day, of those that might be called the taper's first, that misses the promise."""
    end = end_of_loading(ledger.inputs, outline)
    for day in (end, end + DAY, monday_of(end) + WEEK if outline.is_loading(end) else end):
        promised = promised_fitness(ledger.inputs, outline, day)
        if promised is not None and ledger.morning(day).fitness < max(promised, at_least):
            return day
    return None


def keeps_promise(ledger: Ledger, outline: Outline, at_least: float = 0) -> bool:
    return short_on(ledger, outline, at_least) is None
