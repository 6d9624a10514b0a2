"""Gathering what the check of a whole plan reads, and saying what it had to assume."""

import datetime as dt
from collections.abc import Sequence
from statistics import fmean

from django.db.models import Max

from agents.planning.inputs.planned_days import planned_days, runs_before
from agents.planning.rules.checks import Day
from agents.planning.rules.whole_plan import WholePlan
from agents.readiness.inputs.policies import policy_of
from agents.readiness.rules.signals.workload import is_unsettled
from athletes.models import Athlete
from training import history, plan
from training.dates import DAY, WEEK
from training.metrics import fitness
from training.metrics.workouts import length
from training.projection import HORIZON
from training.sports import HIGH_IMPACT


def days_ahead(
    athlete: Athlete, today: dt.date, until: dt.date | None = None, *, sees_activities: bool = True
) -> list[Day]:
    last = plan.workouts(athlete).aggregate(last=Max("date"))["last"] or today
    last = min(max(today, last, until or today), today + HORIZON)
    return planned_days(athlete, today - DAY, last, today, sees_activities=sees_activities)


def whole_plan(athlete: Athlete, days: Sequence[Day]) -> tuple[WholePlan, list[str]]:
    today = days[1].date
    first = next(
        (day.date for day in days[1:] if any(s.workout.minutes for s in day.sessions)), today
    )
    first_week = [day for day in days if first <= day.date < first + WEEK]
    runs, of_runs = _runs(athlete, today, first_week)
    so_far, of_form = _so_far(athlete, today, first_week)
    has_hours = plan.settings_of(athlete).weekly_minutes
    of_hours = "" if has_hours else "Your usual hours are not checked, since none are set."
    found = WholePlan(days, runs, so_far, policy_of(athlete).form_threshold)
    return found, [*filter(None, (of_form, of_runs, of_hours))]


def _so_far(athlete: Athlete, today: dt.date, first_week: list[Day]) -> tuple[fitness.Day, str]:
    first, (state, _) = first_week[0].date, history.state_on(athlete, today + DAY)
    if state and not is_unsettled(state, policy_of(athlete)):
        if first - today <= WEEK:
            return fitness.Day(today, 0, state.fitness, state.fatigue), ""
        level, assumed = (
            state.fitness,
            "You are taken to train as you do now until the plan begins.",
        )
    elif stated := history.stated_start(athlete):
        level, assumed = stated.fitness, ""
    else:
        level = fmean(sum(each.workout.load for each in day.sessions) for day in first_week)
        assumed = (
            "With little training on record, you are taken to be used to the plan’s first week."
        )
    return fitness.after(fitness.Day(first - DAY, 0, level, level), 0), assumed


def _runs(
    athlete: Athlete, today: dt.date, first_week: list[Day]
) -> tuple[dict[dt.date, int], str]:
    first = first_week[0].date
    if done := runs_before(athlete, today):
        return done if first - today <= WEEK else {first - WEEK: max(done.values())}, ""
    sessions = (each for day in first_week for each in day.sessions)
    runs = [s.workout for s in sessions if s.sport in HIGH_IMPACT and s.workout.kind != "race"]
    if not (longest := max((run.minutes for run in runs), default=0)):
        return {}, ""
    assumed = (
        f"You have no run on record this month, so you are taken to be used to {length(longest)}."
    )
    return {first - DAY: longest}, assumed
