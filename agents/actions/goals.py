"""What the athlete is training for, and which weeks matter most."""

import datetime as dt

from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from agents.rules.phrases import day_name
from athletes.doors import Door, Refused, open_door
from athletes.jobs import JobKind
from athletes.models import Athlete
from training import plan
from training.models import Goal


def set_goal(
    athlete: Athlete, name: str, date: dt.date, target_fitness: float | None, origin: Origin
) -> None:
    """Replace the next goal, or set the first."""
    with open_door(athlete, origin) as door:
        if date < door.today:
            raise Refused("A goal cannot be in the past.")
        goal = plan.next_goal(athlete, door.today) or Goal(athlete=athlete)
        goal.name, goal.date, goal.target_fitness = name, date, target_fitness
        goal.save()
        target = "" if target_fitness is None else f", at a fitness of {target_fitness:g}"
        _log(door, f"Goal set: “{name}” on {day_name(date)} {date.year}{target}.")


def remove_goal(athlete: Athlete, origin: Origin) -> None:
    with open_door(athlete, origin) as door:
        if goal := plan.next_goal(athlete, door.today):
            goal.delete()
            _log(door, f"Goal removed: “{goal.name}”.")


def mark_priority_week(athlete: Athlete, day: dt.date, priority: bool, origin: Origin) -> None:
    with open_door(athlete, origin) as door:
        if plan.is_priority_week(athlete, day) == priority:
            return
        monday = plan.monday_of(day)
        if priority:
            athlete.priority_weeks.create(monday=monday)
        else:
            athlete.priority_weeks.filter(monday=monday).delete()
        state = "a priority week" if priority else "no longer a priority week"
        _log(door, f"The week of {day_name(monday)} is {state}.")


def _log(door: Door, summary: str) -> None:
    door.queue(JobKind.INPUTS_CHANGED, door.log(Kind.PLAN_EDIT, statement(summary)))
