"""What the planner returns."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal

from training.metrics.workouts import Prescription
from training.phases import Phase

WeekType = Literal["loading", "block", "recovery", "taper", "race"]


@dataclass(frozen=True)
class Scheduled:
    workout: Prescription
    time: dt.time | None = None
    # A commitment, or the test that is a goal. Soigneur only advises on these.
    protected: bool = False


@dataclass(frozen=True)
class PlannedDay:
    date: dt.date
    phase: Phase
    # In order. A day that a person has settled has only its race. Any other has some, if only rest.
    sessions: tuple[Scheduled, ...]
    # At the start of the day, if every day before it goes as planned.
    fitness: float
    form: float

    @property
    def workouts(self) -> tuple[Prescription, ...]:
        return tuple(each.workout for each in self.sessions)


@dataclass(frozen=True)
class Week:
    monday: dt.date
    phase: Phase
    type: WeekType


@dataclass(frozen=True)
class Need:
    """One thing that an event asks for, against what the plan reaches. Both are minutes."""

    # "Longest run", or "Biggest week".
    label: str
    wanted: int
    reached: int


@dataclass(frozen=True)
class Reach:
    """Whether the season prepares the athlete for one event."""

    goal: str
    date: dt.date
    # "a marathon".
    event: str
    needs: tuple[Need, ...]
    # Whole sentences, each of one thing that would close the gap. None if there is no gap.
    remedies: tuple[str, ...] = ()

    @property
    def is_within(self) -> bool:
        return all(need.reached >= need.wanted for need in self.needs)


@dataclass(frozen=True)
class Season:
    days: tuple[PlannedDay, ...]
    weeks: tuple[Week, ...]
    # What the athlete should know: a goal out of reach, hours that cannot hold their fitness.
    notes: tuple[str, ...] = ()
    # For each event ahead that the season is built for.
    reach: tuple[Reach, ...] = ()
