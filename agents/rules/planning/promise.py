"""The fitness that makes a season worth following."""

import datetime as dt

from agents.rules.planning.ledger import DAY, WEEK, Ledger
from agents.rules.planning.outline import TAPER, Outline
from agents.rules.planning.request import Request

FITNESS_PER_WEEKLY_HOUR = 5
# With the taper, eight weeks, less the day on which the plan is made.
SHORTEST_RUN_UP = 6 * WEEK - DAY


def end_of_loading(request: Request, outline: Outline) -> dt.date:
    """The first taper's first day, or the day after a season that has none."""
    peak = next((peak for peak in outline.peaks if peak.date >= request.first_day), None)
    return max(peak.date - TAPER, request.first_day) if peak else outline.last_day + DAY


def promised_fitness(request: Request, outline: Outline) -> float | None:
    """A point for each week, as far as the hours go. A short season promises nothing."""
    run_up = end_of_loading(request, outline) - request.first_day
    if run_up < SHORTEST_RUN_UP:
        return None
    hours = sum(request.availability.weekly_minutes) / 60
    return min(FITNESS_PER_WEEKLY_HOUR * hours, request.fitness + (run_up + 2 * DAY) / WEEK)


def fitness_reached(ledger: Ledger, outline: Outline) -> float:
    """The least on any day that might be called the taper's first."""
    end = end_of_loading(ledger.request, outline)
    week = outline.week_of(end)
    last = week.monday + WEEK if week and outline.is_loading(end) else end + DAY
    return min(ledger.morning(day).fitness for day in (end, end + DAY, last))
