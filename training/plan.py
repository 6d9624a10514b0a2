"""Reading the plan. Changes to it go through `agents.planning`."""

import datetime as dt
import uuid
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import F, QuerySet

from athletes.models import Athlete
from config.queries import compiled
from training import models
from training.dates import lateness, monday_of
from training.models import Activity, Goal, PlanSettings, Season, Workout
from training.pairing.reconcile import MARGIN, Reconciled, reconcile
from training.pairing.sessions import RecordedSession
from training.preferences import Preferences, Restriction
from training.sports import PLANNED

IN_ORDER = ("date", F("time").asc(nulls_last=True), "pk")
NOT_FOR_PAIRING = ("best_efforts", "best_heart_rates", "notes")


@dataclass(frozen=True)
class Span:
    """What was planned and what was done over some days."""

    workouts: list[Workout]
    activities: list[Activity]
    # These two reach past its ends, because a workout can be done on another day.
    reconciled: Reconciled
    nearby: dict[int, Workout]

    @cached_property
    def done(self) -> dict[int, RecordedSession]:
        """By workout id."""
        found = self.reconciled.done
        return {workout.pk: found[workout.pk] for workout in self.workouts if workout.pk in found}

    @cached_property
    def finished(self) -> set[int]:
        """The ids of the workouts that are behind the athlete: done, replaced or skipped."""
        over = {*self.reconciled.done, *self.reconciled.replaced}
        return {workout.pk for workout in self.workouts if workout.skipped or workout.pk in over}

    @property
    def sessions(self) -> list[RecordedSession]:
        own = {activity.pk for activity in self.activities}
        return [session for session in self.reconciled.sessions if session.pk in own]

    def session_of(self, activity: Activity) -> RecordedSession:
        return next(each for each in self.reconciled.sessions if activity.pk in each.ids)

    def workout_of(self, session: RecordedSession) -> Workout | None:
        return self._paired(self.reconciled.done, session)

    def replaced_by(self, session: RecordedSession) -> Workout | None:
        return self._paired(self.reconciled.replaced, session)

    def state_of(self, workout: Workout) -> str:
        """In words, and blank while it is still to do."""
        if session := self.reconciled.done.get(workout.pk):
            return f"Done {lateness((session.date - workout.date).days)}".strip()
        if workout.pk in self.reconciled.replaced:
            return "Replaced"
        return "Skipped" if workout.skipped else ""

    def planned_on(self, day: dt.date) -> list[Workout]:
        return [workout for workout in self.workouts if workout.date == day]

    def load_on(self, day: dt.date) -> float:
        return sum(activity.load or 0 for activity in self.activities if activity.date == day)

    def _paired(
        self, pairs: dict[int, RecordedSession], session: RecordedSession
    ) -> Workout | None:
        return next((self.nearby[pk] for pk, each in pairs.items() if each == session), None)


def workouts(athlete: Athlete) -> QuerySet[Workout]:
    return athlete.workouts.filter(cancelled=False).order_by(*IN_ORDER)


def activities(athlete: Athlete) -> QuerySet[Activity]:
    """With as much of each as pairing needs."""
    return athlete.activities.defer(*NOT_FOR_PAIRING)


def span(
    athlete: Athlete,
    first: dt.date,
    last: dt.date,
    *,
    without: Container[int] = (),
    related: tuple[str, ...] = (),
) -> Span:
    """`without` has the ids of activities to leave out. `related` are read with each workout."""
    around = (athlete.pk, first - MARGIN, last + MARGIN)
    rows, planned = _activities_between(*around), _workouts_between(*around, related=related)
    for activity in rows:
        activity.athlete = athlete
    for workout in planned:
        workout.athlete = athlete
    return span_among(planned, (each for each in rows if each.pk not in without), first, last)


@compiled
def _workouts_between(
    athlete_id: int, first: dt.date, last: dt.date, *, related: tuple[str, ...]
) -> QuerySet[Workout]:
    rows = Workout.objects.filter(athlete=athlete_id, cancelled=False, date__range=(first, last))
    return (rows.select_related(*related) if related else rows).order_by(*IN_ORDER)


@compiled
def _activities_between(athlete_id: int, first: dt.date, last: dt.date) -> QuerySet[Activity]:
    rows = Activity.objects.filter(athlete=athlete_id, date__range=(first, last))
    return rows.defer(*NOT_FOR_PAIRING)


def span_among(
    workouts: Iterable[Workout], activities: Iterable[Activity], first: dt.date, last: dt.date
) -> Span:
    """Of rows that have been read already, and reach at least `MARGIN` past either end."""
    start, end = first - MARGIN, last + MARGIN
    planned = [workout for workout in workouts if start <= workout.date <= end]
    recorded = [activity for activity in activities if start <= activity.date <= end]
    return Span(
        [workout for workout in planned if first <= workout.date <= last],
        [activity for activity in recorded if first <= activity.date <= last],
        reconcile(planned, recorded),
        {workout.pk: workout for workout in planned},
    )


def around(athlete: Athlete, planned: Sequence[Workout]) -> Span:
    """The days from the first of these to the last."""
    if not (days := [workout.date for workout in planned]):
        return Span([], [], Reconciled(), {})
    return span(athlete, min(days), max(days))


def pairs(athlete: Athlete, planned: Sequence[Workout]) -> dict[int, RecordedSession]:
    """The session that was each of these workouts, by its id."""
    done = around(athlete, planned).done
    return {workout.pk: done[workout.pk] for workout in planned if workout.pk in done}


def is_done(workout: Workout) -> bool:
    return bool(pairs(workout.athlete, [workout]))


def finished(athlete: Athlete, planned: Sequence[Workout]) -> set[int]:
    return around(athlete, planned).finished


def finished_on(athlete: Athlete, day: dt.date) -> set[int]:
    return span(athlete, day, day).finished


def settings_of(athlete: Athlete) -> PlanSettings:
    """Unsaved, if the athlete has set nothing yet."""
    return PlanSettings.objects.filter(athlete=athlete).first() or PlanSettings(athlete=athlete)


def main_sport(athlete: Athlete) -> str:
    """The first that they chose, or else what they have mostly done."""
    if chosen := settings_of(athlete).sports:
        return str(chosen[0])
    lately = list(athlete.activities.order_by("-date").values_list("sport", flat=True)[:40])
    return max(PLANNED, key=lately.count)


def season_of(athlete: Athlete) -> Season | None:
    return Season.objects.filter(athlete=athlete).first()


def is_priority_week(athlete: Athlete, day: dt.date) -> bool:
    return athlete.priority_weeks.filter(monday=monday_of(day)).exists()


def next_goal(athlete: Athlete, day: dt.date) -> Goal | None:
    """The nearest of the most important."""
    return athlete.goals.filter(date__gte=day).order_by("priority", "date").first()


def preferences_of(athlete: Athlete) -> Preferences:
    return preferences_from(athlete, settings_of(athlete), athlete.restrictions.order_by("pk"))


def preferences_from(
    athlete: Athlete, settings: PlanSettings, restrictions: Iterable[models.Restriction]
) -> Preferences:
    return Preferences(
        tuple(settings.sports) or (main_sport(athlete),),
        tuple(settings.equipment),
        tuple(settings.recovery),
        tuple(settings.disliked),
        tuple(Restriction(row.sport, row.first, row.last) for row in restrictions),
    )


def feed_uid(athlete: Athlete, workout_id: int) -> str:
    """Its event's id. It outlasts a new address or secret, and differs between installations."""
    name = f"soigneur:{athlete.date_joined.timestamp()}:{workout_id}"
    return str(uuid.uuid5(uuid.NAMESPACE_URL, name))
