"""Load, fitness and ramp in each sport, for someone who does more than one."""

from collections.abc import Sequence
from dataclasses import dataclass

from athletes.models import Athlete
from training import history
from training.metrics.fitness import FITNESS_DAYS, Day
from training.sports import get_sport


@dataclass(frozen=True)
class Row:
    label: str
    # Of the last seven days, and of the seven before them.
    load: float
    load_before: float
    fitness: float
    ramp: float


def panel(athlete: Athlete, days: Sequence[Day]) -> list[Row]:
    """`days` is the whole curve, which has the last row."""
    curves = {
        sport: own
        for sport, own in history.curves_by_sport(athlete, days).items()
        if any(day.load for day in own[-FITNESS_DAYS:])
    }
    if sum(get_sport(sport).keeps_fitness and not get_sport(sport).vague for sport in curves) < 2:
        return []
    rows = [_row(get_sport(sport).label, own) for sport, own in curves.items()]
    return [*sorted(rows, key=lambda row: -row.fitness), _row("All sports", days)]


def _row(label: str, days: Sequence[Day]) -> Row:
    load, before = (sum(day.load for day in week) for week in (days[-7:], days[-14:-7]))
    return Row(label, load, before, days[-1].fitness, days[-1].fitness - days[-8:][0].fitness)
