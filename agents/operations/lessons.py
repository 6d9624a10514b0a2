"""What Soigneur may propose after repeated vetoes."""

import datetime as dt

from agents.changes.times import TIMES, workouts_at
from agents.operations.base import Kept, Operation
from agents.readiness.inputs.policies import policy_of
from agents.readiness.rules.sensitivity import CUT_OFFS
from athletes import profile
from athletes.models import Athlete, Mode
from athletes.transactions import AthleteTransaction, Refused


class MoveCutOff(Operation):
    key = "move_threshold"
    # Which cut-off it is tells of the readings that tipped the calls.
    in_private = "Move a cut-off."
    dial: str
    value: float

    def describe(self, tx: AthleteTransaction) -> str:
        now = getattr(policy_of(tx.athlete), self.dial)
        return (
            f"Ease off a little less readily, by moving the cut-off “{CUT_OFFS[self.dial].label}” "
            f"from {now:g} to {self.value:g}."
        )

    def apply(self, tx: AthleteTransaction) -> Kept:
        before = tx.athlete.tuning
        tuning = {**before, self.dial: self.value}
        profile.change_settings(tx.athlete, {"tuning": tuning}, tx.origin)
        return {"before": before.get(self.dial)}

    def check_undo(self, athlete: Athlete, kept: Kept, today: dt.date) -> None:
        if athlete.tuning.get(self.dial) != self.value:
            raise Refused("That cut-off has moved since, so this can no longer be undone.")

    def undo(self, tx: AthleteTransaction, kept: Kept) -> None:
        tuning = dict(tx.athlete.tuning)
        del tuning[self.dial]
        if kept["before"] is not None:
            tuning[self.dial] = kept["before"]
        profile.change_settings(tx.athlete, {"tuning": tuning}, tx.origin)


class AskFirst(Operation):
    key = "ask_first"
    time: str

    def describe(self, tx: AthleteTransaction) -> str:
        if tx.athlete.mode != Mode.AUTO or self.time in tx.athlete.ask_first_on:
            raise Refused("Soigneur already leaves those workouts to you.")
        return f"Ask you first before changing {workouts_at(self.time)}."

    def apply(self, tx: AthleteTransaction) -> Kept:
        self._store(tx, {*tx.athlete.ask_first_on, self.time})
        return {}

    def undo(self, tx: AthleteTransaction, kept: Kept) -> None:
        self._store(tx, {*tx.athlete.ask_first_on} - {self.time})

    def _store(self, tx: AthleteTransaction, times: set[str]) -> None:
        in_order = [time for time in TIMES if time in times]
        profile.change_settings(tx.athlete, {"ask_first_on": in_order}, tx.origin)
