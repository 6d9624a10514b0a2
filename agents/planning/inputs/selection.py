"""Gathering what workout selection reads."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property

from agents.changes.answers import answers_by_workout
from agents.planning.inputs import wishes
from agents.planning.inputs.races import recovery_between
from agents.planning.rules.selection import SelectionInputs
from agents.readiness.inputs.recoveries import Recoveries
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.recovery import HARD_SESSION_LOAD
from athletes.models import Athlete
from training import plan
from training.metrics.workouts import Prescription
from training.models import Workout
from training.preferences import Preferences
from training.scoring import Scorer
from training.sports import SWIMMING

LOOK_BACK = dt.timedelta(28)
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
        return wishes.preferences_of(self.athlete)

    @cached_property
    def has_pool(self) -> bool:
        days = plan.settings_of(self.athlete).pool_days
        return not days or self.receipt.snapshot.day.weekday() in days

    @cached_property
    def swim_pace(self) -> float | None:
        return Scorer(self.athlete).thresholds(self.receipt.snapshot.day, SWIMMING).swim_pace

    @cached_property
    def after_race(self) -> int | None:
        day = self.receipt.snapshot.day
        return recovery_between(self.athlete, day, day).get(day)

    @cached_property
    def is_recovering(self) -> bool:
        day = self.receipt.snapshot.day
        return Recoveries(self.athlete, day, day).is_recovering(day)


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
        trained_today=span.load_on(day) - as_planned >= SESSION_LOAD,
        after_race=background.after_race,
        is_recovering=background.is_recovering,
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
