"""Changes and actions as pages show them, with the buttons that would work right now."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from types import ModuleType
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from agentlog.content import Sentence
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, Reading, read
from agents.absence import asking
from agents.changes.changes import LAID_AHEAD, why_settled
from agents.declines import following
from agents.models import Action, AgentAction, Change, ChangeItem, Question
from agents.models.changes import TIME_OFF
from agents.operations.agent_actions import replies_to, warnings_of
from agents.readiness.rules.questions import QUESTIONS
from athletes import coaches
from athletes.models import Athlete
from training import plan
from training.models import Workout

ACTIONS: tuple[Action, ...] = ("approve", "reject", "undo")
ANSWERED = (Change.State.APPROVED, Change.State.REJECTED)


@dataclass(frozen=True)
class ChangeCard:
    change: Change
    # What could be done with it, by whoever decides.
    open_to: list[Action]
    # Who decides, if the athlete does not.
    supervisors: str = ""
    # The coach who approved or rejected it.
    answered_by: str | None = None

    @property
    def actions(self) -> list[Action]:
        return [] if self.supervisors else self.open_to

    @property
    def url(self) -> str:
        return reverse("answer", args=[self.change.pk])

    @property
    def status(self) -> str:
        if self.change.is_undone:
            return "Undone"
        if self.supervisors and self.change.state == Change.State.PENDING:
            return f"Waiting for {self.supervisors}"
        state = self.change.get_state_display()
        return f"{state} by {self.answered_by}" if self.answered_by else state

    @property
    def is_proposal(self) -> bool:
        return "approve" in self.open_to

    @property
    def is_live(self) -> bool:
        """Whether it belongs beside its workout. A coach's answer is news, even if it was no."""
        items = self.change.items.all()
        was_kept = self.answered_by and all(i.workout.revision == i.revision for i in items)
        return bool(self.open_to or was_kept)

    def touches(self, workout: Workout) -> bool:
        """Of a change that took effect, only while nothing else has touched the workout."""
        return any(
            item.workout_id == workout.pk and (item.is_last_word or not self.change.took_effect)
            for item in self.change.items.all()
        )

    @property
    def reasons(self) -> Sequence[Sentence]:
        return read(self.change.entry, OWNER).content.reasoning

    def last_on(self, day: dt.date) -> Workout:
        workouts = (item.workout for item in self.change.items.all())
        own = [each for each in workouts if each.date == day and self.touches(each)]
        return max(own, key=lambda each: (each.time or dt.time.max, each.pk))

    @property
    def is_a_way_back(self) -> bool:
        return (self.change.entry.key or "").startswith(LAID_AHEAD)


@dataclass(frozen=True)
class ActionCard:
    """Like a change's card, so that the same buttons serve both."""

    action: AgentAction

    @property
    def url(self) -> str:
        return reverse("answer_action", args=[self.action.pk])

    @property
    def supervisors(self) -> str:
        return coaches.supervisors(self.action.athlete) if self.action.is_own_idea else ""

    @property
    def warnings(self) -> list[str]:
        return warnings_of(self.action)

    @cached_property
    def actions(self) -> list[Action]:
        today = self.action.athlete.day_at(timezone.now())
        return [] if self.supervisors else replies_to(self.action, today)

    @property
    def status(self) -> str:
        names = self.is_proposal and self.supervisors
        return f"Waiting for {names}" if names else self.action.get_state_display()

    @property
    def is_proposal(self) -> bool:
        return self.action.state == AgentAction.State.PENDING


@dataclass(frozen=True)
class QuestionCard:
    question: Question
    today: dt.date

    @property
    def entry(self) -> Reading:
        return read(self.question.entry, OWNER)

    @property
    def reasons(self) -> Sequence[Sentence]:
        """Today has already shown the figures with which a decline's question begins."""
        return self.entry.content.reasoning[1 if self.question.decline_id else 0 :]

    @property
    def answer(self) -> str | None:
        return QUESTIONS[self.question.topic].answers.get(self.question.answer)

    @property
    def is_proposal(self) -> bool:
        return not self.answer and bool(self.answers)

    @property
    def status(self) -> str:
        return "Answered" if self.answer else "Waiting for you" if self.answers else "Unanswered"

    @cached_property
    def answers(self) -> dict[str, str]:
        """Those that could be given now."""
        if asker_of(self.question).why_not(self.question, self.today):
            return {}
        every = QUESTIONS[self.question.topic].answers
        return {key: label for key, label in every.items() if key != self.question.answer}


Card = ChangeCard | ActionCard | QuestionCard


def asker_of(question: Question) -> ModuleType:
    """Each has `answer` and `why_not`."""
    return following if question.decline_id else asking


def change_cards(
    athlete: Athlete, changes: QuerySet[Change], at_hand: Sequence[Reading] = ()
) -> list[ChangeCard]:
    """`at_hand` are entries that the page has read, which may hold the changes' answers."""
    found, today = with_items(athlete, changes), athlete.day_at(timezone.now())
    coming = [workout for workout in workouts_in(found) if workout.date >= today]
    return cards_of(athlete, found, plan.finished(athlete, coming), at_hand)


def with_items(athlete: Athlete, changes: QuerySet[Change]) -> list[Change]:
    """As `prefetch_related("items__workout")` would leave them, in one query and not three."""
    rows = ChangeItem.objects.filter(change__in=changes)
    rows = rows.select_related("workout", "change__entry", "change__undone_by")
    found = []
    for change, items in groupby(rows.order_by("change", "pk"), attrgetter("change")):
        prefetched: Any = change.items.all()
        prefetched._result_cache = list(items)
        change.athlete, change._prefetched_objects_cache = athlete, {"items": prefetched}
        found.append(change)
    # Not in SQL, where it would have SQLite go through everyone's changes.
    return [change for change in found if not change.undoes_id]


def workouts_in(changes: Iterable[Change]) -> list[Workout]:
    return [item.workout for change in changes for item in change.items.all()]


def cards_of(
    athlete: Athlete, changes: list[Change], finished: set[int], at_hand: Sequence[Reading] = ()
) -> list[ChangeCard]:
    """`finished` says which of their workouts from today on are behind the athlete."""
    today, supervisors = athlete.day_at(timezone.now()), coaches.supervisors(athlete)
    answered = _answered_by_coaches(athlete, changes, at_hand)
    return [
        ChangeCard(
            change,
            [action for action in ACTIONS if not why_settled(change, action, today, finished)],
            supervisors,
            answered.get(change.entry.seq),
        )
        for change in changes
    ]


def time_off_proposals(athlete: Athlete) -> list[ChangeCard]:
    waiting = athlete.changes.filter(state=Change.State.PENDING, entry__key__startswith=TIME_OFF)
    return [card for card in change_cards(athlete, waiting) if card.is_proposal]


def by_entry(athlete: Athlete, entries: Sequence[Reading]) -> dict[int, Card]:
    own = athlete.changes.filter(entry__in=[each.id for each in entries])
    cards: dict[int, Card] = {c.change.entry_id: c for c in change_cards(athlete, own, entries)}
    if acted := [each.id for each in entries if each.kind == Kind.AGENT_ACTION]:
        actions = athlete.agent_actions.filter(entry__in=acted)
        cards |= {action.entry_id: ActionCard(action) for action in actions}
    if asked := [each.id for each in entries if "question" in each.outcome or not each.is_intact]:
        questions = athlete.questions.filter(entry__in=asked).select_related("decline")
        today = athlete.day_at(timezone.now())
        cards |= {question.entry_id: QuestionCard(question, today) for question in questions}
    return cards


def open_questions(athlete: Athlete, today: dt.date) -> list[QuestionCard]:
    asked = (*asking.open_questions(athlete, today), *following.open_questions(athlete, today))
    return [QuestionCard(each, today) for each in asked]


def waiting_actions(athlete: Athlete) -> list[ActionCard]:
    pending = athlete.agent_actions.filter(state=AgentAction.State.PENDING)
    return [ActionCard(action) for action in pending.order_by("pk")]


def _answered_by_coaches(
    athlete: Athlete, changes: list[Change], at_hand: Sequence[Reading]
) -> dict[int, str | None]:
    """By the position of each proposal's entry."""
    answers = _answers_among(at_hand)
    if days := {c.day for c in changes if c.state in ANSWERED and c.entry.seq not in answers}:
        entries = AgentLogEntry.objects.filter(
            chain_id=athlete.chain_id, kind=Kind.ADAPTATION_DECISION, about__in=days
        )
        answers |= _answers_among(read(entry, OWNER) for entry in entries.select_related("stored"))
    names = coaches.names_in(answers.values())
    return {seq: names.get(answer.id) for seq, answer in answers.items()}


def _answers_among(entries: Iterable[Reading]) -> dict[int, Reading]:
    return {
        each.outcome["refers_to"]: each
        for each in entries
        if each.kind == Kind.ADAPTATION_DECISION and each.outcome.get("decision") in ANSWERED
    }
