"""Everything that a debrief reads."""

import datetime as dt
from dataclasses import dataclass

from agents.readiness.rules.signals.base import Observation
from training.library.effort import Trace
from training.library.stimulus import FEWEST_MINUTES
from training.metrics.workouts import Prescription, intensity_of


@dataclass(frozen=True)
class Performed:
    date: dt.date
    sport: str
    minutes: int | None = None
    load: float | None = None
    load_source: str | None = None
    normalized_power: float | None = None
    decoupling: float | None = None
    # From the intervals between beats.
    rmssd: float | None = None
    trace: Trace | None = None
    best_20_minutes: float | None = None
    best_hour: float | None = None
    # As it was stored, where there are no samples to tell it from.
    stimulus: str = ""
    is_race: bool = False
    # Its load was taken from the workout, so comparing the two would prove nothing.
    is_on_trust: bool = False
    metres: float | None = None

    @property
    def is_too_short(self) -> bool:
        return self.minutes is not None and self.minutes < FEWEST_MINUTES

    @property
    def intensity(self) -> float | None:
        """What its load implies, which is the intensity factor where the load came from power."""
        # A guessed load says nothing of how hard it was.
        if not self.load or not self.minutes or self.load_source == "estimated":
            return None
        return intensity_of(self.load, self.minutes)


@dataclass(frozen=True)
class Record:
    seconds: int
    # Watts, or metres a second.
    value: float
    all_time: bool


@dataclass(frozen=True)
class Ahead:
    date: dt.date
    workout: Prescription


@dataclass(frozen=True)
class Aim:
    days_away: int
    target_fitness: float | None = None
    target_ftp: float | None = None


@dataclass(frozen=True)
class Best:
    """The athlete's best go at the same library workout, as memory holds it."""

    date: dt.date
    # The mean of its intervals, in watts or metres a second.
    value: float


@dataclass(frozen=True)
class Context:
    performed: Performed
    planned: Prescription | None = None
    # Negative if it was done before its day.
    days_late: int = 0
    # A hard workout of its day, whose intervals it did not have.
    not_done: Prescription | None = None
    recovery_hours: int | None = None
    # The first hard or long workout that begins before those hours are up.
    too_soon: Ahead | None = None
    ftp: float | None = None
    # Seconds a kilometre.
    threshold_pace: float | None = None
    # Of the morning on which it was done.
    hrv: Observation | None = None
    # At the day's end, and four weeks before.
    fitness: float | None = None
    fitness_month_ago: float | None = None
    records: tuple[Record, ...] = ()
    next_up: Ahead | None = None
    aim: Aim | None = None
    best: Best | None = None
    # The keys of the habits that memory holds.
    habits: tuple[str, ...] = ()
    # An illness or a sharp pain has been reported.
    is_unwell: bool = False
    # The number of the log's latest erasure when all this was read.
    after_erasure: int = 0
    # As `Debrief` keeps them.
    digest: str = ""
    pairing: str = ""
