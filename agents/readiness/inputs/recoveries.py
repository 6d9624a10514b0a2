"""Reading what each day's training was, and what was planned for it."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from functools import cached_property
from typing import NamedTuple

from agents.readiness.rules import recovery
from agents.readiness.rules.race_recovery import LONGEST_RECOVERY
from agents.readiness.rules.recovery import Training
from agents.readiness.rules.snapshot import Recovery
from athletes.models import Athlete
from training.dates import DAY, span
from training.library.stimulus import FEWEST_MINUTES, stimulus_of
from training.metrics.fitness import FitnessState
from training.metrics.workouts import KINDS, Prescription, intensity_of
from training.models import Workout
from training.pairing.intervals import Work, work_in
from training.pairing.reconcile import NEAR
from training.sports import HIGH_IMPACT, get_sport

# Only a race or a long run needs more days than this, and none needs more than LOOK_BACK.
USUAL_REACH, LOOK_BACK = dt.timedelta(2), dt.timedelta(LONGEST_RECOVERY)

StateOn = Callable[[dt.date], tuple[FitnessState | None, dt.date | None]]


class Totals(NamedTuple):
    """An activity in brief."""

    pk: int
    date: dt.date
    sport: str
    moving_s: int | None
    load: float | None
    load_source: str | None
    stimulus: str
    is_race: bool
    decoupling: float | None


class Recoveries:
    """For any day in a span. `Records` makes one."""

    def __init__(
        self,
        athlete: Athlete,
        first: dt.date,
        last: dt.date,
        activities: Iterable[Totals],
        workouts: Iterable[Workout],
        state_on: StateOn,
    ) -> None:
        self.athlete, self._state_on = athlete, state_on
        self.done: dict[dt.date, dict[int, Training]] = defaultdict(dict)
        self.trained_on: list[dt.date] = []
        self.far_reaching: set[dt.date] = set()
        for pk, day, sport, seconds, load, source, stimulus, is_race, _ in activities:
            if not first - LOOK_BACK <= day <= last:
                continue
            if get_sport(sport).keeps_fitness:
                self.trained_on.append(day)
            if load and (seconds is None or seconds >= 60 * FEWEST_MINUTES):
                minutes = (seconds or 0) / 60
                # What was stored before activities had a stimulus has only its totals.
                if not stimulus and minutes and source != "estimated":
                    stimulus = stimulus_of(sport, seconds, None, intensity_of(load, minutes))
                is_hard = bool(stimulus and KINDS[stimulus].hard)
                self.done[day][pk] = Training(sport, minutes, load, is_hard, is_race)
                if is_race or (sport in HIGH_IMPACT and minutes >= recovery.LONG_RUN_MINUTES):
                    self.far_reaching.add(day)

        self.planned: dict[dt.date, list[Prescription]] = defaultdict(list)
        self.demanding_days: list[dt.date] = []
        start, end = first - LOOK_BACK - NEAR, last + USUAL_REACH
        for workout in (each for each in workouts if start <= each.date <= end):
            self.planned[workout.date].append(workout.current)
            if workout.kind == "race":
                self.far_reaching.add(workout.date)
            if recovery.is_demanding(workout.original):
                self.demanding_days.append(workout.date)
        self._found: dict[dt.date, Recovery] = {}

    def after(self, day: dt.date, without: Container[int] = ()) -> Recovery | None:
        """As Soigneur states it. `without` has the ids of activities to leave out."""
        if not (done := {pk: t for pk, t in self.done.get(day, {}).items() if pk not in without}):
            return None
        ahead = next((each for each in self.demanding_days if each > day), None)
        return recovery.as_stated(self._after(day, done), ahead)

    def holding(self, day: dt.date) -> Recovery | None:
        """What holds a day back: of the recoveries that the plan did not allow for, the longest."""
        if day not in self._may_be_held:
            return None
        found = [
            each
            for each in self._before(day)
            if each.cause != "as_planned" and day <= each.last_day
            if each.hours > recovery.BIG_DAY_HOURS
            or any(self.planned.get(date) for date in span(each.after, day))
        ]
        return max(found, key=lambda each: (each.last_day, each.after), default=None)

    def is_recovering(self, day: dt.date) -> bool:
        """By any time that Soigneur has stated. Nothing hard or long is added to such a day."""
        stated = (self.after(each.after) for each in self._before(day))
        return any(each and day <= each.last_day for each in stated)

    @cached_property
    def _may_be_held(self) -> set[dt.date]:
        """Days near a plan, a race or a very large load. Most of a history has none."""
        days = {day + n * DAY for day in self.planned for n in range(USUAL_REACH.days + 1)}
        for day in self.done:
            if day in self.far_reaching:
                days.update(span(day, day + LOOK_BACK))
            elif self._may_be_big(day):
                days.update(span(day, day + USUAL_REACH))
        return days

    def _may_be_big(self, day: dt.date) -> bool:
        load = self._load_on(day)
        return recovery.hours_for(load, load, self._fitness_on(day)) > recovery.BIG_DAY_HOURS

    def _before(self, day: dt.date) -> list[Recovery]:
        usual = day - USUAL_REACH
        days = [
            each
            for each in span(day - LOOK_BACK, day - DAY)
            if (each >= usual or each in self.far_reaching) and each in self.done
        ]
        for each in days:
            if each not in self._found:
                self._found[each] = self._after(each, self.done[each])
        return [self._found[each] for each in days]

    def _after(self, day: dt.date, done: dict[int, Training]) -> Recovery:
        planned, fitness = self.planned.get(day, []), self._fitness_on(day)
        if not any(each.is_key for each in planned):
            done = {pk: self._with_intervals(day, pk, each) for pk, each in done.items()}
        return recovery.recovery_after(day, [*done.values()], planned, fitness)

    def _with_intervals(self, day: dt.date, pk: int, training: Training) -> Training:
        """Gentle intervals hardly show in a ride's totals, so look for those that were due."""
        due = [
            workout
            for date in span(day - NEAR, day - DAY)
            for workout in self.planned.get(date, ())
            if workout.is_hard and self._load_on(date) < 0.8 * workout.load
        ]
        if training.is_hard or not due:
            return training
        profile = self.athlete.activities.only("athlete", "effort").get(pk=pk).profile
        return training._replace(is_hard=any(work_in(profile, w) == Work.AS_WRITTEN for w in due))

    def _fitness_on(self, day: dt.date) -> float | None:
        state, _ = self._state_on(day)
        return state.fitness if state else None

    def _load_on(self, day: dt.date) -> float:
        return sum(each.load for each in self.done.get(day, {}).values())
