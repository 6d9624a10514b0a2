"""Races and free time. While Soigneur writes the plan, each rebuilds it, and so asks first."""

import datetime as dt
from typing import Literal, get_args

from django.forms.models import model_to_dict
from pydantic import Field

from agents.operations.base import Day, Id, Kept, Operation
from agents.planning import goal_events, goals
from agents.planning.rules.season.inputs import SHORTEST_SESSION
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, Refused
from training import plan
from training.events import EVENTS
from training.metrics.races import LONGEST_KM, MOST_CLIMBING_M, SHORTEST_KM
from training.metrics.workouts import MAX_MINUTES, length
from training.models import Goal, TimeOff

Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
IDS = ["id", "athlete"]


class Rebuilding(Operation):
    def instruction(self, tx: AthleteTransaction) -> str:
        raise NotImplementedError

    def describe(self, tx: AthleteTransaction) -> str:
        rebuild = ", and rebuild your plan" if plan.season_of(tx.athlete) else ""
        return f"{self.instruction(tx)}{rebuild}."

    def asks_first(self, tx: AthleteTransaction) -> bool:
        return plan.season_of(tx.athlete) is not None


class AddRace(Rebuilding):
    """Add a race or event. Priority A is the season's main goal, B matters, C is training."""

    key = "add_race"
    name: str = Field(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]+$")
    day: Day
    priority: Literal["A", "B", "C"]
    minutes: int | None = Field(None, ge=1, le=MAX_MINUTES, description="How long it should take")
    event: str = Field("", json_schema_extra={"enum": ["", *EVENTS]}, description="If one fits")
    distance_km: float | None = Field(None, ge=SHORTEST_KM, le=LONGEST_KM)
    climbing_m: int | None = Field(None, ge=0, le=MOST_CLIMBING_M)

    def instruction(self, tx: AthleteTransaction) -> str:
        if self.day < tx.today:
            raise Refused("A goal cannot be in the past.")
        if tx.athlete.goals.filter(name=self.name, date=self.day).exists():
            raise Refused("That race is among your goals already.")
        goal = Goal(**self._values())
        if not self.event:
            return f"Add {goals.describe(goal)}"
        goal_events.fit(goal, self.distance_km)
        return f"Add {goals.describe(goal)} as {EVENTS[self.event].noun}"

    def apply(self, tx: AthleteTransaction) -> Kept:
        before = plan.settings_of(tx.athlete).sports
        goal = goals.save_goal(tx.athlete, self._values(), tx.origin)
        sports = [before, plan.settings_of(tx.athlete).sports]
        return {"goal": goal.pk, "saved": _fields_of(goal), "sports": sports}

    def check_undo(self, athlete: Athlete, kept: Kept, today: dt.date) -> None:
        goal = athlete.goals.filter(pk=kept["goal"]).first()
        # An action from before a field was added left that field at its default.
        if goal is None or _fields_of(goal) != model_to_dict(Goal(), exclude=IDS) | kept["saved"]:
            raise Refused("The race has changed since, so this can no longer be undone.")

    def undo(self, tx: AthleteTransaction, kept: Kept) -> None:
        goals.remove(tx.athlete, tx.athlete.goals.get(pk=kept["goal"]), tx.origin)
        before, after = kept.get("sports", ([], []))
        if before and plan.settings_of(tx.athlete).sports == after:
            goals.change_plan_settings(tx.athlete, {"sports": before}, tx.origin)

    def _values(self) -> Kept:
        return {"date": self.day, **self.model_dump(exclude={"day"})}


class DeleteRace(Rebuilding):
    """Delete a race or another goal."""

    key = "delete_race"
    goal_id: Id

    def instruction(self, tx: AthleteTransaction) -> str:
        return f"Delete {goals.describe(self._goal(tx))}"

    def asks_first(self, tx: AthleteTransaction) -> bool:
        return True

    def apply(self, tx: AthleteTransaction) -> Kept:
        goal = self._goal(tx)
        goals.remove(tx.athlete, goal, tx.origin)
        return _fields_of(goal)

    def check_undo(self, athlete: Athlete, kept: Kept, today: dt.date) -> None:
        if kept["date"] < today.isoformat():
            raise Refused("The race’s day is over, so this can no longer be undone.")
        if athlete.goals.filter(name=kept["name"], date=kept["date"]).exists():
            raise Refused("That race is among your goals again.")

    def undo(self, tx: AthleteTransaction, kept: Kept) -> None:
        values = kept | {"date": dt.date.fromisoformat(kept["date"])}
        goals.save_goal(tx.athlete, values, tx.origin)

    def _goal(self, tx: AthleteTransaction) -> Goal:
        if goal := tx.athlete.goals.filter(pk=self.goal_id).first():
            return goal
        raise Refused("There is no such goal.")


class SetWeeklyTime(Rebuilding):
    """Set the minutes that the athlete has for training on one day of every week."""

    key = "set_weekly_time"
    weekday: Weekday
    minutes: int = Field(ge=0, le=MAX_MINUTES)

    def instruction(self, tx: AthleteTransaction) -> str:
        now, name = self._week(tx.athlete)[self._index], self.weekday.capitalize()
        if now == self.minutes:
            raise Refused(f"You have that much time on {name}s already.")
        return f"Change your free time on {name}s from {length(now)} to {length(self.minutes)}"

    def apply(self, tx: AthleteTransaction) -> Kept:
        before = self._week(tx.athlete)[self._index]
        evenings = plan.settings_of(tx.athlete).evening_minutes
        self._set(tx, self.minutes, 0)
        return {"minutes": before, "evening": evenings[self._index] if evenings else 0}

    def check_undo(self, athlete: Athlete, kept: Kept, today: dt.date) -> None:
        week = self._week(athlete)
        if week[self._index] != self.minutes:
            raise Refused("Your hours have changed since, so this can no longer be undone.")
        week[self._index] = kept["minutes"]
        if max(week) < SHORTEST_SESSION and plan.season_of(athlete):
            raise Refused("That would leave your plan no hours to train in.")

    def undo(self, tx: AthleteTransaction, kept: Kept) -> None:
        self._set(tx, kept["minutes"], kept.get("evening", 0))

    @property
    def _index(self) -> int:
        return get_args(Weekday).index(self.weekday)

    def _week(self, athlete: Athlete) -> list[int]:
        if week := plan.settings_of(athlete).weekly_minutes:
            return list(week)
        raise Refused("Give your whole week first, under Goals and availability.")

    def _set(self, tx: AthleteTransaction, minutes: int, least_evening: int) -> None:
        week = self._week(tx.athlete)
        evenings = plan.settings_of(tx.athlete).evening_minutes or [0] * 7
        week[self._index] = minutes
        evenings[self._index] = max(evenings[self._index], least_evening)
        values = {"weekly_minutes": week, "evening_minutes": evenings}
        goals.change_plan_settings(tx.athlete, values, tx.origin)


class AddTimeOff(Rebuilding):
    """Mark some days as having no time for training, or other time than usual."""

    key = "add_time_off"
    first: Day
    last: Day
    minutes: int = Field(0, ge=0, le=MAX_MINUTES, description="Free on each day. Omit for none")

    def instruction(self, tx: AthleteTransaction) -> str:
        if self.last < max(self.first, tx.today):
            raise Refused("The last day cannot be in the past, or come before the first.")
        if tx.athlete.time_off.filter(**self.model_dump()).exists():
            raise Refused("Those days are marked like that already.")
        return f"Add {goals.describe(TimeOff(**self.model_dump()))}"

    def apply(self, tx: AthleteTransaction) -> Kept:
        goals.add_time_off(tx.athlete, self.first, self.last, self.minutes, "", tx.origin)
        return {"time_off": tx.athlete.time_off.latest("pk").pk}

    def check_undo(self, athlete: Athlete, kept: Kept, today: dt.date) -> None:
        if not athlete.time_off.filter(pk=kept["time_off"]).exists():
            raise Refused("That time off has already been removed.")

    def undo(self, tx: AthleteTransaction, kept: Kept) -> None:
        goals.remove(tx.athlete, tx.athlete.time_off.get(pk=kept["time_off"]), tx.origin)


def _fields_of(goal: Goal) -> Kept:
    return model_to_dict(goal, exclude=IDS) | {"date": goal.date.isoformat()}
