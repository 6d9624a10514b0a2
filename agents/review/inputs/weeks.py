"""A week's plan and training. What became of each workout is `training.plan`'s word alone."""

import datetime as dt
from collections.abc import Container

from agents.planning import season_entries
from agents.readiness.inputs.comebacks import Comebacks
from agents.review.rules.week import Done, Fitness, Planned, State, Totals, Week
from athletes.models import Athlete
from training import history, plan
from training.dates import DAY, week_from
from training.models import Workout
from training.pairing.sessions import RecordedSession
from training.phases import PHASE_NAMES


def week_of(athlete: Athlete, monday: dt.date, today: dt.date, comebacks: Comebacks) -> Week:
    days = week_from(monday)
    span, off = plan.span(athlete, monday, days[-1]), tuple(filter(comebacks.is_time_off, days))
    workouts = [each for each in span.workouts if each.minutes or each.pk in span.done]
    planned = tuple(_planned(span, each, today, off) for each in workouts)
    season = plan.season_of(athlete)
    outline = season.weeks.get(monday.isoformat(), {}) if season else {}
    has_gaps = any(each.state == "missing" for each in planned)
    goals = athlete.goals.filter(date__range=(monday, days[-1])).order_by("date", "priority")
    return Week(
        monday,
        today,
        planned,
        tuple(_done(span, each) for each in span.sessions),
        Totals(
            sum(each.minutes for each in span.workouts),
            sum(each.current.load for each in span.workouts),
        ),
        Totals(
            round(sum(each.moving_s or 0 for each in span.activities) / 60),
            sum(each.load or 0 for each in span.activities),
        ),
        load_eased=sum(each.original.load - each.current.load for each in span.workouts),
        workouts_rested=sum(bool(w.original.minutes) and w not in workouts for w in span.workouts),
        days_off=off,
        is_unsynced=has_gaps and _is_unsynced(comebacks, monday, min(today, days[-1])),
        type=outline.get("type", ""),
        purpose=_purpose(outline["type"], outline["phase"]) if outline else "",
        goals=tuple(goals.values_list("date", "name")),
    )


def fitness_in(athlete: Athlete, week: Week) -> Fitness | None:
    """From the curve that the Fitness page draws."""
    days = {day.date: day for day in history.curve(athlete, week.today)}
    before, after = days.get(week.monday - DAY), days.get(week.last_day)
    if before is None or after is None:
        return None
    return Fitness(before.fitness, after.fitness, after.form, athlete.form_threshold)


def _planned(span: plan.Span, workout: Workout, today: dt.date, off: Container[dt.date]) -> Planned:
    def it_is(state: State, session: RecordedSession | None = None) -> Planned:
        return Planned(workout.pk, workout.date, workout.as_done, state, session)

    if session := span.done.get(workout.pk):
        return it_is("done", session)
    if session := span.reconciled.replaced.get(workout.pk):
        return it_is("replaced", session)
    if workout.date in off:
        return it_is("time_off")
    if workout.skipped:
        return it_is("skipped")
    if session := span.reconciled.unsure.get(workout.pk):
        return it_is("unsure", session)
    return it_is("missing" if workout.date < today else "open")


def _done(span: plan.Span, session: RecordedSession) -> Done:
    if workout := span.workout_of(session):
        return Done(session, workout.date, session.is_race or workout.kind == "race")
    return Done(session, is_race=session.is_race)


def _is_unsynced(comebacks: Comebacks, monday: dt.date, last: dt.date) -> bool:
    """The silence that the athlete explained may have begun in an earlier week."""
    since = comebacks.silent_since(last) or monday
    return comebacks.is_unsynced(min(since, monday), last + DAY)


def _purpose(week_type: str, phase: str) -> str:
    """Worded to follow a sentence about the week, whichever week it is read in."""
    purpose = season_entries.purpose_of(week_type, phase)
    return purpose.removeprefix(f"{PHASE_NAMES[phase]}. ").replace("This week is", "It is")
