"""Everything that the planner reads."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Literal

from agents.readiness.rules.policy import Policy
from agents.readiness.rules.race_recovery import Race
from training.metrics.workouts import Prescription
from training.preferences import Preferences
from training.sports import CYCLING

Model = Literal["pyramidal", "polarised", "block"]


class Impossible(Exception):
    """No plan can be made. The message says why, for the athlete."""


@dataclass(frozen=True)
class Target:
    date: dt.date
    name: str = ""
    priority: Literal["A", "B", "C"] = "A"
    # An FTP target ends in a test, and a time target in a race.
    kind: Literal["race", "ftp", "time"] = "race"
    sport: str = CYCLING
    # How long the event should take, if the athlete said.
    minutes: int | None = None
    # The fitness that the athlete wants on the day.
    fitness: float | None = None
    # How much better than today the FTP or the time has to be: 0.08 for 8%.
    gain: float | None = None


@dataclass(frozen=True)
class Availability:
    # Monday first.
    weekly_minutes: tuple[int, ...]
    # One-off days and holidays.
    exceptions: dict[dt.date, int] = field(default_factory=dict)

    def minutes(self, day: dt.date) -> int:
        return self.exceptions.get(day, self.weekly_minutes[day.weekday()])


@dataclass(frozen=True)
class PlanInputs:
    first_day: dt.date
    # At the start of the first day.
    fitness: float
    fatigue: float
    availability: Availability
    policy: Policy = field(default_factory=Policy)
    model: Model = "pyramidal"
    preferences: Preferences = field(default_factory=Preferences)
    # In date order. One in the last two weeks is there so that recovery from it is planned.
    targets: tuple[Target, ...] = ()
    # Days that a person has settled: they are planned around, and get nothing more.
    fixed: dict[dt.date, tuple[Prescription, ...]] = field(default_factory=dict)
    # What the day before the first holds, so that hard days do not meet across the join.
    day_before: tuple[Prescription, ...] = ()
    # Minutes of each day's longest run in the month before, races aside. None if nothing is known
    # of what the athlete does.
    runs_before: dict[dt.date, int] | None = None
    # Races that the targets may not tell of: those already run, and those that a person placed.
    other_races: tuple[Race, ...] = ()
    # The days of a recovery week that the athlete has agreed to.
    recovery_days: frozenset[dt.date] = frozenset()
    # The athlete's, by sport and kind, where their training has shown one.
    levels: dict[str, dict[str, float]] = field(default_factory=dict)
    # Loading weeks since the last easy one, so that a rebuild does not put off the next.
    weeks_loaded: int = 0
