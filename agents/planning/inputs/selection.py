"""Gathering what workout selection reads."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property

from agents.changes.answers import answers_by_workout
from agents.planning.inputs.races import recovery_between
from agents.planning.rules.selection import SelectionInputs
from agents.readiness.rules.receipts import Receipt
from athletes.models import Athlete
from training import plan
from training.metrics.workouts import Prescription
from training.models import Activity, Workout
from training.preferences import Preferences

LOOK_BACK = dt.timedelta(28)
# An hour's load at an intensity of 0.85, and the least load that such an effort must bring.
HARD_LOAD_AN_HOUR, HARD_LOAD = 72, 40
# Less than this is a commute or a stroll.
SESSION_LOAD = 25


@dataclass(frozen=True)
class Background:
    """What the choices for a day have in common, read once."""

    athlete: Athlete
    receipt: Receipt

    @cached_property
    def span(self) -> plan.Span:
        day = self.receipt.snapshot.day
        return plan.span(self.athlete, day - LOOK_BACK, day + dt.timedelta(1))

    @cached_property
    def preferences(self) -> Preferences:
        return plan.preferences_of(self.athlete)

    @cached_property
    def after_race(self) -> int | None:
        day = self.receipt.snapshot.day
        return recovery_between(self.athlete, day, day).get(day)


def selection_inputs(
    background: Background, minutes: int, planned: Prescription | None
) -> SelectionInputs:
    receipt, span, done = background.receipt, background.span, background.span.done
    day, context = receipt.snapshot.day, receipt.snapshot.plan
    past = [workout for workout in span.workouts if workout.date <= day]
    coming = span.planned_on(day + dt.timedelta(1))
    coming += [w for w in past if w.date == day and w.advice_only and w.pk not in done]

    hard_days = [w.date for w in past if w.pk in done and w.current.is_hard]
    # A block puts hard days together on purpose, so the plan's own do not count against it.
    if planned and planned.is_hard:
        hard_days = []
    paired = {activity.pk for activity in done.values()}
    lately = [a for a in span.activities if day - dt.timedelta(2) <= a.date <= day]
    hard_days += [a.date for a in lately if a.pk not in paired and _is_hard(a)]
    accepted, vetoed = answers_by_workout(background.athlete, day)
    return SelectionInputs(
        day=day,
        minutes=minutes,
        caps=receipt.decision.caps,
        policy=receipt.policy,
        preferences=background.preferences,
        phase=context.phase if context else None,
        planned=planned,
        days_since_hard=(day - max(hard_days)).days if hard_days else None,
        key_session_next=any(workout.current.is_key for workout in coming),
        race_next=any(workout.kind == "race" for workout in coming),
        trained_today=span.load_on(day) >= SESSION_LOAD,
        after_race=background.after_race,
        levels=_levels([w for w in past if w.date < day], set(done), planned),
        accepted=accepted,
        vetoed=vetoed,
    )


def _is_hard(activity: Activity) -> bool:
    load, seconds = activity.load or 0, activity.moving_s
    return bool(seconds and load >= HARD_LOAD and load * 3600 / seconds >= HARD_LOAD_AN_HOUR)


def _levels(
    past: list[Workout], done: set[int], planned: Prescription | None
) -> dict[tuple[str, str], int]:
    """One up from the last of each series that was done, or the same again if it was skipped."""
    known = [(w, made_from.level) for w in past if (made_from := w.current.library_workout)]
    latest = {(w.sport, w.kind): (w, level) for w, level in known if w.skipped or w.pk in done}
    levels = {series: level + (not w.skipped) for series, (w, level) in latest.items()}
    if planned and planned.library_workout:
        # The plan knows its own pace, and only a skipped step can slow it.
        series, level = (planned.sport, planned.kind), planned.library_workout.level
        skipped = series in latest and latest[series][0].skipped
        levels[series] = min(level, levels[series]) if skipped else level
    return levels
