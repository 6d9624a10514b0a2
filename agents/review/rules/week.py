"""A week of training, as far as it has gone."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal

from training.dates import DAY
from training.metrics.workouts import Prescription
from training.pairing.sessions import RecordedSession
from training.sports import NOT_TRAINING

# A workout is "missing" once its day is over with nothing to show, and "open" until then.
State = Literal["done", "replaced", "unsure", "skipped", "time_off", "missing", "open"]


@dataclass(frozen=True)
class Planned:
    id: int
    day: dt.date
    workout: Prescription
    state: State
    # The session that it was, may have been, or gave way to.
    session: RecordedSession | None = None


@dataclass(frozen=True)
class Done:
    session: RecordedSession
    # The day of the workout that it was, which can be in another week.
    planned_for: dt.date | None = None
    is_race: bool = False

    @property
    def is_training(self) -> bool:
        return self.session.sport not in NOT_TRAINING


@dataclass(frozen=True)
class Totals:
    minutes: int
    load: float


@dataclass(frozen=True)
class Week:
    monday: dt.date
    today: dt.date
    planned: tuple[Planned, ...]
    done: tuple[Done, ...]
    planned_totals: Totals
    done_totals: Totals
    # What caps took out of the plan: its load, and the workouts that became rest.
    load_eased: float = 0
    workouts_rested: int = 0
    days_off: tuple[dt.date, ...] = ()
    # The athlete has said that they are training, and that it is not coming in.
    is_unsynced: bool = False
    # Of the season, and blank outside one.
    type: str = ""
    purpose: str = ""
    goals: tuple[tuple[dt.date, str], ...] = ()

    @property
    def sunday(self) -> dt.date:
        return self.monday + 6 * DAY

    @property
    def last_day(self) -> dt.date:
        """The last that has begun."""
        return min(self.today, self.sunday)

    @property
    def is_in_progress(self) -> bool:
        return self.today < self.sunday

    @property
    def is_all_time_off(self) -> bool:
        return len(self.days_off) == 7

    @property
    def expected(self) -> list[Planned]:
        """Nobody is held to a workout that was left standing in their time off."""
        return [each for each in self.planned if each.state != "time_off"]

    @property
    def trained(self) -> list[Done]:
        return [each for each in self.done if each.is_training]

    @property
    def extras(self) -> list[Done]:
        accounted_for = [each.session for each in self.planned]
        spare = [each for each in self.trained if not (each.planned_for or each.is_race)]
        return [each for each in spare if each.session not in accounted_for]

    def that_are(self, state: State) -> list[Planned]:
        return [each for each in self.planned if each.state == state]


@dataclass(frozen=True)
class Fitness:
    """At the end of the Sunday before, and of the week's last day."""

    before: float
    after: float
    form: float
    form_cut_off: float


@dataclass(frozen=True)
class Edit:
    workout_id: int
    day: dt.date
    old: Prescription
    new: Prescription
    new_time: dt.time | None = None
