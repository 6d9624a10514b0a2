"""What the athlete is training for, when they can train and what they like.

While Soigneur writes the plan, each of these rebuilds it in the same transaction, so a change
that makes a plan impossible is refused whole.
"""

import calendar
import datetime as dt
import operator
import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from django.forms.models import model_to_dict

from agentlog.content import Fact, Origin, statement
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agents.phrases import day_name
from agents.planning import goal_events, seasons, time_off
from athletes.jobs import JobKind
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, Refused, atomic_for
from training import plan
from training.dates import monday_of
from training.metrics.workouts import MAX_MINUTES, length
from training.models import Commitment, Goal, PlanSettings, Restriction, TimeOff
from training.sports import COMMON_ENDURANCE, PLANNED, get_sport

LONGEST_SPELL_DAYS = 366
MOST_COMMITMENTS = 28
COMMITMENT_SPORTS = PLANNED | COMMON_ENDURANCE
MAIN_GOAL = "Main goal"
SETTING_NAMES = {
    "weekly_minutes": "free minutes each day",
    "weekly_times": "start times",
    "evening_times": "evening start times",
    "uses_own_workouts": "choosing from your library",
    "weight_kg": "weight in kg",
    "recent_training_on": "date of that training",
}
# They choose a workout's routine, and the planner never reads them.
ROUTINE_SETTINGS = {"routine_place", "access_needs"}
# The planner reads them, but a season does not note what they were.
NOT_IN_DIGEST = {"weight_kg", "recent_training_on"}
HEALTH_SETTINGS = {"access_needs", "weight_kg"}

Removable = Goal | Commitment | TimeOff | Restriction


def save_goal(
    athlete: Athlete, values: Mapping[str, Any], origin: Origin, goal_id: int | None = None
) -> Goal:
    """`values` are fields of `Goal`."""
    with atomic_for(athlete, origin) as tx:
        goal = athlete.goals.filter(pk=goal_id).first() if goal_id else Goal(athlete=athlete)
        if goal is None:
            raise Refused("That goal has just been removed.")
        if _write_goal(tx, goal, values):
            _replan(tx)
        return goal


def change_plan_settings(athlete: Athlete, values: Mapping[str, Any], origin: Origin) -> None:
    """`values` are fields of `PlanSettings`."""
    with atomic_for(athlete, origin) as tx:
        changed = set(_write_settings(tx, values))
        if changed & {"equipment", *ROUTINE_SETTINGS}:
            tx.enqueue_once(JobKind.PLAN_CHANGED)
        if changed - ROUTINE_SETTINGS and plan.season_of(athlete):
            source: seasons.Source = "model" if "model" in changed else "settings"
            seasons.regenerate(tx, source, even_if_on_track=bool(changed & NOT_IN_DIGEST))


def plan_for(
    athlete: Athlete,
    day: dt.date,
    settings: Mapping[str, Any],
    origin: Origin,
    race: Mapping[str, Any] | None = None,
    commitments: Sequence[Mapping[str, Any]] = (),
) -> None:
    """Make this day the main goal, take these settings, and build the plan once.

    `race` has other fields of the goal. Any commitments take the place of those that are stored.
    """
    with atomic_for(athlete, origin) as tx:
        had_plan = plan.season_of(athlete) is not None
        main = athlete.goals.filter(priority=Goal.Priority.A, date__gt=tx.today).order_by("date")
        goal = main.filter(date=day).first() or main.last() or Goal(athlete=athlete, name=MAIN_GOAL)
        if day <= tx.today:
            raise Refused(f"The goal, {day}, is not in the future. Plans start tomorrow.")
        values = {"date": day, **(race or {})}
        if key := values.get("event"):
            event = goal_events.named(key)
            lifting = [each for each in plan.settings_of(athlete).sports if get_sport(each).in_gym]
            settings = {**settings, "sports": [*event.sports, *lifting]}
            if goal.name in (MAIN_GOAL, goal.event_label):
                values["name"] = event.label
        changed = _write_settings(tx, settings)
        moved = _write_goal(tx, goal, values) | _replace_commitments(tx, commitments)
        source: seasons.Source = "model" if "model" in changed else "settings"
        seasons.regenerate(tx, source if had_plan and (moved or changed) else "manual")


def save_commitment(
    athlete: Athlete, values: Mapping[str, Any], origin: Origin, commitment_id: int | None = None
) -> Commitment:
    """`values` are fields of `Commitment`."""
    with atomic_for(athlete, origin) as tx:
        stored = athlete.commitments.filter(pk=commitment_id or 0)
        row = stored.first() if commitment_id else Commitment(athlete=athlete)
        if row is None:
            raise Refused("That commitment has just been removed.")
        if _write_commitment(tx, row, values):
            _replan(tx)
        return row


def add_time_off(
    athlete: Athlete, first: dt.date, last: dt.date, minutes: int, name: str, origin: Origin
) -> None:
    _add_spell(TimeOff(athlete=athlete, first=first, last=last, minutes=minutes, name=name), origin)


def add_restriction(
    athlete: Athlete, sport: str, first: dt.date, last: dt.date, origin: Origin
) -> None:
    _add_spell(Restriction(athlete=athlete, sport=sport, first=first, last=last), origin)


def remove(athlete: Athlete, row: Removable, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        if type(row)._default_manager.filter(athlete=athlete, pk=row.pk).delete()[0]:
            entry = _log(tx, f"Removed {describe(row)}.")
            _replan(tx)
            if isinstance(row, TimeOff | Restriction):
                time_off.follow(tx, row.first, row.last, entry)


def mark_priority_week(athlete: Athlete, day: dt.date, priority: bool, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        if plan.is_priority_week(athlete, day) == priority:
            return
        monday = monday_of(day)
        if priority:
            athlete.priority_weeks.create(monday=monday)
        else:
            athlete.priority_weeks.filter(monday=monday).delete()
        state = "a priority week" if priority else "no longer a priority week"
        _log(tx, f"The week of {day_name(monday)} is {state}.")


def set_feed(athlete: Athlete, enabled: bool, origin: Origin) -> None:
    """Turning the calendar feed on again gives it a new address, and ends the old one."""
    with atomic_for(athlete, origin) as tx:
        settings = plan.settings_of(athlete)
        settings.feed_secret = secrets.token_urlsafe(24) if enabled else None
        settings.save()
        summary = "The calendar feed has a new address." if enabled else "The calendar feed is off."
        tx.log(Kind.SETTINGS, statement(summary))


def describe(row: Removable) -> str:
    if isinstance(row, Commitment):
        when = f"{calendar.day_name[row.weekday]}s" + (f" at {row.time:%H:%M}" if row.time else "")
        what = f"{length(row.minutes)} of {get_sport(row.sport).label.lower()}"
        return f"the commitment “{row.name}”: {what} on {when}"
    if isinstance(row, Goal):
        return f"the {row.priority} goal “{row.name}” on {day_name(row.date)} {row.date.year}"
    days = f"from {day_name(row.first)} to {day_name(row.last)}"
    days = f"on {day_name(row.first)}" if row.first == row.last else days
    if isinstance(row, Restriction):
        return f"a restriction: no {row.sport} {days}"
    return f"{f'a limit of {row.minutes} minutes a day' if row.minutes else 'time off'} {days}"


def _write_goal(tx: AthleteTransaction, goal: Goal, values: Mapping[str, Any]) -> bool:
    before = model_to_dict(goal)
    for name, value in values.items():
        setattr(goal, name, value)
    if goal.event:
        goal_events.fit(goal, values.get("distance_km"))
    if goal.pk and model_to_dict(goal) == before:
        return False
    if goal.date < tx.today:
        raise Refused("A goal cannot be in the past.")
    goal.save()
    _log(tx, f"Set {describe(goal)}.", goal_events.facts(goal))
    if goal.event and goal.event != before["event"]:
        _write_settings(tx, {"sports": goal_events.sports_with(goal, tx.today)})
    return True


def _write_commitment(tx: AthleteTransaction, row: Commitment, values: Mapping[str, Any]) -> bool:
    if row.pk and all(getattr(row, name) == value for name, value in values.items()):
        return False
    for name, value in values.items():
        setattr(row, name, value)
    others = tx.athlete.commitments.exclude(pk=row.pk)
    that_day = others.filter(weekday=row.weekday)
    if row.sport not in COMMITMENT_SPORTS:
        raise Refused(f"A commitment’s sport is one of {', '.join(COMMITMENT_SPORTS)}.")
    if that_day.filter(name=row.name, time=row.time).exists():
        raise Refused("You have that commitment already. Give a second one its own start time.")
    if row.minutes + sum(each.minutes for each in that_day) > MAX_MINUTES:
        raise Refused("A day’s commitments cannot come to more than 24 hours.")
    if others.count() >= MOST_COMMITMENTS:
        raise Refused(f"A week can have {MOST_COMMITMENTS} commitments at most.")
    row.save()
    _log(tx, f"Set {describe(row)}.")
    return True


def _replace_commitments(tx: AthleteTransaction, wanted: Sequence[Mapping[str, Any]]) -> bool:
    """One that keeps its day and name keeps whatever else the athlete has said of it."""
    if not wanted:
        return False
    named = {(each["weekday"], each["name"]): each for each in wanted}
    kept: dict[tuple[int, str], Commitment] = {}
    changed = []
    for row in tx.athlete.commitments.order_by("pk"):
        if (key := (row.weekday, row.name)) not in named or kept.setdefault(key, row) != row:
            row.delete()
            _log(tx, f"Removed {describe(row)}.")
            changed.append(True)
    for key, values in named.items():
        changed.append(_write_commitment(tx, kept.get(key, Commitment(athlete=tx.athlete)), values))
    return any(changed)


def _write_settings(tx: AthleteTransaction, values: Mapping[str, Any]) -> list[str]:
    settings = plan.settings_of(tx.athlete)
    # An evening is part of its day, so it shrinks with it.
    days = values.get("weekly_minutes", settings.weekly_minutes)
    evenings = [*map(min, values.get("evening_minutes", settings.evening_minutes), days)]
    values = {**values, "evening_minutes": evenings if any(evenings) else []}
    changed = {name: new for name, new in values.items() if getattr(settings, name) != new}
    if "weekly_minutes" in changed:
        minutes = changed["weekly_minutes"]
        if len(minutes) != 7 or not all(0 <= each <= MAX_MINUTES for each in minutes):
            raise Refused("Give the free time on each of the seven days, from 0 to 24 hours.")
    if changed:
        for name, value in changed.items():
            setattr(settings, name, value)
        if changed.keys() & {"weekly_times", "evening_times"}:
            _check_evenings(settings)
        settings.save()
        labels = {name: SETTING_NAMES.get(name, name.replace("_", " ")) for name in changed}
        seen = tuple(
            Fact(labels[n].capitalize(), _shown(v), biometric=n in HEALTH_SETTINGS)
            for n, v in changed.items()
        )
        _log(tx, f"Plan settings changed: {', '.join(labels.values())}.", seen)
    return list(changed)


def _check_evenings(settings: PlanSettings) -> None:
    days = zip(
        calendar.day_name,
        map(operator.sub, settings.weekly_minutes, settings.evening_minutes),
        settings.evening_minutes,
        settings.weekly_times,
        settings.evening_times,
        strict=False,
    )
    for weekday, morning, evening, first, second in days:
        if morning and evening and first and second:
            begins, resumes = (60 * int(each[:2]) + int(each[3:]) for each in (first, second))
            if resumes < begins + morning:
                raise Refused(f"On {weekday}, the evening starts before the morning’s hours end.")


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        parts = (f"{name.replace('_', ' ')} ({_shown(each)})" for name, each in value.items())
        return ", ".join(parts) or "none"
    if isinstance(value, list):
        return ", ".join("–" if each is None else str(each) for each in value) or "none"
    return "none" if value is None else str(value)


def _add_spell(row: TimeOff | Restriction, origin: Origin) -> None:
    with atomic_for(row.athlete, origin) as tx:
        if row.last < row.first:
            raise Refused("The last day cannot come before the first.")
        if (row.last - row.first).days >= LONGEST_SPELL_DAYS:
            raise Refused("This can cover a year at most.")
        row.save()
        entry = _log(tx, f"Added {describe(row)}.")
        _replan(tx)
        time_off.follow(tx, row.first, row.last, entry)


def _replan(tx: AthleteTransaction) -> None:
    if plan.season_of(tx.athlete):
        seasons.regenerate(tx, "settings")


def _log(tx: AthleteTransaction, summary: str, seen: tuple[Fact, ...] = ()) -> AgentLogEntry:
    entry = tx.log(Kind.PLAN_EDIT, statement(summary, seen=seen))
    tx.queue(JobKind.INPUTS_CHANGED, entry)
    return entry
