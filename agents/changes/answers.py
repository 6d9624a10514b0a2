"""How the athlete has lately answered Soigneur's changes, as far as it may learn from that."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass

from django.db.models import Q

from agentlog.reading import OWNER, read
from agents.models import Change
from athletes.models import Athlete
from training import plan

LOOK_BACK = dt.timedelta(56)
# The triggers of changes that a veto holds off. Not a calendar conflict, which would still be
# there, nor the offer of an original workout back.
HELD_OFF = (
    *("dip", "low_readiness", "priority_week", "fatigue", "efficiency", "recovery", "sore_legs"),
    *("selection", "level", "missed", "harder", "unplanned"),
)
ADOPTED = Q(entry__key__startswith="adopted:")
# Every change that `answers_by_workout` counts is among these.
ABOUT_A_WORKOUT = Q(entry__key__startswith="selection:") | Q(veto_reason=Change.Reason.DISLIKED)


@dataclass(frozen=True)
class Answer:
    change: Change
    # The kind of change. It is in the entry alone, because in clear it could give an illness away.
    trigger: str

    @property
    def is_veto(self) -> bool:
        return self.change.vetoed_at is not None


def answers_since(athlete: Athlete, day: dt.date) -> list[Answer]:
    """Oldest first. What was offered for safety's sake is left out, however it was answered."""
    answered = Q(vetoed_at__isnull=False) | Q(state__in=Change.TOOK_EFFECT)
    changes = athlete.changes.filter(answered, day__gte=day, undoes=None).order_by("pk")
    answers = []
    for change in changes.select_related("entry__stored").prefetch_related("items__workout"):
        content = read(change.entry, OWNER).content
        if "trigger" in content.outcome and not content.receipt.get("for_safety"):
            answers.append(Answer(change, content.outcome["trigger"]))
    return answers


def held_off_until(athlete: Athlete, trigger: str, now: dt.datetime) -> dt.datetime | None:
    """When the hold on this kind of change ends, if there is one. Taking such a change ends it."""
    hold = dt.timedelta(hours=athlete.veto_hours)
    if trigger not in HELD_OFF or not hold:
        return None
    # A change can be answered only until its day is over, so no older one can hold anything.
    answers = answers_since(athlete, athlete.day_at(now - hold))
    same = [answer.change for answer in answers if answer.trigger == trigger]
    latest = max(same, key=lambda change: change.vetoed_at or change.entry.at, default=None)
    if latest and latest.vetoed_at and now < latest.vetoed_at + hold:
        return latest.vetoed_at + hold
    return None


def adopted_workouts(athlete: Athlete, day: dt.date) -> Counter[str]:
    """How often each library workout has been taken from Train Now."""
    adopted = plan.workouts(athlete).filter(ADOPTED, date__range=(day - LOOK_BACK, day))
    return Counter(filter(None, adopted.values_list("template", flat=True)))


def answers_by_workout(athlete: Athlete, day: dt.date) -> tuple[Counter[str], Counter[str]]:
    """How often each library workout has been accepted, and how often vetoed."""
    accepted, vetoed = Counter[str](), Counter[str]()
    for answer in answers_since(athlete, day - LOOK_BACK):
        # Any other answer is about whether to ease off, and not about the workout on offer.
        if answer.trigger == "selection" or answer.change.veto_reason == Change.Reason.DISLIKED:
            offered = [item.new.template for item in answer.change.items.all()]
            (vetoed if answer.is_veto else accepted).update(filter(None, offered))
    return accepted, vetoed
