"""Keeping debriefs in step with what happened, and taking back what followed from a stale one."""

import datetime as dt

from agentlog.content import Origin
from agents import memory
from agents.debrief import due, habits
from agents.models import Memory
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, atomic_for
from training import plan
from training.dates import WEEK
from training.pairing.reconcile import NEAR_IF_SAID


def follow_activities(athlete: Athlete, changed_on: dt.date | None, origin: Origin) -> None:
    """`changed_on` is the day of an activity that the athlete has changed, however long ago."""
    with atomic_for(athlete, origin) as tx:
        spans = [(tx.today - WEEK, tx.today)]
        if changed_on and changed_on - NEAR_IF_SAID < tx.today - WEEK:
            spans.append((changed_on - NEAR_IF_SAID, changed_on + NEAR_IF_SAID))
        for days in spans:
            span = plan.span(athlete, *days)
            debriefs = athlete.debriefs.filter(activity__date__range=days)
            stale = {
                each.activity_id
                for each in debriefs.select_related("activity")
                if not due.holds(each, span)
            }
            if stale:
                debriefs.filter(activity__in=stale).delete()
            due.queue_debriefs(tx, span, stale)
        _unlearn(tx)


def _unlearn(tx: AthleteTransaction) -> None:
    """What still holds is learnt again from the new debrief."""
    for learnt in memory.remembered(tx.athlete).filter(source=Memory.Source.DEBRIEF):
        if pk := learnt.figures.get("activity"):
            if not tx.athlete.debriefs.filter(activity=pk).exists():
                memory.unlearn(tx, learnt.topic)
        elif learnt.category == Memory.Category.HABIT:
            habits.follow(tx, learnt.topic.removeprefix("habit:"))
