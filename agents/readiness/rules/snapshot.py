"""Everything that the rules read about an athlete on one day."""

import datetime as dt
import math
from dataclasses import dataclass, field
from typing import Literal

from training.metrics.fitness import FitnessState
from training.metrics.symptoms import Symptoms

BASELINE_DAYS = 60
# How far back a series goes, so that a long decline still has a baseline from before it.
HISTORY_DAYS = 120

RecoveryCause = Literal["as_planned", "more", "harder", "race"]


@dataclass(frozen=True)
class Fetch:
    # In the athlete's zone.
    at: dt.datetime
    request_id: str


@dataclass(frozen=True)
class Series:
    """One measure from one source: a value a day, oldest first, ending with the call's day."""

    source: str
    values: tuple[float | None, ...]
    # Of today's value, if it came from a service.
    fetch: Fetch | None = None

    @property
    def today(self) -> float | None:
        return self.values[-1]


@dataclass(frozen=True)
class GoalAhead:
    days_away: int
    target_fitness: float | None


@dataclass(frozen=True)
class Comeback:
    cause: Literal["illness", "mild_illness", "break", "short_break"]
    # 0 on the first day back.
    days: int
    source: str
    # Of a break.
    days_off: int = 0


@dataclass(frozen=True)
class Recovery:
    """The time that a day's training needs before anything hard or long."""

    after: dt.date
    hours: int
    load: float
    planned_load: float
    # The plan has already made room for a day that went "as_planned".
    cause: RecoveryCause

    @property
    def last_day(self) -> dt.date:
        return self.after + dt.timedelta(math.ceil(self.hours / 24) - 1)


@dataclass(frozen=True)
class PlanContext:
    phase: str
    # For this morning, as projected when the plan was built.
    projected_form: float


@dataclass(frozen=True)
class Outage:
    """A connected service that may know something which the call does not."""

    kind: Literal["rejected", "failing", "stale", "silent"]
    service: str
    source: str
    # In the athlete's zone.
    synced_at: dt.datetime | None
    problem: str


@dataclass(frozen=True)
class Snapshot:
    day: dt.date
    # False for the evening audit: the night's values are not late, they are still to come.
    night_is_over: bool = True
    wellness: dict[str, Series] = field(default_factory=dict)
    symptoms: Symptoms = field(default_factory=Symptoms)
    fitness_state: FitnessState | None = None
    # The last activity before a silence so long that fitness starts again after it.
    gap_after: dt.date | None = None
    # Percent, for the long steady rides of the last four weeks, oldest first.
    decoupling: tuple[float, ...] = ()
    days_since_steady_ride: int | None = None
    comeback: Comeback | None = None
    recovery: Recovery | None = None
    plan: PlanContext | None = None
    goal: GoalAhead | None = None
    priority_week: bool = False
    # The first days of recent periods, oldest first, if the athlete has asked for the allowance.
    cycle_starts: tuple[dt.date, ...] = ()
    # Not compared: a service coming and going is no news about the athlete, so opens no gate.
    outages: tuple[Outage, ...] = field(default=(), compare=False)
