"""What the coach may propose after repeated vetoes."""

import datetime as dt

from agents.changes.times import TIMES, workouts_at
from agents.operations.base import Kept, Operation
from agents.readiness.inputs.policies import policy_of
from agents.readiness.rules.sensitivity import DIALS
from athletes import profile
from athletes.models import Athlete, Mode
from athletes.transactions import Door, Refused


class MoveThreshold(Operation):
    key = "move_threshold"
    # Which threshold it is tells of the readings that tipped the calls.
    in_private = "Move a threshold."
    dial: str
    value: float

    def describe(self, door: Door) -> str:
        now = getattr(policy_of(door.athlete), self.dial)
        return (
            f"Ease off a little less readily, by moving the threshold “{DIALS[self.dial].label}” "
            f"from {now:g} to {self.value:g}."
        )

    def apply(self, door: Door) -> Kept:
        before = door.athlete.tuning
        tuning = {**before, self.dial: self.value}
        profile.change_settings(door.athlete, {"tuning": tuning}, door.origin)
        return {"before": before.get(self.dial)}

    def check_undo(self, athlete: Athlete, kept: Kept, today: dt.date) -> None:
        if athlete.tuning.get(self.dial) != self.value:
            raise Refused("That threshold has moved since, so this can no longer be undone.")

    def undo(self, door: Door, kept: Kept) -> None:
        tuning = dict(door.athlete.tuning)
        del tuning[self.dial]
        if kept["before"] is not None:
            tuning[self.dial] = kept["before"]
        profile.change_settings(door.athlete, {"tuning": tuning}, door.origin)


class AskFirst(Operation):
    key = "ask_first"
    time: str

    def describe(self, door: Door) -> str:
        if door.athlete.mode != Mode.AUTO or self.time in door.athlete.ask_first_on:
            raise Refused("The coach already leaves those workouts to you.")
        return f"Ask you first before changing {workouts_at(self.time)}."

    def apply(self, door: Door) -> Kept:
        self._store(door, {*door.athlete.ask_first_on, self.time})
        return {}

    def undo(self, door: Door, kept: Kept) -> None:
        self._store(door, {*door.athlete.ask_first_on} - {self.time})

    def _store(self, door: Door, times: set[str]) -> None:
        in_order = [time for time in TIMES if time in times]
        profile.change_settings(door.athlete, {"ask_first_on": in_order}, door.origin)
