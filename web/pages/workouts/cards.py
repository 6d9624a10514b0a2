"""Workouts as pages show them, each with its activity and the changes that touch it."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import ClassVar

from django.db.models import Prefetch, Q, QuerySet, prefetch_related_objects
from django.utils import timezone

from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agents.ability.outlooks import Forecast, forecast
from agents.ability.rules.choosing import AHEAD
from agents.models import Change, ChangeItem, SessionRating
from agents.planning import conflicts
from agents.planning.inputs.levels import logged_levels
from agents.readiness.assessment import assess_these
from agents.readiness.current import Call, current_call
from agents.routines.current import Routine, routines_for
from athletes.models import Athlete
from training import bricks, plan
from training.dates import DAY
from training.library.difficulty import difficulty
from training.metrics.workouts import Prescription
from training.models import Workout
from training.pairing.likeness import is_its_sport
from training.pairing.reconcile import already_there
from training.pairing.sessions import RecordedSession
from web.pages.answers.cards import ChangeCard, change_cards

# Not finishing has buttons of its own, which say why.
RATINGS = {"felt": SessionRating.Felt.choices[:-1], "reasons": SessionRating.Reason.choices}


@dataclass(frozen=True)
class WorkoutCard:
    choices: ClassVar = RATINGS

    workout: Workout
    # The session that it was.
    activity: RecordedSession | None
    # The entry of a proposal that is waiting for an answer.
    proposal_entry_id: int | None
    state: str
    # What it comes straight after, if anything.
    follows: str = ""
    changes: list[ChangeCard] = field(default_factory=list)
    # What the call suggests but Soigneur may not do, as for a race or after a rejection.
    advised: Prescription | None = None
    # With something in their calendar.
    clashes: bool = False
    routine: Routine | None = None
    # The session that only the athlete can say it was.
    stand_in: RecordedSession | None = None
    # The session that took its place, and the workout of another day that this was, if any.
    instead: RecordedSession | None = None
    instead_was: Workout | None = None
    # Its day's sessions that were no workout, and the one of them that Done would take.
    spare: list[RecordedSession] = field(default_factory=list)
    likeliest: RecordedSession | None = None
    # For a hard workout: how it should go, and how the athlete says that it went.
    forecast: Forecast | None = None
    rating: SessionRating | None = None

    @property
    def is_open(self) -> bool:
        """Neither a rest day, nor done, replaced or skipped."""
        is_over = self.activity or self.instead or self.workout.skipped
        return bool(self.workout.minutes) and not is_over

    @property
    def listed_changes(self) -> list[ChangeCard]:
        """In a list of workouts, a change to several of a day's is shown once, under the last."""
        return [card for card in self.changes if card.last_on(self.workout.date) == self.workout]

    @property
    def may_be_rated(self) -> bool:
        planned = self.workout.as_done
        return bool(self.activity or self.is_open) and planned.is_key and bool(difficulty(planned))

    @property
    def is_done_by_another_sport(self) -> bool:
        return bool(self.activity and not is_its_sport(self.activity.sport, self.workout))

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


def without_buttons(athlete: Athlete, span: plan.Span) -> list[WorkoutCard]:
    """In the same few queries, however many workouts there are."""
    pending = ChangeItem.objects.filter(workout__in=span.workouts, pending=True)
    return _plain(span, dict(pending.values_list("workout_id", "change__entry_id")))


def _plain(span: plan.Span, proposals: dict[int, int]) -> list[WorkoutCard]:
    entries = AgentLogEntry.objects.select_related("stored")
    prefetch_related_objects(span.workouts, Prefetch("entry", entries))
    cards = []
    for workout in span.workouts:
        done, state = span.done.get(workout.pk), span.state_of(workout)
        follows = "" if state else bricks.note(workout, span.planned_on(workout.date))
        card = WorkoutCard(workout, done, proposals.get(workout.pk), state, follows)
        if instead := span.reconciled.replaced.get(workout.pk):
            card = replace(card, instead=instead, instead_was=span.workout_of(instead))
        cards.append(card)
    return cards


def changes_to(athlete_id: int, first: dt.date, last: dt.date) -> QuerySet[Change]:
    """Those to the workouts of these days, and every open proposal."""
    touching = Q(items__workout__date__range=(first, last), items__workout__cancelled=False)
    return Change.objects.filter(touching | Q(state=Change.State.PENDING), athlete=athlete_id)


def with_buttons(athlete: Athlete, span: plan.Span, today: dt.date) -> list[WorkoutCard]:
    last = max((workout.date for workout in span.workouts), default=today)
    first = max(today, min((workout.date for workout in span.workouts), default=today))
    changes = change_cards(athlete, changes_to(athlete.pk, first, last))
    calls = [current_call(athlete, day) for day in (today, today + DAY)]
    return cards_of(athlete, span, today, calls, changes, logged_levels(athlete))


def cards_of(
    athlete: Athlete,
    span: plan.Span,
    today: dt.date,
    calls: Iterable[Call | None],
    changes: list[ChangeCard],
    levels: dict[str, dict[str, float]],
    *,
    may_clash: bool = True,
) -> list[WorkoutCard]:
    """With buttons, from today's and tomorrow's `calls` and what `changes_to` finds."""
    ahead = [workout for workout in span.workouts if workout.date >= today]
    live = [card for card in changes if card.is_live]
    items = (item for card in changes for item in card.items)
    cards = _plain(span, {item.workout_id: item.change.entry_id for item in items if item.pending})
    advised = _advised(cards, filter(None, calls))
    clashing = conflicts.clashing(athlete, ahead, timezone.now()) if may_clash else set()
    prefetch_related_objects(span.workouts, "rating")
    return [
        replace(
            _with_questions(card, span, today),
            changes=[c for c in live if c.touches(card.workout) and card.workout in ahead],
            advised=advised.get(card.workout.pk),
            clashes=card.workout.pk in clashing,
            # Further ahead, today's level says little, and the workout is yet to be fitted to it.
            forecast=forecast(card.workout.current, levels)
            if card.is_open and today <= card.workout.date <= today + AHEAD
            else None,
            rating=getattr(card.workout, "rating", None),
        )
        for card in cards
    ]


def _with_questions(card: WorkoutCard, span: plan.Span, today: dt.date) -> WorkoutCard:
    workout = card.workout
    if not card.is_open:
        return card
    return replace(
        card,
        stand_in=span.reconciled.unsure.get(workout.pk),
        spare=[s for s in span.sessions if s.date == workout.date and not span.workout_of(s)],
        likeliest=already_there(span.reconciled, workout, workout.minutes, today),
    )


def with_routines(athlete: Athlete, cards: list[WorkoutCard]) -> list[WorkoutCard]:
    routines = routines_for(athlete, (card.workout for card in cards if card.is_open))
    return [replace(card, routine=routines.get(card.workout.pk)) for card in cards]


def _advised(cards: list[WorkoutCard], calls: Iterable[Call]) -> dict[int, Prescription]:
    over = {card.workout.pk for card in cards if card.activity or card.instead}
    proposed = {card.workout.pk for card in cards if card.proposal_entry_id}
    workouts = [card.workout for card in cards]
    return {
        each.workout.pk: each.allowed
        for call in calls
        for each in assess_these(
            [w for w in workouts if w.date == call.entry.about], over, call.receipt
        )
        if each.differs and not each.done and each.workout.pk not in proposed
    }
