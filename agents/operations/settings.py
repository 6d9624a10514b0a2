"""Coaching settings and FTP. Never consent, connections or the account."""

import datetime as dt
from typing import Any, Literal

from pydantic import Field

from agents.operations.base import Day, Kept, Operation
from agents.phrases import day_name, listed
from athletes import profile, thresholds
from athletes.models import Athlete, Measure, Threshold
from athletes.transactions import AthleteTransaction, Refused
from training.sports import CYCLING


class ChangeSettings(Operation):
    """Change coaching settings. Give only those that should change."""

    key = "change_settings"
    mode: Literal["preview", "auto", "recommend", "supervised"] | None = Field(
        None, description="preview asks before changing a workout; recommend only advises"
    )
    morning_time: dt.time | None = None
    audit_time: dt.time | None = None
    train_from: dt.time | None = None
    train_until: dt.time | None = None
    form_threshold: int | None = Field(None, ge=-60, le=-5)
    experience: Literal["new", "regular", "seasoned"] | None = None

    def describe(self, tx: AthleteTransaction) -> str:
        changes = profile.describe_changes(tx.athlete, self._values())
        if not changes:
            raise Refused("Those settings are like that already.")
        return f"Change {listed(changes)}."

    def asks_first(self, tx: AthleteTransaction) -> bool:
        """The mode says who is in charge, and the other two shape the plan."""
        return any(value is not None for value in (self.mode, self.experience, self.form_threshold))

    def apply(self, tx: AthleteTransaction) -> Kept:
        before = {name: getattr(tx.athlete, name) for name in self._values()}
        profile.change_settings(tx.athlete, self._values(), tx.origin)
        return ChangeSettings(**before).model_dump(mode="json")

    def check_undo(self, athlete: Athlete, kept: Kept, today: dt.date) -> None:
        if profile.describe_changes(athlete, self._values()):
            raise Refused("Your settings have changed since, so this can no longer be undone.")
        profile.check_changes(athlete, ChangeSettings(**kept)._values())

    def undo(self, tx: AthleteTransaction, kept: Kept) -> None:
        profile.change_settings(tx.athlete, ChangeSettings(**kept)._values(), tx.origin)

    def _values(self) -> dict[str, Any]:
        return {
            name: dt.time(value.hour, value.minute) if isinstance(value, dt.time) else value
            for name, value in self.model_dump(exclude_none=True).items()
        }


class SetFtp(Operation):
    key = "set_ftp"
    watts: int
    since: Day

    def describe(self, tx: AthleteTransaction) -> str:
        now = thresholds.History(tx.athlete).on(self.since, CYCLING).get(Measure.FTP)
        change = f"Change your FTP from {now:.0f} W" if now else "Set your FTP"
        return f"{change} to {self.watts} W, starting {day_name(self.since)}."

    def apply(self, tx: AthleteTransaction) -> Kept:
        same_day = tx.athlete.thresholds.filter(measure=Measure.FTP, since=self.since)
        replaced = dict(same_day.values("value", "source", "low", "high").first() or {})
        self._set(tx, self.watts, source=Threshold.Source.DEBRIEF)
        return {"replaced": replaced.pop("value", None), "details": replaced}

    def check_undo(self, athlete: Athlete, kept: Kept, today: dt.date) -> None:
        if not athlete.thresholds.filter(measure=Measure.FTP, since=self.since, value=self.watts):
            raise Refused("Your FTP has changed since, so this can no longer be undone.")

    def undo(self, tx: AthleteTransaction, kept: Kept) -> None:
        if kept["replaced"]:
            self._set(tx, kept["replaced"], **kept.get("details", {"source": ""}))
        else:
            row = tx.athlete.thresholds.get(measure=Measure.FTP, since=self.since)
            thresholds.remove_threshold(tx.athlete, row.pk, tx.origin)

    def _set(self, tx: AthleteTransaction, watts: float, **details: Any) -> None:
        thresholds.set_threshold(tx.athlete, Measure.FTP, watts, self.since, tx.origin, **details)
