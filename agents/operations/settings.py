"""Coaching settings and thresholds. Never consent, connections or the account."""

import datetime as dt
from typing import Any, Literal

from django.db.models import QuerySet
from pydantic import AliasChoices, Field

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


class SetThreshold(Operation):
    # At first it set only the FTP, in `watts`. The defaults are what those stored actions meant.
    key = "set_ftp"
    measure: Measure = Measure.FTP
    sport: str = CYCLING
    value: float = Field(validation_alias=AliasChoices("value", "watts"))
    since: Day
    source: str = Threshold.Source.DEBRIEF.value
    low: float | None = None
    high: float | None = None
    # A digest of each activity that it rests on, by id.
    rests_on: dict[int, str] = {}
    # It rests on how workouts went, and not on any one effort.
    from_levels: bool = False

    @property
    def is_biometric(self) -> bool:
        return self.measure.endswith("hr")

    @property
    def sources(self) -> tuple[str, ...]:
        return ("activities",) if self.source in thresholds.FROM_TRAINING else ()

    def describe(self, tx: AthleteTransaction) -> str:
        now = thresholds.History(tx.athlete).on(self.since, self.sport).get(self.measure)
        old, new = (
            thresholds.describe(self.measure, round(each or 0), tx.athlete)
            for each in (now, self.value)
        )
        change = f"Change your {self.name} from {old}" if now else f"Set your {self.name}"
        return f"{change} to {new}, starting {day_name(self.since)}."

    @property
    def name(self) -> str:
        label = self.measure.label if self.measure == Measure.FTP else self.measure.label.lower()
        is_for_a_sport = self.sport and self.measure not in thresholds.FIXED_SPORTS
        return f"{label} for {self.sport}" if is_for_a_sport else label

    def apply(self, tx: AthleteTransaction) -> Kept:
        replaced = dict(
            self._same_day(tx.athlete).values("value", "source", "low", "high").first() or {}
        )
        self._set(tx, self.value, source=self.source, low=self.low, high=self.high)
        return {"replaced": replaced.pop("value", None), "details": replaced}

    def check_undo(self, athlete: Athlete, kept: Kept, today: dt.date) -> None:
        if not self._same_day(athlete).filter(value=self.value):
            raise Refused(f"Your {self.name} has changed since, so this can no longer be undone.")

    def undo(self, tx: AthleteTransaction, kept: Kept) -> None:
        if kept["replaced"]:
            self._set(tx, kept["replaced"], **kept.get("details", {"source": ""}))
        else:
            thresholds.remove_threshold(tx.athlete, self._same_day(tx.athlete).get().pk, tx.origin)

    def _same_day(self, athlete: Athlete) -> QuerySet[Threshold]:
        return athlete.thresholds.filter(measure=self.measure, sport=self.sport, since=self.since)

    def _set(self, tx: AthleteTransaction, value: float, **details: Any) -> None:
        thresholds.set_threshold(
            tx.athlete, self.measure, value, self.since, tx.origin, sport=self.sport, **details
        )
