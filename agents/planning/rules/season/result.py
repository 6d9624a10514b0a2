"""What the planner returns."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal

from training.metrics.workouts import Prescription
from training.phases import Phase

WeekType = Literal["loading", "block", "recovery", "taper", "race"]


@dataclass(frozen=True)
class PlannedDay:
    date: dt.date
    phase: Phase
    # None on a day that a person has settled. Any other day has one, if only rest.
    workout: Prescription | None
    # At the start of the day, if every day before it goes as planned.
    fitness: float
    form: float


@dataclass(frozen=True)
class Week:
    monday: dt.date
    phase: Phase
    type: WeekType


@dataclass(frozen=True)
class Season:
    days: tuple[PlannedDay, ...]
    weeks: tuple[Week, ...]
    # What the athlete should know: a goal out of reach, hours that cannot hold their fitness.
    notes: tuple[str, ...] = ()
