"""Everything that the planner reads."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from agents.readiness.rules.policy import Policy
from agents.readiness.rules.race_recovery import Race
from training.events import Event
from training.events.pacing import PacedLeg
from training.metrics.workouts import Prescription
from training.preferences import Preferences
from training.sports import CYCLING

Model = Literal["pyramidal", "polarised", "block"]

SHORTEST_SESSION = 10
SHORTEST_HARD = 15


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
    # How long it should take, if the athlete said or it is an event.
    minutes: int | None = None
    # The fitness that the athlete wants on the day.
    fitness: float | None = None
    # How much better than today the FTP or the time has to be: 0.08 for 8%.
    gain: float | None = None
    event: Event | None = None
    # One for each of the event's.
    legs: tuple[PacedLeg, ...] = ()
    is_hilly: bool = False

    def leg(self, sport: str) -> PacedLeg | None:
        return next((leg for leg in self.legs if leg.sport == sport), None)


@dataclass(frozen=True)
class Availability:
    # Each day's total, Monday first.
    weekly_minutes: tuple[int, ...]
    # One-off days and holidays.
    exceptions: dict[dt.date, int] = field(default_factory=dict)
    # The part of that total which lies in the evening, apart from the rest.
    evening_minutes: tuple[int, ...] = (0,) * 7
    times: tuple[dt.time | None, ...] = (None,) * 7
    evening_times: tuple[dt.time | None, ...] = (None,) * 7
    # Monday is 0. With none, any day will do.
    pool_days: frozenset[int] = frozenset()

    def minutes(self, day: dt.date) -> int:
        return self.exceptions.get(day, self.weekly_minutes[day.weekday()])

    def windows(self, day: dt.date) -> tuple[int, int]:
        """The most minutes early and late. Hours with no time of day can be used in either."""
        total, weekday = self.minutes(day), day.weekday()
        if evening := self.evening_minutes[weekday]:
            return max(total, self.weekly_minutes[weekday]) - evening, evening
        return total, 0 if self.times[weekday] else total


@dataclass(frozen=True)
class Commitment:
    # Monday is 0.
    weekday: int
    # With the kind and load that it usually turns out to have.
    workout: Prescription
    time: dt.time | None = None


class Done(NamedTuple):
    """A session before the plan's first day."""

    date: dt.date
    sport: str
    minutes: int


class Usual(NamedTuple):
    """The last month of one sport, in the athlete's words."""

    weekly_minutes: float
    sessions: int
    longest: int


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
    commitments: tuple[Commitment, ...] = ()
    # Days that a person has settled: they are planned around, and get nothing more.
    fixed: dict[dt.date, tuple[Prescription, ...]] = field(default_factory=dict)
    # What the day before the first holds, so that hard days do not meet across the join.
    day_before: tuple[Prescription, ...] = ()
    # The last twelve weeks, races aside. None if nothing is known of what the athlete does.
    done: tuple[Done, ...] | None = None
    usual: dict[str, Usual] = field(default_factory=dict)
    # Races that the targets may not tell of: those already run, and those that a person placed.
    other_races: tuple[Race, ...] = ()
    # The days of a recovery week that the athlete has agreed to.
    recovery_days: frozenset[dt.date] = frozenset()
    # The athlete's, by sport and kind, where their training has shown one.
    levels: dict[str, dict[str, float]] = field(default_factory=dict)
    # In seconds per 100 m.
    swim_pace: float | None = None
    # Loading weeks since the last easy one, so that a rebuild does not put off the next.
    weeks_loaded: int = 0
