"""Planning a workout whose steps the athlete gave as text."""

import datetime as dt
import re
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from agents.operations.base import Day, Kept, Operation
from agents.operations.workouts import OnWorkout, check_unchanged, kept_states, put_back, states
from agents.phrases import day_name
from agents.planning import moves, workouts
from agents.planning.workouts import Details
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, Refused
from training import own_workouts, plan
from training.library.written import MAX_NAME, tidy
from training.metrics.workouts import Prescription

Steps = Annotated[
    str,
    Field(max_length=2000, description="Copy the athlete's lines exactly, such as '- 10m 75%'"),
]


class WriteWorkout(Operation):
    """Add a workout to a day, with the steps that the athlete wrote."""

    key = "write_workout"
    day: Day
    steps: Steps
    name: str = Field("", max_length=MAX_NAME)

    def describe(self, tx: AthleteTransaction) -> str:
        return f"Add {self._details(tx).prescription} on {day_name(self.day)}."

    def apply(self, tx: AthleteTransaction) -> Kept:
        before = states(tx, (self.day,))
        added = workouts.add_workout(tx.athlete, self._details(tx), tx.origin)
        until = self.day.isoformat()
        return {"until": until, "workout": added.pk} | kept_states(before, states(tx, (self.day,)))

    def check_undo(self, athlete: Athlete, kept: Kept, today: dt.date) -> None:
        check_unchanged(athlete, kept, today)
        if plan.is_done(athlete.workouts.get(pk=kept["workout"])):
            raise Refused("That workout is already done.")

    def undo(self, tx: AthleteTransaction, kept: Kept) -> None:
        put_back(tx, kept)
        workouts.record_taken_back(tx, tx.athlete.workouts.get(pk=kept["workout"]))

    def _details(self, tx: AthleteTransaction) -> Details:
        moves.check_within_reach(self.day, tx.today)
        return Details(self.day, _read(tx, self.steps, "", self.name, self.day))


class RewriteWorkout(OnWorkout):
    """Give a planned workout the steps that the athlete wrote, in place of its own."""

    key = "rewrite_workout"
    steps: Steps

    def wanted(self, tx: AthleteTransaction, now: Details) -> Details:
        old = now.prescription
        name = "" if old.library_workout else old.name
        return replace(now, prescription=_read(tx, self.steps, old.sport, name, now.date))


def _read(tx: AthleteTransaction, steps: str, sport: str, name: str, day: dt.date) -> Prescription:
    try:
        return own_workouts.from_text(tx.athlete, steps, sport, tidy(name, MAX_NAME), day)
    except Refused as refusal:
        # What the model wrote must not come back to it as a fact.
        def unquoted(found: re.Match[str]) -> str:
            return "that" if found[1].casefold() in steps.casefold() else found[0]

        raise Refused(re.sub("“([^”]*)”", unquoted, str(refusal))) from None
