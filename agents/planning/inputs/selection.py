"""Gathering what workout selection reads."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from agents.changes.answers import adopted_workouts, answers_by_workout
from agents.planning.inputs import wishes
from agents.planning.inputs.races import recovery_between
from agents.planning.rules.selection import SelectionInputs
from agents.readiness.inputs.lately import Lately
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.recovery import HARD_SESSION_LOAD
from athletes.thresholds import History
from training import plan
from training.dates import DAY
from training.metrics.workouts import Prescription
from training.models import Workout
from training.preferences import Preferences
from training.sports import SWIMMING

LOOK_BACK = dt.timedelta(28)
# Less than this is a commute or a stroll.
SESSION_LOAD = 25


@dataclass(frozen=True)
class Background:
    """What the choices for a day have in common, read once."""

    lately: Lately
    receipt: Receipt

    @cached_property
    def span(self) -> plan.Span:
        return self.lately.span(self.lately.today - LOOK_BACK, self.lately.today + DAY)

    @cached_property
    def preferences(self) -> Preferences:
        return replace(self.lately.preferences, weekdays=wishes.limits_of(self.lately))

    @cached_property
    def has_pool(self) -> bool:
        days = self.lately.settings.pool_days
        return not days or self.lately.today.weekday() in days

    @cached_property
    def swim_pace(self) -> float | None:
        if not self.lately.has.swim_pace:
            return None
        return History(self.lately.athlete).on(self.lately.today, SWIMMING).get("swim_pace")

    @cached_property
    def after_race(self) -> int | None:
        day = self.lately.today
        return recovery_between(self.lately, day, day).get(day)

    @cached_property
    def answers(self) -> tuple[Counter[str], Counter[str]]:
        """How often each library workout has been accepted, and how often vetoed."""
        athlete, day, has = self.lately.athlete, self.lately.today, self.lately.has
        accepted, vetoed = Counter[str](), Counter[str]()
        if has.answers_about_workouts:
            accepted, vetoed = answers_by_workout(athlete, day)
        if has.adopted_workouts:
            accepted += adopted_workouts(athlete, day)
        return accepted, vetoed


def selection_inputs(
    background: Background, minutes: int, planned: Prescription | None
) -> SelectionInputs:
    receipt, span, done = background.receipt, background.span, background.span.done
    day, context = receipt.snapshot.day, receipt.snapshot.plan
    past = [workout for workout in span.workouts if workout.date <= day]
    coming = span.planned_on(day + dt.timedelta(1))
    others = [w for w in span.planned_on(day) if w.original != planned]
    # The plan may put a hard swim and a hard ride on one day, but no choice adds to them.
    is_one_of_them = planned and planned.is_hard
    coming += [
        w for w in others if w.pk not in span.finished and (w.advice_only or not is_one_of_them)
    ]
    # Nor does a day's first session, done as planned, count against its second.
    as_planned = sum(
        done[w.pk].load or 0 for w in others if planned and w.pk in done and done[w.pk].date == day
    )

    is_taxing = planned and (planned.is_hard or (planned.kind == "long" and planned.has_efforts))
    hard_days = []
    for session in span.sessions:
        workout = span.workout_of(session)
        # The plan puts some hard days together on purpose, so its own do not count against it.
        if workout and workout.current.is_hard:
            is_hard = not (is_taxing and workout.date == session.date)
        else:
            is_hard = session.is_hard and (session.load or 0) >= HARD_SESSION_LOAD
        hard_days += [session.date] if is_hard and session.date <= day else []
    accepted, vetoed = background.answers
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
        trained_today=span.load_on(day) - as_planned >= SESSION_LOAD,
        after_race=background.after_race,
        is_recovering=background.lately.recoveries.is_recovering(day),
        levels=_levels([w for w in past if w.date < day], set(done), planned),
        has_pool=background.has_pool,
        swim_pace=background.swim_pace,
        accepted=accepted,
        vetoed=vetoed,
    )


def _levels(
    past: list[Workout], done: set[int], planned: Prescription | None
) -> dict[tuple[str, str], int]:
    """One up from the last of each series that was done, or the same again if it was skipped."""
    latest = {
        (w.sport, made_from.series or w.kind): (w, made_from.level)
        for w in past
        if (w.skipped or w.pk in done) and not w.current.is_commitment
        if (made_from := w.current.library_workout)
    }
    levels = {series: level + (not w.skipped) for series, (w, level) in latest.items()}
    if planned and planned.library_workout:
        # The plan knows its own pace, and only a skipped step can slow it.
        series, level = (
            (planned.sport, planned.series or planned.kind),
            planned.library_workout.level,
        )
        skipped = series in latest and latest[series][0].skipped
        levels[series] = min(level, levels[series]) if skipped else level
    return levels
