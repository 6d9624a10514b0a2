"""Races and free time. While the coach writes the plan, each rebuilds it, and so asks first."""

import datetime as dt
from typing import Literal, get_args

from django.forms.models import model_to_dict
from pydantic import Field

from agents.operations.base import Day, Id, Kept, Operation
from agents.planning import goals
from agents.planning.rules.season.roles import SHORTEST_SESSION
from athletes.models import Athlete
from athletes.transactions import Door, Refused
from training import plan
from training.metrics.workouts import MAX_MINUTES, length
from training.models import Goal, TimeOff

Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


class Rebuilding(Operation):
    def instruction(self, door: Door) -> str:
        raise NotImplementedError

    def describe(self, door: Door) -> str:
        rebuild = ", and rebuild your plan" if plan.season_of(door.athlete) else ""
        return f"{self.instruction(door)}{rebuild}."

    def asks_first(self, door: Door) -> bool:
        return plan.season_of(door.athlete) is not None


class AddRace(Rebuilding):
    """Add a race or event. Priority A is the season's main goal, B matters, C is training."""

    key = "add_race"
    name: str = Field(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]+$")
    day: Day
    priority: Literal["A", "B", "C"]
    minutes: int | None = Field(None, ge=1, le=MAX_MINUTES, description="How long it should take")

    def instruction(self, door: Door) -> str:
        if self.day < door.today:
            raise Refused("A goal cannot be in the past.")
        if door.athlete.goals.filter(name=self.name, date=self.day).exists():
            raise Refused("That race is among your goals already.")
        return f"Add {goals.describe(Goal(**self._values()))}"

    def apply(self, door: Door) -> Kept:
        goal = goals.save_goal(door.athlete, self._values(), door.origin)
        return {"goal": goal.pk, "saved": _fields_of(goal)}

    def check_undo(self, athlete: Athlete, kept: Kept, today: dt.date) -> None:
        goal = athlete.goals.filter(pk=kept["goal"]).first()
        if goal is None or _fields_of(goal) != kept["saved"]:
            raise Refused("The race has changed since, so this can no longer be undone.")

    def undo(self, door: Door, kept: Kept) -> None:
        goals.remove(door.athlete, door.athlete.goals.get(pk=kept["goal"]), door.origin)

    def _values(self) -> Kept:
        return {"date": self.day, **self.model_dump(exclude={"day"})}


class DeleteRace(Rebuilding):
    """Delete a race or another goal."""

    key = "delete_race"
    goal_id: Id

    def instruction(self, door: Door) -> str:
        return f"Delete {goals.describe(self._goal(door))}"

    def asks_first(self, door: Door) -> bool:
        return True

    def apply(self, door: Door) -> Kept:
        goal = self._goal(door)
        goals.remove(door.athlete, goal, door.origin)
        return _fields_of(goal)

    def check_undo(self, athlete: Athlete, kept: Kept, today: dt.date) -> None:
        if kept["date"] < today.isoformat():
            raise Refused("The race’s day is over, so this can no longer be undone.")
        if athlete.goals.filter(name=kept["name"], date=kept["date"]).exists():
            raise Refused("That race is among your goals again.")

    def undo(self, door: Door, kept: Kept) -> None:
        values = kept | {"date": dt.date.fromisoformat(kept["date"])}
        goals.save_goal(door.athlete, values, door.origin)

    def _goal(self, door: Door) -> Goal:
        if goal := door.athlete.goals.filter(pk=self.goal_id).first():
            return goal
        raise Refused("There is no such goal.")


class SetWeeklyTime(Rebuilding):
    """Set the minutes that the athlete has for training on one day of every week."""

    key = "set_weekly_time"
    weekday: Weekday
    minutes: int = Field(ge=0, le=MAX_MINUTES)

    def instruction(self, door: Door) -> str:
        now, name = self._week(door.athlete)[self._index], self.weekday.capitalize()
        if now == self.minutes:
            raise Refused(f"You have that much time on {name}s already.")
        return f"Change your free time on {name}s from {length(now)} to {length(self.minutes)}"

    def apply(self, door: Door) -> Kept:
        before = self._week(door.athlete)[self._index]
        self._set(door, self.minutes)
        return {"minutes": before}

    def check_undo(self, athlete: Athlete, kept: Kept, today: dt.date) -> None:
        week = self._week(athlete)
        if week[self._index] != self.minutes:
            raise Refused("Your hours have changed since, so this can no longer be undone.")
        week[self._index] = kept["minutes"]
        if max(week) < SHORTEST_SESSION and plan.season_of(athlete):
            raise Refused("That would leave your plan no hours to train in.")

    def undo(self, door: Door, kept: Kept) -> None:
        self._set(door, kept["minutes"])

    @property
    def _index(self) -> int:
        return get_args(Weekday).index(self.weekday)

    def _week(self, athlete: Athlete) -> list[int]:
        if week := plan.settings_of(athlete).weekly_minutes:
            return list(week)
        raise Refused("Give your whole week first, under Goals and availability.")

    def _set(self, door: Door, minutes: int) -> None:
        week = self._week(door.athlete)
        week[self._index] = minutes
        goals.change_plan_settings(door.athlete, {"weekly_minutes": week}, door.origin)


class AddTimeOff(Rebuilding):
    """Mark some days as having no time for training, or other time than usual."""

    key = "add_time_off"
    first: Day
    last: Day
    minutes: int = Field(0, ge=0, le=MAX_MINUTES, description="Free on each of those days")

    def instruction(self, door: Door) -> str:
        if self.last < max(self.first, door.today):
            raise Refused("The last day cannot be in the past, or come before the first.")
        if door.athlete.time_off.filter(**self.model_dump()).exists():
            raise Refused("Those days are marked like that already.")
        return f"Add {goals.describe(TimeOff(**self.model_dump()))}"

    def apply(self, door: Door) -> Kept:
        goals.add_time_off(door.athlete, self.first, self.last, self.minutes, "", door.origin)
        return {"time_off": door.athlete.time_off.latest("pk").pk}

    def check_undo(self, athlete: Athlete, kept: Kept, today: dt.date) -> None:
        if not athlete.time_off.filter(pk=kept["time_off"]).exists():
            raise Refused("That time off has already been removed.")

    def undo(self, door: Door, kept: Kept) -> None:
        goals.remove(door.athlete, door.athlete.time_off.get(pk=kept["time_off"]), door.origin)


def _fields_of(goal: Goal) -> Kept:
    return model_to_dict(goal, exclude=["id", "athlete"]) | {"date": goal.date.isoformat()}
