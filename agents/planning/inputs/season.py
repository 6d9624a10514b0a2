"""Gathering what the planner reads."""

import datetime as dt
from collections import defaultdict
from dataclasses import replace
from typing import Any, cast

from agents.planning.inputs import events, free_time, races, wishes
from agents.planning.inputs.commitments import commitments_of
from agents.planning.inputs.levels import logged_levels
from agents.planning.rules.season.inputs import Availability, Done, Model, PlanInputs, Target, Usual
from agents.planning.rules.season.recent import MONTH
from agents.readiness.inputs.policies import policy_of
from agents.readiness.inputs.records import Records
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.race_recovery import LONGEST_RECOVERY
from agents.readiness.rules.signals.workload import is_unsettled
from athletes.models import Athlete
from athletes.thresholds import History
from training import history, plan, projection
from training.dates import DAY, WEEK, monday_of, span, week_from
from training.events import EVENTS
from training.metrics import fitness
from training.metrics.workouts import REST, Prescription
from training.models import Goal, Season
from training.pairing.reconcile import NEAR_IF_SAID
from training.preferences import Preferences
from training.sports import CYCLING, SWIMMING, VAGUE, get_sport

# With nothing to go on, a plan starts from what a few easy hours a week would have left.
UNKNOWN_FITNESS = 15.0
LOOKS_BACK = 12 * WEEK
# Metres of climbing a kilometre.
HILLY = 15


def availability_of(athlete: Athlete) -> Availability | None:
    settings = plan.settings_of(athlete)
    if not settings.weekly_minutes:
        return None
    asked = wishes.weekday_limits(athlete)
    exceptions = {
        # Hours given for a single date outrank a wish about its weekday.
        day: row.minutes if row.first == row.last else asked.minutes(day.weekday(), row.minutes)
        for row in athlete.time_off.order_by("pk")
        for day in span(row.first, row.last)
    }
    weekly = tuple(asked.minutes(*each) for each in enumerate(settings.weekly_minutes))
    return Availability(
        weekly,
        exceptions,
        tuple(map(min, weekly, settings.evening_minutes or [0] * 7)),
        _times(settings.weekly_times),
        _times(settings.evening_times),
        frozenset(settings.pool_days),
    )


def _times(stored: list[str | None]) -> tuple[dt.time | None, ...]:
    return tuple(dt.time.fromisoformat(each) if each else None for each in stored or [None] * 7)


def plan_inputs(
    athlete: Athlete,
    first_day: dt.date,
    today: dt.date,
    availability: Availability,
    season: Season | None,
) -> PlanInputs:
    availability = free_time.within_calendar(athlete, availability)
    preferences, eve = wishes.preferences_of(athlete), _eve_of(athlete, first_day, today)
    since = first_day - dt.timedelta(LONGEST_RECOVERY)
    goals = athlete.goals.filter(date__gte=since).order_by("date")
    recovering = athlete.declines.filter(recovery_from__gte=since).dates("recovery_from", "day")
    lately = plan.span(athlete, today, today + NEAR_IF_SAID)
    return PlanInputs(
        first_day=first_day,
        fitness=eve.fitness,
        fatigue=eve.fatigue,
        availability=availability,
        policy=policy_of(athlete),
        model=cast(Model, plan.settings_of(athlete).model),
        preferences=preferences,
        targets=tuple(_target(goal, preferences.sports[0], today) for goal in goals),
        fixed=_settled_days(athlete, first_day, availability, preferences)
        | _done_early(lately, first_day),
        levels=logged_levels(athlete),
        day_before=tuple(w.current for w in plan.workouts(athlete).filter(date=eve.date)),
        done=_done(athlete, first_day, today),
        usual=_usual(athlete, today),
        commitments=commitments_of(athlete, today),
        swim_pace=History(athlete).on(today, SWIMMING).get("swim_pace"),
        other_races=tuple(races.races_between(Records(athlete, since, since), since, dt.date.max)),
        recovery_days=frozenset(day for first in recovering for day in week_from(first)),
        weeks_loaded=_weeks_loaded(season, first_day) if season and not season.waiting_since else 0,
    )


def _done_early(lately: plan.Span, first_day: dt.date) -> dict[dt.date, tuple[Prescription, ...]]:
    """A rebuild must not write over them, and their load is in the athlete's legs already."""
    days = {w.date for w in lately.workouts if w.date >= first_day and w.pk in lately.done}
    return {
        day: tuple(REST if w.pk in lately.done else w.current for w in lately.planned_on(day))
        for day in days
    }


def _done(athlete: Athlete, first_day: dt.date, today: dt.date) -> tuple[Done, ...] | None:
    """What was really done, and for a plan that begins later, what is planned until then."""
    # A list of bare loads does not say what the athlete does.
    timed = athlete.activities.filter(moving_s__gt=0).exclude(sport__in=VAGUE)
    if not timed.exists():
        return None
    since = monday_of(first_day) - LOOKS_BACK
    raced = {
        (race.date, race.sport)
        for race in races.races_between(Records(athlete, since, today), since, today)
    }
    rows = timed.filter(date__range=(since, today)).order_by("date", "pk")
    done = [
        Done(day, sport, (seconds or 0) // 60)
        for day, sport, seconds in rows.values_list("date", "sport", "moving_s")
        if (day, sport) not in raced
    ]
    planned = plan.workouts(athlete).filter(date__gt=today, date__lt=first_day, minutes__gt=0)
    return (*done, *(Done(w.date, w.sport, w.minutes) for w in planned.exclude(kind="race")))


def _usual(athlete: Athlete, today: dt.date) -> dict[str, Usual]:
    """The athlete's answers last a month, or for as long as there is nothing else to go by."""
    settings = plan.settings_of(athlete)
    is_stale = today - (settings.recent_training_on or today) > MONTH
    if is_stale and athlete.activities.filter(moving_s__gt=0).exclude(sport__in=VAGUE).exists():
        return {}
    return {sport: Usual(**said) for sport, said in settings.recent_training.items()}


def _settled_days(
    athlete: Athlete, first_day: dt.date, availability: Availability, liked: Preferences
) -> dict[dt.date, tuple[Prescription, ...]]:
    """Days with something that a person placed, or with a repair that still fits."""
    ahead = list(plan.workouts(athlete).filter(date__gte=first_day))
    repairs = athlete.changes.filter(
        is_cap=False, state__in=("applied", "approved"), undoes=None, undone_by=None
    )
    repaired = set(repairs.values_list("items__workout", flat=True))
    days = {
        w.date
        for w in ahead
        if not w.by_planner
        or (
            w.pk in repaired
            and w.minutes <= availability.minutes(w.date)
            and liked.allows(w.sport, w.date)
            and not liked.weekdays.bars(w.kind, w.date)
        )
    }
    settled: dict[dt.date, tuple[Prescription, ...]] = defaultdict(tuple)
    for workout in ahead:
        # Soigneur's race belongs to its goal, and goes wherever that does.
        if workout.date in days and not workout.is_a_goal:
            settled[workout.date] += (workout.current,)
    return dict(settled)


def _eve_of(athlete: Athlete, first_day: dt.date, today: dt.date) -> fitness.Day:
    """Where the athlete will stand, if they do what is planned until then."""
    state, _ = history.state_on(athlete, today + DAY)
    if state is None:
        start = history.stated_start(athlete)
        level = start.fitness if start else _fitness_said(athlete, today)
        return fitness.Day(first_day - DAY, 0, level, level)

    if is_unsettled(state, Policy()):
        # Two or three rides say little, so the days before them count as rest.
        level = max(UNKNOWN_FITNESS, sum(state.loads) / Policy().estimate_settles_days)
        level = min(level, state.fitness)
        return fitness.Day(first_day - DAY, 0, level, level)

    so_far = fitness.Day(today, 0, state.fitness, state.fatigue)
    return projection.through_plan(athlete, so_far, first_day - DAY)[-1]


def _fitness_said(athlete: Athlete, today: dt.date) -> float:
    if not (usual := _usual(athlete, today)):
        return UNKNOWN_FITNESS
    return sum(get_sport(s).load_per_minute * each.weekly_minutes / 7 for s, each in usual.items())


def _target(goal: Goal, main_sport: str, today: dt.date) -> Target:
    gain, ftp = None, History(goal.athlete).on(today, CYCLING).get("ftp")
    if goal.kind == Goal.Kind.FTP and goal.target_ftp and ftp:
        gain = goal.target_ftp / ftp - 1
    elif goal.kind == Goal.Kind.TIME and goal.minutes and goal.best_minutes:
        gain = goal.best_minutes / goal.minutes - 1
    sport = CYCLING if goal.kind == Goal.Kind.FTP else goal.sport or main_sport
    minutes = max(1, round(goal.minutes)) if goal.minutes else None
    labels: Any = (goal.priority, goal.kind)
    target = Target(
        goal.date, goal.name, labels[0], labels[1], sport, minutes, goal.target_fitness, gain
    )
    if goal.kind == Goal.Kind.FTP or not (legs := events.legs_of(goal, today)):
        return target
    return replace(
        target,
        sport=EVENTS[goal.event].sports[0],
        minutes=sum(leg.minutes for leg in legs),
        gain=gain or events.gain_needed(goal, today),
        event=EVENTS[goal.event],
        legs=legs,
        is_hilly=(goal.climbing_m or 0) >= HILLY * sum(leg.km for leg in legs),
    )


def _weeks_loaded(season: Season, first_day: dt.date) -> int:
    monday, count = monday_of(first_day), 0
    while True:
        monday -= dt.timedelta(7)
        if season.weeks.get(monday.isoformat(), {}).get("type") not in ("loading", "block"):
            return count
        count += 1
