"""Workouts as pages show them, each with its activity and the changes that touch it."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from agentlog.kinds import Kind
from agents.models import ChangeItem
from agents.readiness.assessment import assess_these
from agents.readiness.current import Call, current_call
from agents.routines.current import Routine, routine_for
from athletes.models import Athlete
from training import plan
from training.dates import DAY
from training.metrics.workouts import Prescription
from training.models import Activity, Workout
from web.pages.answers.cards import ChangeCard, change_cards


@dataclass(frozen=True)
class WorkoutCard:
    workout: Workout
    activity: Activity | None
    # The entry of a proposal that is waiting for an answer.
    proposal_entry_id: int | None
    changes: list[ChangeCard] = field(default_factory=list)
    # What the call suggests but Soigneur may not do, as for a race or after a rejection.
    advised: Prescription | None = None
    routine: Routine | None = None
    # An activity of another sport, which may have been done in its place.
    stand_in: Activity | None = None

    @property
    def is_open(self) -> bool:
        """Neither a rest day, nor done, nor skipped."""
        return bool(self.workout.minutes) and not self.activity and not self.workout.skipped

    @property
    def is_done_by_another_sport(self) -> bool:
        return bool(self.activity and not plan.is_its_sport(self.activity.sport, self.workout))

    @property
    def is_movable(self) -> bool:
        """Soigneur's races follow their goals, so it is the goal that has to move."""
        is_goal = self.workout.by_planner and self.workout.kind == "race"
        return bool(self.workout.minutes) and not self.activity and not is_goal

    @property
    def was_changed(self) -> bool:
        """On its own: a rebuild touches most of the plan, and has one link for all of it."""
        entry = self.workout.entry
        return bool(entry and entry.kind != Kind.PLAN_REGENERATION and self.workout.revision > 1)


def without_buttons(athlete: Athlete, first: dt.date, last: dt.date) -> list[WorkoutCard]:
    """In the same few queries, however many workouts there are."""
    planned = plan.workouts(athlete).filter(date__range=(first, last))
    workouts = list(planned.select_related("entry__stored"))
    paired = plan.pairs(athlete, workouts)
    pending = ChangeItem.objects.filter(workout__in=workouts, pending=True)
    proposals = dict(pending.values_list("workout_id", "change__entry_id"))
    return [WorkoutCard(each, paired.get(each.pk), proposals.get(each.pk)) for each in workouts]


def with_buttons(
    athlete: Athlete,
    first: dt.date,
    last: dt.date,
    today: dt.date,
    calls: Iterable[Call | None] = (),
) -> list[WorkoutCard]:
    """`calls` are today's and tomorrow's, if the page has already read them."""
    calls = calls or [current_call(athlete, day) for day in (today, today + DAY)]
    changes = athlete.changes.filter(day__gte=today, items__workout__date__range=(first, last))
    live = [card for card in change_cards(athlete, changes.distinct()) if card.is_live]
    cards = without_buttons(athlete, first, last)
    advised = _advised(cards, filter(None, calls))
    paired = {card.workout.pk: card.activity for card in cards if card.activity}
    stand_ins = plan.stand_ins(athlete, [card.workout for card in cards], paired)
    return [
        replace(
            card,
            stand_in=stand_ins.get(card.workout.pk),
            changes=[change for change in live if change.touches(card.workout)],
            advised=advised.get(card.workout.pk),
        )
        for card in cards
    ]


def with_routines(cards: Iterable[WorkoutCard]) -> list[WorkoutCard]:
    return [
        replace(card, routine=routine_for(card.workout)) if card.is_open else card for card in cards
    ]


def _advised(cards: list[WorkoutCard], calls: Iterable[Call]) -> dict[int, Prescription]:
    free = [card.workout for card in cards if not (card.activity or card.proposal_entry_id)]
    return {
        each.workout.pk: each.allowed
        for call in calls
        for each in assess_these([w for w in free if w.date == call.entry.about], (), call.receipt)
        if each.differs and not each.done
    }
