"""Keeping an athlete's levels in step with their training, and their plan in step with those."""

import datetime as dt
from collections.abc import Sequence

from django.utils import timezone

from agentlog.content import Origin
from agentlog.kinds import Kind
from agents.ability import choosing, estimates, level_entries
from agents.ability.level_inputs import LOOK_BACK, history_of
from agents.ability.rules.levels import Event, Levels, levels_after, threshold_shown
from agents.planning.inputs.levels import logged_levels
from athletes.models import Athlete, Measure
from athletes.thresholds import History
from athletes.transactions import AthleteTransaction, atomic_for
from training.dates import DAY, WEEK
from training.sports import CYCLING, ENDURANCE, RUNNING


def levels_of(athlete: Athlete) -> Levels:
    """As their history has them now, whether or not that has been logged yet."""
    return levels_after(history_of(athlete, athlete.day_at(timezone.now())))


def follow(athlete: Athlete, origin: Origin) -> None:
    if not _has_anything_to_go_on(athlete, athlete.day_at(origin.now)):
        return
    with atomic_for(athlete, origin) as tx:
        history = history_of(athlete, tx.today)
        levels, before = levels_after(history), logged_levels(athlete)
        if level_entries.changes_between(before, levels):
            tx.log(Kind.LEVEL, level_entries.content_of(before, levels, history))
        choosing.choose_again(tx, levels, history)
        _question_thresholds(tx, history)


def _has_anything_to_go_on(athlete: Athlete, today: dt.date) -> bool:
    trained = athlete.activities.filter(
        date__gte=today - LOOK_BACK, sport__in=(*ENDURANCE, "other")
    )
    if not trained.exists():
        return False
    with_steps = athlete.workouts.filter(date__range=(today - LOOK_BACK, today)).exclude(steps="")
    return with_steps.exists() or trained.filter(effort__isnull=False).exists()


def _question_thresholds(tx: AthleteTransaction, history: Sequence[Event]) -> None:
    for sport, measure in ((CYCLING, Measure.FTP), (RUNNING, Measure.PACE)):
        if not (shown := threshold_shown(history, sport)):
            estimates.withdraw(tx, measure)
            continue
        share, results = shown
        held = History(tx.athlete).on(tx.today + DAY, sport).get(measure)
        if held and tx.today - results[-1].date <= WEEK:
            reasons = level_entries.reasons_for_threshold(results)
            value = held * share if measure == Measure.FTP else held / share
            estimates.propose(tx, measure, value, reasons, sport=sport)
