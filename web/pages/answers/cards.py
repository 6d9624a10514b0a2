"""Changes and actions as pages show them, with the buttons that would work right now."""

import datetime as dt
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from types import ModuleType

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from agentlog import timeline
from agentlog.content import Sentence
from agentlog.kinds import Kind
from agentlog.reading import OWNER, Reading, read
from agents.absence import asking
from agents.changes.changes import LAID_AHEAD, why_settled
from agents.declines import following
from agents.models import Action, AgentAction, Change, ChangeItem, Question
from agents.models.changes import TIME_OFF, days_in, describe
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
    items: list[ChangeItem]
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
    def description(self) -> str:
        return describe(self.items)

    @property
    def days(self) -> int:
        return days_in(self.items)

    @property
    def is_live(self) -> bool:
        """Whether it belongs beside its workout. A coach's answer is news, even if it was no."""
        was_kept = self.answered_by and all(i.workout.revision == i.revision for i in self.items)
        return bool(self.open_to or was_kept)

    def touches(self, workout: Workout) -> bool:
        """Of a change that took effect, only while nothing else has touched the workout."""
        return any(
            item.workout_id == workout.pk and (item.is_last_word or not self.change.took_effect)
            for item in self.items
        )

    @property
    def reasons(self) -> Sequence[Sentence]:
        return read(self.change.entry, OWNER).content.reasoning

    def last_on(self, day: dt.date) -> Workout:
        workouts = (item.workout for item in self.items)
        own = [each for each in workouts if each.date == day and self.touches(each)]
        return max(own, key=lambda each: (each.time or dt.time.max, each.pk))

    @property
    def is_a_way_back(self) -> bool:
        return (self.change.entry.key or "").startswith(LAID_AHEAD)


@dataclass(frozen=True)
class ActionCard:
    """Like a change's card, so that the same buttons serve both."""

    action: AgentAction
    # The athlete's, who answer only Soigneur's own ideas.
    athletes_supervisors: str

    @property
    def url(self) -> str:
        return reverse("answer_action", args=[self.action.pk])

    @property
    def supervisors(self) -> str:
        return self.athletes_supervisors if self.action.is_own_idea else ""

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

    @property
    def is_done(self) -> bool:
        return self.action.state == AgentAction.State.DONE


@dataclass(frozen=True)
class QuestionCard:
    question: Question
    today: dt.date
    # To wellness data.
    has_consent: bool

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
        if self.question.decline_id:
            obstacle = following.why_not(self.question, self.today, is_allowed=self.has_consent)
        else:
            obstacle = asking.why_not(self.question, self.today)
        if obstacle:
            return {}
        every = QUESTIONS[self.question.topic].answers
        return {key: label for key, label in every.items() if key != self.question.answer}


Card = ChangeCard | ActionCard | QuestionCard


def asker_of(question: Question) -> ModuleType:
    """Each has `answer`."""
    return following if question.decline_id else asking


def change_cards(athlete: Athlete, changes: QuerySet[Change]) -> list[ChangeCard]:
    items = list(with_changes(ChangeItem.objects.filter(change__in=changes)))
    return cards_of(athlete, items, finished_among(athlete, items, athlete.day_at(timezone.now())))


def with_changes(items: QuerySet[ChangeItem]) -> QuerySet[ChangeItem]:
    """With all that cards need, so that one query serves for any number of changes."""
    related = ("workout", "change__entry", "change__undone_by")
    return items.select_related(*related).order_by("change", "pk")


def finished_among(athlete: Athlete, items: Iterable[ChangeItem], today: dt.date) -> set[int]:
    """Which of their workouts are behind the athlete, of those on which a button depends."""
    live = (item for item in items if item.pending or item.change.took_effect)
    return plan.finished(athlete, [item.workout for item in live if item.workout.date >= today])


def cards_of(
    athlete: Athlete, items: list[ChangeItem], finished: set[int], at_hand: Sequence[Reading] = ()
) -> list[ChangeCard]:
    """`at_hand` are entries that the page has read, which may hold the changes' answers."""
    days = days_of_answers_lacking(items, at_hand)
    entries = [*at_hand, *timeline.about_days(athlete.chain_id, days, [Kind.ADAPTATION_DECISION])]
    today, supervisors = athlete.day_at(timezone.now()), coaches.supervisors(athlete)
    answered_by = answerers(entries, coaches.names_in(entries))
    return cards_from(items, today, finished, supervisors, answered_by)


def cards_from(
    items: list[ChangeItem],
    today: dt.date,
    finished: Container[int],
    supervisors: str,
    answered_by: Mapping[int, str | None],
) -> list[ChangeCard]:
    """With no query. `items` are as `with_changes` gives them."""
    cards = []
    for change, group in groupby(items, attrgetter("change")):
        # Not in SQL, where it would have SQLite go through everyone's changes.
        if not change.undoes_id:
            own, coach = list(group), answered_by.get(change.entry.seq)
            open_to = [a for a in ACTIONS if not why_settled(change, a, today, finished, own)]
            cards.append(ChangeCard(change, own, open_to, supervisors, coach))
    return cards


def time_off_proposals(athlete: Athlete) -> list[ChangeCard]:
    waiting = athlete.changes.filter(state=Change.State.PENDING, entry__key__startswith=TIME_OFF)
    return [card for card in change_cards(athlete, waiting) if card.is_proposal]


def open_questions(athlete: Athlete, today: dt.date, has_consent: bool) -> list[QuestionCard]:
    asked = (*asking.open_questions(athlete, today), *following.open_questions(athlete, today))
    return [QuestionCard(each, today, has_consent) for each in asked]


def waiting_actions(athlete: Athlete) -> list[ActionCard]:
    pending = athlete.agent_actions.filter(state=AgentAction.State.PENDING)
    return action_cards(athlete, pending.order_by("pk"))


def action_cards(athlete: Athlete, actions: Iterable[AgentAction]) -> list[ActionCard]:
    found = list(actions)
    supervisors = coaches.supervisors(athlete) if any(each.is_own_idea for each in found) else ""
    return [ActionCard(each, supervisors) for each in found]


def days_of_answers_lacking(
    items: Iterable[ChangeItem], at_hand: Iterable[Reading]
) -> set[dt.date]:
    """Only an answer's entry says who gave it."""
    answers, changes = _answers_among(at_hand), (item.change for item in items)
    return {c.day for c in changes if c.state in ANSWERED and c.entry.seq not in answers}


def answerers(entries: Iterable[Reading], names: Mapping[int, str]) -> dict[int, str | None]:
    """By the position of each proposal's entry. `names` are as `coaches.names_in` gives them."""
    return {seq: names.get(answer.id) for seq, answer in _answers_among(entries).items()}


def _answers_among(entries: Iterable[Reading]) -> dict[int, Reading]:
    return {
        each.outcome["refers_to"]: each
        for each in entries
        if each.kind == Kind.ADAPTATION_DECISION and each.outcome.get("decision") in ANSWERED
    }
