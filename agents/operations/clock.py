"""Moving the account to the time zone in which the athlete is training."""

import datetime as dt

from agents.operations.base import Kept, Operation
from athletes import profile
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, Refused
from training.dates import offset_name


class MoveClock(Operation):
    key = "move_clock"
    timezone: str
    # Of the activity that showed it.
    start: dt.datetime
    utc_offset_minutes: int

    def describe(self, tx: AthleteTransaction) -> str:
        if tx.athlete.timezone == self.timezone:
            raise Refused("That is your time zone already.")
        return (
            f"Move your clock from {tx.athlete.timezone} to {self.timezone}, as you last trained "
            f"at {offset_name(self.utc_offset_minutes)}. Settings has other time zones."
        )

    def apply(self, tx: AthleteTransaction) -> Kept:
        before = {"timezone": tx.athlete.timezone}
        profile.change_settings(tx.athlete, {"timezone": self.timezone}, tx.origin)
        return before

    def check_undo(self, athlete: Athlete, kept: Kept, today: dt.date) -> None:
        if athlete.timezone != self.timezone:
            raise Refused("Your time zone has changed since, so this can no longer be undone.")

    def undo(self, tx: AthleteTransaction, kept: Kept) -> None:
        profile.change_settings(tx.athlete, kept, tx.origin)
