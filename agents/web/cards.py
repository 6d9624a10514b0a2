"""Workouts and changes as pages show them, with the buttons that would work right now."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from agentlog.reading import OWNER, read
from agents.actions.changes import pending_item, why_not
from agents.calls.assessment import assess
from agents.calls.current import current_call
from agents.models import Action, Change
from agents.web.access import origin_of
from athletes.models import Athlete
from training import plan
from training.metrics.workouts import Prescription
from training.models import Workout

ACTIONS: tuple[Action, ...] = ("approve", "reject", "undo")


@dataclass(frozen=True)
class ChangeCard:
    change: Change
    actions: list[Action]

    @property
    def status(self) -> str:
        return "Undone" if self.change.is_undone else self.change.get_state_display()

    @property
    def is_proposal(self) -> bool:
        return "approve" in self.actions

    @property
    def reasons(self) -> list[str]:
        return [sentence.text for sentence in read(self.change.entry, OWNER).content.reasoning]


@dataclass(frozen=True)
class WorkoutCard:
    workout: Workout
    done: bool
    changes: list[ChangeCard]
    # What the call suggests but the coach may not do, as for a race or after a rejection.
    advised: Prescription | None


def change_cards(athlete: Athlete, changes: QuerySet[Change]) -> list[ChangeCard]:
    origin = origin_of(athlete)
    today = athlete.day_at(origin.now)
    loaded = changes.filter(undoes=None).select_related("undone_by").order_by("pk")
    return [
        ChangeCard(
            change,
            [a for a in ACTIONS if change.day >= today and not why_not(change, a, athlete, origin)],
        )
        for change in loaded.prefetch_related("items__workout")
    ]


def workout_cards(
    athlete: Athlete, first: dt.date, last: dt.date, today: dt.date
) -> list[WorkoutCard]:
    workouts = list(plan.workouts(athlete).filter(date__range=(first, last)))
    done = plan.finished(athlete, workouts)
    changes = athlete.changes.filter(day__range=(max(first, today), last))
    live = [card for card in change_cards(athlete, changes) if card.actions]
    advised = _advised(athlete, [today, today + dt.timedelta(1)])
    return [
        WorkoutCard(
            workout,
            workout.pk in done,
            [card for card in live if any(i.workout == workout for i in card.change.items.all())],
            advised.get(workout.pk),
        )
        for workout in workouts
    ]


def _advised(athlete: Athlete, days: Iterable[dt.date]) -> dict[int, Prescription]:
    calls = filter(None, (current_call(athlete, day) for day in days))
    return {
        each.workout.pk: each.allowed
        for call in calls
        for each in assess(athlete, call.receipt)
        if each.differs and not each.done
        if not pending_item(each.workout)
    }
