"""What the athlete says of a plan, where its file leaves that open."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from training.readers.records import UnreadableFile

UNITS = {"km": "kilometres", "mi": "miles", "min": "minutes"}


class NeedsDates(UnreadableFile):
    """The page asks for them. Anywhere else, `OPTION_NAMES` says how to give them."""


class NeedsUnit(UnreadableFile):
    """Like `NeedsDates`."""


OPTION_NAMES: dict[type, str] = {NeedsDates: "--start-date or --race-date", NeedsUnit: "--unit"}


@dataclass(frozen=True)
class PlanOptions:
    # Either places a grid of weeks.
    start_date: dt.date | None = None
    race_date: dt.date | None = None
    # One of UNITS, for numbers that have none.
    unit: str = ""
    # Of workouts that name none.
    sport: str = ""
    # Whether an earlier import's workouts stay, even if this one looks like its correction.
    keep: bool = False
    # The athlete's, for a calendar's times.
    zone: dt.tzinfo = dt.UTC

    def as_json(self) -> dict[str, Any]:
        keys = ("start_date", "race_date", "unit", "sport", "keep")
        return {key: str(value) for key in keys if (value := getattr(self, key))}

    @classmethod
    def of(cls, kept: Mapping[str, str], zone: dt.tzinfo) -> "PlanOptions":
        start, race = (kept.get(key) for key in ("start_date", "race_date"))
        dates = [dt.date.fromisoformat(day) if day else None for day in (start, race)]
        words = (kept.get("unit", ""), kept.get("sport", ""))
        return cls(dates[0], dates[1], *words, "keep" in kept, zone)


NO_OPTIONS = PlanOptions()
