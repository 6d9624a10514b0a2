"""What every reader returns, whatever the file looked like."""

from __future__ import annotations

import datetime as dt
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from training.metrics.streams import Streams

# A recording is read without the workout library or pydantic, which are slow to load.
if TYPE_CHECKING:
    from training.library.written import Written
    from training.readers.own_export import shapes


class UnreadableFile(Exception):
    """Nothing can be taken from the file. The message names the cause, for the athlete."""


class UnrecognisedFile(UnreadableFile):
    """A sound file of a sort that is not imported. In an archive, it is passed over."""


@dataclass(frozen=True)
class ActivityRecord:
    """One activity as one source recorded it.

    A device knows the instant (`start`). A spreadsheet knows the athlete's own day, and
    perhaps the time on their clock (`date` and `time`). A record has one or the other, except
    that one from a device whose clock was never set has neither.
    """

    sport: str
    start: dt.datetime | None = None
    date: dt.date | None = None
    time: dt.time | None = None
    name: str = ""
    moving_s: int | None = None
    elapsed_s: int | None = None
    distance_m: float | None = None
    reported_load: float | None = None
    rpe: float | None = None
    # A list's own summary figures, from which to estimate a load that it does not report.
    average_power: float | None = None
    reported_normalized_power: float | None = None
    average_hr: float | None = None
    streams: Streams | None = None
    # Of the clock where it was done, if the source gives that beside `start`.
    utc_offset_minutes: int | None = None
    # Done in a game such as Zwift.
    is_virtual: bool = False
    # None if the source does not say.
    listed_as_race: bool | None = None


@dataclass(frozen=True)
class WellnessRecord:
    """One day's values, by column name. A value that was not given has no key."""

    date: dt.date
    values: dict[str, Any]
    # Soigneur's own export says where each day came from. Otherwise it is the file's source.
    source: str | None = None


@dataclass(frozen=True)
class WorkoutRecord:
    """With steps, its kind may be blank. With steps or a distance, its minutes may be 0."""

    date: dt.date
    kind: str
    minutes: int
    time: dt.time | None = None
    name: str = ""
    sport: str = ""
    template: str = ""
    protected: bool = False
    metres: int = 0
    notes: str = ""
    # In the text form.
    steps: str = ""


@dataclass
class FileContents:
    # The format or the vendor, such as "fit" or "oura". It is stored beside each value.
    source: str
    activities: list[ActivityRecord] = field(default_factory=list)
    wellness: list[WellnessRecord] = field(default_factory=list)
    workouts: list[WorkoutRecord] = field(default_factory=list)
    # Workouts with no date, for the athlete's own library. Each has a name.
    written: list[Written] = field(default_factory=list)
    # Only Soigneur's own export holds these four.
    account: shapes.Account | None = None
    restored: list[shapes.Activity] = field(default_factory=list)
    library: list[shapes.OwnWorkout] = field(default_factory=list)
    templates: list[shapes.PlanTemplate] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # Rows that could not be read. Each is named in `warnings`, up to a limit.
    skipped: int = 0
