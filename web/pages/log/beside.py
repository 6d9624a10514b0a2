"""What entries show beside their own words, in the same few queries whatever they are."""

import datetime as dt
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import FilteredRelation, Q, QuerySet
from django.utils import timezone

from agentlog import timeline
from agentlog.kinds import Kind
from agentlog.reading import OWNER, Reading, read
from agents.models import ChangeItem
from agents.readiness.current import CALL_KINDS
from agents.readiness.neighbours import is_call
from athletes import coaches
from athletes.models import Athlete
from config.queries import compiled
from training.dates import DAY
from web.pages.answers import cards
from web.pages.answers.cards import ActionCard, Card, QuestionCard
from web.pages.log.overview import Overview, overview_of

ANNOUNCE_A_CHANGE = (Kind.PROPOSED_ADAPTATION, Kind.WORKOUT_ADAPTATION)


class Beside(NamedTuple):
    """Each is by the entry's id."""

    cards: dict[int, Card]
    # Whom it is by or about.
    coaches: dict[int, str]
    # Of a morning call that departs from the day before's.
    verdicts_before: dict[int, str]


def beside(
    athlete: Athlete, overview: Overview, page: timeline.Page, *, are_consecutive: bool
) -> Beside:
    """If the page's entries have no gaps, only the days that they lack are read."""
    entries, today = page.readings, athlete.day_at(timezone.now())
    announcing = [each.id for each in entries if each.kind in ANNOUNCE_A_CHANGE]
    items = _items_announced_in(announcing) if announcing else []

    calls = _calls_among(entries)
    mornings = [call for call in calls if call.kind != Kind.LOAD_AUDIT]
    at_hand = calls if are_consecutive else []
    days = {call.about - DAY for call in mornings} - {call.about for call in at_hand}
    near = (each for each in page.beyond if each.kind in CALL_KINDS and each.about in days)
    at_hand = at_hand + _calls_among([read(each, OWNER, in_brief=True) for each in near])
    days -= {call.about for call in at_hand}
    days_answered = cards.days_of_answers_lacking(items, entries)
    kinds = [*(CALL_KINDS if days else ()), *([Kind.ADAPTATION_DECISION] if days_answered else ())]
    others = timeline.about_days(athlete.chain_id, days | days_answered, kinds)

    names = coaches.names_in([*entries, *others], overview.coach_names)
    answered_by = cards.answerers([*entries, *others], names)
    finished = cards.finished_among(athlete, items, today)
    changes = cards.cards_from(items, today, finished, overview.supervisors, answered_by)
    found = _operations_and_questions(athlete, overview, entries, today)
    found |= {card.change.entry_id: card for card in changes}
    earlier = [call for call in _calls_among(others) if call.about in days]
    return Beside(found, names, _verdicts_left_behind(mornings, [*at_hand, *earlier]))


def card_of(athlete: Athlete, entry: Reading) -> Card | None:
    return beside(
        athlete, overview_of(athlete), timeline.Page([entry], None), are_consecutive=False
    ).cards.get(entry.id)


@compiled
def _items_announced_in(entry_ids: list[int]) -> QuerySet[ChangeItem]:
    return cards.with_changes(ChangeItem.objects.filter(change__entry__in=entry_ids))


def _operations_and_questions(
    athlete: Athlete, overview: Overview, entries: Sequence[Reading], today: dt.date
) -> dict[int, Card]:
    acted = [each.id for each in entries if each.kind == Kind.AGENT_ACTION]
    asked = [each.id for each in entries if "question" in each.outcome or not each.is_intact]
    if not (acted or asked):
        return {}
    # A row for each pair of them. No entry's id is 0, and Django cannot join on an empty list.
    pairs: QuerySet[Any] = Athlete.objects.filter(pk=athlete.pk).annotate(
        action=FilteredRelation("agent_actions", condition=Q(agent_actions__entry__in=[0, *acted])),
        question=FilteredRelation("questions", condition=Q(questions__entry__in=[0, *asked])),
    )
    found: dict[int, Card] = {}
    for pair in pairs.select_related("action", "question__decline"):
        if action := getattr(pair, "action", None):
            action.athlete = athlete
            found[action.entry_id] = ActionCard(action, overview.supervisors)
        if question := getattr(pair, "question", None):
            found[question.entry_id] = QuestionCard(question, today, overview.frame.has_consent)
    return found


def _calls_among(entries: Sequence[Reading]) -> list[Reading]:
    return [each for each in entries if each.kind in CALL_KINDS and is_call(each)]


def _verdicts_left_behind(mornings: list[Reading], calls: list[Reading]) -> dict[int, str]:
    """Each day's `calls` are newest first."""
    last_word = {call.about + DAY: call.outcome["verdict"] for call in reversed(calls)}
    return {
        call.id: last_word[call.about]
        for call in mornings
        if last_word.get(call.about) not in (None, call.outcome["verdict"])
    }
