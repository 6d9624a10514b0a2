"""What the athlete is training for, when they can train and what they like.

While Soigneur writes the plan, each of these rebuilds it in the same transaction, so a change
that makes a plan impossible is refused whole.
"""

import datetime as dt
import secrets
from collections.abc import Mapping
from typing import Any

from agentlog.content import Fact, Origin, statement
from agentlog.kinds import Kind
from agents.phrases import day_name
from agents.planning import seasons
from athletes.jobs import JobKind
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, Refused, atomic_for
from training import plan
from training.dates import monday_of
from training.metrics.workouts import MAX_MINUTES
from training.models import Goal, Restriction, TimeOff

LONGEST_SPELL_DAYS = 366
SETTING_NAMES = {"weekly_minutes": "free minutes each day", "weekly_times": "start times"}
# They choose a workout's routine, and the planner never reads them.
ROUTINE_SETTINGS = {"routine_place", "access_needs"}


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
        if changed - ROUTINE_SETTINGS:
            _replan(tx, "model" if "model" in changed else "settings")


def plan_for(athlete: Athlete, day: dt.date, settings: Mapping[str, Any], origin: Origin) -> None:
    """Make this day the main goal, take these settings, and build the plan once."""
    with atomic_for(athlete, origin) as tx:
        had_plan = plan.season_of(athlete) is not None
        main = athlete.goals.filter(priority=Goal.Priority.A, date__gt=tx.today).order_by("date")
        goal = (
            main.filter(date=day).first() or main.last() or Goal(athlete=athlete, name="Main goal")
        )
        if day <= tx.today:
            raise Refused(f"The goal, {day}, is not in the future. Plans start tomorrow.")
        moved = _write_goal(tx, goal, {"date": day})
        changed = _write_settings(tx, settings)
        source: seasons.Source = "model" if "model" in changed else "settings"
        seasons.regenerate(tx, source if had_plan and (moved or changed) else "manual")


def add_time_off(
    athlete: Athlete, first: dt.date, last: dt.date, minutes: int, name: str, origin: Origin
) -> None:
    _add_spell(TimeOff(athlete=athlete, first=first, last=last, minutes=minutes, name=name), origin)


def add_restriction(
    athlete: Athlete, sport: str, first: dt.date, last: dt.date, origin: Origin
) -> None:
    _add_spell(Restriction(athlete=athlete, sport=sport, first=first, last=last), origin)


def remove(athlete: Athlete, row: Goal | TimeOff | Restriction, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        if type(row)._default_manager.filter(athlete=athlete, pk=row.pk).delete()[0]:
            _log(tx, f"Removed {describe(row)}.")
            _replan(tx)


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


def describe(row: Goal | TimeOff | Restriction) -> str:
    if isinstance(row, Goal):
        return f"the {row.priority} goal “{row.name}” on {day_name(row.date)} {row.date.year}"
    days = f"from {day_name(row.first)} to {day_name(row.last)}"
    days = f"on {day_name(row.first)}" if row.first == row.last else days
    if isinstance(row, Restriction):
        return f"a restriction: no {row.sport} {days}"
    return f"{f'a limit of {row.minutes} minutes a day' if row.minutes else 'time off'} {days}"


def _write_goal(tx: AthleteTransaction, goal: Goal, values: Mapping[str, Any]) -> bool:
    if goal.pk and all(getattr(goal, name) == value for name, value in values.items()):
        return False
    for name, value in values.items():
        setattr(goal, name, value)
    if goal.date < tx.today:
        raise Refused("A goal cannot be in the past.")
    goal.save()
    _log(tx, f"Set {describe(goal)}.")
    return True


def _write_settings(tx: AthleteTransaction, values: Mapping[str, Any]) -> list[str]:
    settings = plan.settings_of(tx.athlete)
    changed = {name: new for name, new in values.items() if getattr(settings, name) != new}
    if "weekly_minutes" in changed:
        minutes = changed["weekly_minutes"]
        if len(minutes) != 7 or not all(0 <= each <= MAX_MINUTES for each in minutes):
            raise Refused("Give the free time on each of the seven days, from 0 to 24 hours.")
    if changed:
        for name, value in changed.items():
            setattr(settings, name, value)
        settings.save()
        labels = {name: SETTING_NAMES.get(name, name.replace("_", " ")) for name in changed}
        seen = tuple(
            Fact(labels[n].capitalize(), _shown(v), biometric=n == "access_needs")
            for n, v in changed.items()
        )
        _log(tx, f"Plan settings changed: {', '.join(labels.values())}.", seen)
    return list(changed)


def _shown(value: Any) -> str:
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
        _log(tx, f"Added {describe(row)}.")
        _replan(tx)


def _replan(tx: AthleteTransaction, source: seasons.Source = "settings") -> None:
    if plan.season_of(tx.athlete):
        seasons.regenerate(tx, source)


def _log(tx: AthleteTransaction, summary: str, seen: tuple[Fact, ...] = ()) -> None:
    tx.queue(JobKind.INPUTS_CHANGED, tx.log(Kind.PLAN_EDIT, statement(summary, seen=seen)))
