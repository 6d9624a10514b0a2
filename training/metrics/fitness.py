"""Fitness, fatigue and form from daily load. docs/science.md has the reasoning."""

import datetime as dt
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, NamedTuple

from training.dates import DAY, days_around, span

FITNESS_DAYS = 42
FATIGUE_DAYS = 7
# The share of the way to a day's load that each moves in that day.
FITNESS_GAIN = 1 - math.exp(-1 / FITNESS_DAYS)
FATIGUE_GAIN = 1 - math.exp(-1 / FATIGUE_DAYS)
ESTIMATE_DAYS = 28
# An unknown load is taken to be the mean of this many before it.
TYPICAL_OF = 14
# How much of the recent past a call reads, and so how much its receipt holds.
RECENT_DAYS = 28

Basis = Literal["own_figure", "weekly_hours", "assumed", "estimated"]


class Day(NamedTuple):
    """Values at the day's end. A tuple, because each call makes one for every day of a history."""

    date: dt.date
    load: float
    fitness: float
    fatigue: float
    # An activity's load was unknown, and a typical one stands in for it.
    assumed: bool = False

    @property
    def form(self) -> float:
        return self.fitness - self.fatigue


@dataclass(frozen=True)
class Start:
    fitness: float
    basis: Basis


@dataclass(frozen=True)
class FitnessState:
    """Where training has left the athlete at the start of a day."""

    fitness: float
    fatigue: float
    fitness_week_ago: float | None
    # Oldest first. The last load is yesterday's, and the last form is this morning's.
    loads: tuple[float, ...]
    forms: tuple[float, ...]
    days_of_history: int
    basis: Basis
    assumed_in_last_week: bool = False

    @property
    def form(self) -> float:
        return self.fitness - self.fatigue


def curve(
    activities: Iterable[tuple[dt.date, float | None]],
    last_day: dt.date,
    start: Start | None,
    *,
    every_day: bool = True,
) -> list[Day]:
    """From the first of the activities, which are in date order, to `last_day`.

    Unless `every_day`, it leaves out the middle of a silence of over two years, where all is zero.
    """
    totals, assumed = _daily_totals(activities)
    if not totals or min(totals) > last_day:
        return []
    dates = span(min(totals), last_day) if every_day else days_around(totals, last_day)
    loads = [totals.get(date, 0.0) for date in dates]

    # From zero, two steady weeks would read as deep fatigue.
    fitness = fatigue = start.fitness if start else fmean(loads[:ESTIMATE_DAYS])
    days: list[Day] = []
    for date, load in zip(dates, loads, strict=True):
        if days and (left_out := (date - days[-1].date).days - 1):
            fitness *= (1 - FITNESS_GAIN) ** left_out
            fatigue *= (1 - FATIGUE_GAIN) ** left_out
        fitness += FITNESS_GAIN * (load - fitness)
        fatigue += FATIGUE_GAIN * (load - fatigue)
        days.append(Day(date, load, fitness, fatigue, date in assumed))
    return days


def after(day: Day, load: float) -> Day:
    fitness = day.fitness + FITNESS_GAIN * (load - day.fitness)
    fatigue = day.fatigue + FATIGUE_GAIN * (load - day.fatigue)
    return Day(day.date + DAY, load, fitness, fatigue)


def topped_up(day: Day, load: float) -> Day:
    """The same day, with more load in it."""
    fitness = day.fitness + FITNESS_GAIN * load
    return Day(day.date, day.load + load, fitness, day.fatigue + FATIGUE_GAIN * load)


def state_after(days: Sequence[Day], basis: Basis, length: int) -> FitnessState:
    """On the morning after the first `length` of `days`."""
    recent = days[max(0, length - RECENT_DAYS) : length]
    loads = tuple([round(day.load, 1) for day in recent])
    return _state(recent, loads, tuple([round(day.form, 3) for day in recent]), length, basis)


def next_state(yesterday: FitnessState, days: Sequence[Day]) -> FitnessState:
    """The same as `state_after`, without rounding four weeks of figures again."""
    length, kept = yesterday.days_of_history + 1, slice(1 - RECENT_DAYS, None)
    recent = days[max(0, length - 8) : length]
    loads = (*yesterday.loads[kept], round(recent[-1].load, 1))
    forms = (*yesterday.forms[kept], round(recent[-1].form, 3))
    return _state(recent, loads, forms, length, yesterday.basis)


def _state(
    recent: Sequence[Day],
    loads: tuple[float, ...],
    forms: tuple[float, ...],
    length: int,
    basis: Basis,
) -> FitnessState:
    return FitnessState(
        fitness=round(recent[-1].fitness, 3),
        fatigue=round(recent[-1].fatigue, 3),
        fitness_week_ago=round(recent[-8].fitness, 3) if len(recent) >= 8 else None,
        loads=loads,
        forms=forms,
        days_of_history=length,
        basis=basis,
        assumed_in_last_week=True in [day.assumed for day in recent[-7:]],
    )


def monotony(week: Sequence[float]) -> float | None:
    """Mean over population SD, without `statistics.pstdev`, whose exact fractions are slow."""
    mean = sum(week) / len(week)
    spread = math.dist(week, [mean] * len(week)) / math.sqrt(len(week))
    return None if math.isclose(spread, 0, abs_tol=1e-9) else mean / spread


def projected_fitness(fitness: float, daily_load: float, days: int) -> float:
    return daily_load + (fitness - daily_load) * math.exp(-days / FITNESS_DAYS)


def _daily_totals(
    activities: Iterable[tuple[dt.date, float | None]],
) -> tuple[dict[dt.date, float], set[dt.date]]:
    totals: dict[dt.date, float] = {}
    assumed = set()
    known: list[float] = []
    for date, load in activities:
        if load is not None:
            known.append(load)
        elif known:
            # An activity of unknown load is not a rest day.
            load = fmean(known[-TYPICAL_OF:])
            assumed.add(date)
        else:
            continue
        totals[date] = totals.get(date, 0.0) + load
    return totals, assumed
