"""An athlete's training and plan, read once and passed to whatever needs them."""

import datetime as dt
from collections.abc import Collection
from functools import cached_property
from typing import TypeVar

from django.db.models import Q, QuerySet

from agents import memory
from agents.readiness.inputs.comebacks import Comebacks, holidays_of
from agents.readiness.inputs.overview import Has, Overview, overview_of
from agents.readiness.inputs.recoveries import LOOK_BACK, Recoveries, StateOn, Totals
from athletes.models import Athlete
from config.queries import compiled
from training import history, plan
from training.models import Activity, Goal, PlanSettings, Season, Workout
from training.pairing.reconcile import MARGIN
from training.preferences import Preferences
from training.sports import NOT_TRAINING

# How far a span may reach on either side.
REACH = dt.timedelta(28)
Row = TypeVar("Row", Activity, Goal, Workout)


class Records:
    """For the days from `first` to `last`. Each table is read when it is first needed."""

    def __init__(self, athlete: Athlete, first: dt.date, last: dt.date) -> None:
        self.athlete, self.first, self.last = athlete, first, last

    @cached_property
    def _overview(self) -> Overview:
        return overview_of(self.athlete, self.first)

    @property
    def has(self) -> Has:
        return self._overview.has

    @property
    def season(self) -> Season | None:
        return self._overview.season

    @property
    def settings(self) -> PlanSettings:
        return self._overview.settings

    @cached_property
    def preferences(self) -> Preferences:
        restrictions = self.athlete.restrictions.order_by("pk") if self.has.restrictions else ()
        return plan.preferences_from(self.athlete, self.settings, restrictions)

    @cached_property
    def own_memories(self) -> list[str]:
        return memory.told(self.athlete) if self.has.own_memories else []

    @cached_property
    def totals(self) -> list[Totals]:
        """Of every activity there is, oldest first."""
        rows = self.athlete.activities.order_by("date", "pk").values_list(*Totals._fields)
        return list(map(Totals._make, rows))

    @cached_property
    def goals(self) -> list[Goal]:
        """Those to come, and those that may still be in the athlete's legs."""
        return self._own(_goals(self.athlete.pk, self.first - LOOK_BACK))

    @cached_property
    def workouts(self) -> list[Workout]:
        """Those within reach, and every later race."""
        first, last = self.first - REACH - MARGIN, self.last + REACH + MARGIN
        return self._own(_workouts(self.athlete.pk, first, last))

    def planned_on(self, days: Collection[dt.date]) -> list[Workout]:
        """Of days from the first, however far ahead."""
        if any(day > self.last + REACH for day in days):
            return list(plan.workouts(self.athlete).filter(date__in=days))
        return [workout for workout in self.workouts if workout.date in days]

    @cached_property
    def activities(self) -> list[Activity]:
        return self._own(_activities(self.athlete.pk, self.first - REACH - MARGIN))

    def span(self, first: dt.date, last: dt.date) -> plan.Span:
        assert first >= self.first - REACH
        return plan.span_among(self.workouts, self.activities, first, last)

    @cached_property
    def state_on(self) -> StateOn:
        before = [(row.date, row.load, row.is_race) for row in self.totals if row.date < self.last]
        loads = history.loads_among(self.athlete, before)
        return history.FitnessHistory(self.athlete, self.last, loads, self.season).on

    @cached_property
    def recoveries(self) -> Recoveries:
        return Recoveries(
            self.athlete, self.first, self.last, self.totals, self.workouts, self.state_on
        )

    @cached_property
    def comebacks(self) -> Comebacks:
        older = (row for row in reversed(self.totals) if row.date < self.first - LOOK_BACK)
        before = next((row.date for row in older if row.sport not in NOT_TRAINING), None)
        holidays = holidays_of(self.athlete) if self.has.holidays else []
        return Comebacks(self.athlete, self.recoveries.trained_on, before, holidays)

    def _own(self, rows: list[Row]) -> list[Row]:
        for row in rows:
            row.athlete = self.athlete
        return rows


@compiled
def _goals(athlete_id: int, first: dt.date) -> QuerySet[Goal]:
    return Goal.objects.filter(athlete=athlete_id, date__gte=first).order_by("pk")


@compiled
def _workouts(athlete_id: int, first: dt.date, last: dt.date) -> QuerySet[Workout]:
    rows = Workout.objects.filter(athlete=athlete_id, cancelled=False, date__gte=first)
    return rows.filter(Q(date__lte=last) | Q(kind="race")).order_by(*plan.IN_ORDER)


@compiled
def _activities(athlete_id: int, first: dt.date) -> QuerySet[Activity]:
    return Activity.objects.filter(athlete=athlete_id, date__gte=first).defer(*plan.NOT_FOR_PAIRING)
