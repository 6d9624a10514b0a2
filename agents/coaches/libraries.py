"""Giving a coach's workouts to their athletes, who then have copies of their own."""

import datetime as dt
from collections.abc import Sequence

from agentlog.content import statement
from agentlog.kinds import Kind
from agents.phrases import counted, listed
from athletes import coaches
from athletes.models import CoachLink
from athletes.transactions import AthleteTransaction
from training import own_workouts
from training.models import OwnWorkout
from training.scoring import Scorer

MOST_NAMED = 10


def give(link: CoachLink, workouts: Sequence[OwnWorkout], now: dt.datetime) -> int:
    """Returns how many were new, or brought up to date. A copy that the athlete edited stays."""
    scorer, today = Scorer(link.athlete), link.athlete.day_at(now)
    # Before the lock is taken, since there may be hundreds.
    copies = [OwnWorkout(athlete=link.athlete, copy_of=each, text=each.text) for each in workouts]
    for copy, source in zip(copies, workouts, strict=True):
        own_workouts.fill(copy, own_workouts.scaled(source.prescription, scorer, today))
    with coaches.atomic_for_coach(link, now) as tx:
        names = [f"“{copy.name}”" for copy in copies if _store(tx, copy)]
        if names:
            summary = f"Your coach put {counted(len(names), 'workout')} in your library."
            which = [f"{listed(names)}."] if len(names) <= MOST_NAMED else []
            tx.notify(tx.log(Kind.COACHING, statement(summary, *which)))
        return len(names)


def _store(tx: AthleteTransaction, copy: OwnWorkout) -> bool:
    if earlier := tx.athlete.own_workouts.filter(copy_of=copy.copy_of).first():
        if (earlier.digest, earlier.text) == (copy.digest, copy.text):
            return False
        copy.pk = earlier.pk
    if own_workouts.same_as(copy):
        return False
    if not earlier:
        own_workouts.check_room(tx.athlete)
    copy.save()
    return True
