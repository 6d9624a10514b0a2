"""The parts of intervals.icu's replies that are read. Nearly any field may be null or absent."""

import datetime as dt

from pydantic import BaseModel, ConfigDict, Field, NaiveDatetime, RootModel

from athletes.clients.rows import OrNone


class Reply(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)


class Account(Reply):
    id: str = Field(min_length=1, max_length=100)


class Wellness(Reply):
    date: dt.date = Field(alias="id")
    hrv: OrNone[float] = None
    hrv_sdnn: OrNone[float] = Field(None, alias="hrvSDNN")
    resting_hr: OrNone[float] = Field(None, alias="restingHR")
    resting_hr_is_temporary: bool | None = Field(None, alias="tempRestingHR")
    sleep_s: OrNone[float] = Field(None, alias="sleepSecs")
    readiness: OrNone[float] = None
    soreness: OrNone[float] = None
    fatigue: OrNone[float] = None
    injury: OrNone[float] = None


class SportSettings(Reply):
    types: list[str] | None = None
    ftp: OrNone[float] = None
    lthr: OrNone[float] = None
    max_hr: OrNone[float] = None
    # In metres a second, whatever unit the site shows.
    threshold_pace: OrNone[float] = None


class Listed(Reply):
    """An activity, as the list gives it."""

    id: str
    start_date_local: NaiveDatetime
    start_date: dt.datetime | None = None
    type: str | None = None
    name: str | None = None
    source: str | None = None
    device_name: str | None = None
    file_type: str | None = None
    moving_time: OrNone[float] = None
    elapsed_time: OrNone[float] = None
    distance: OrNone[float] = None
    icu_training_load: OrNone[float] = None
    icu_average_watts: OrNone[float] = None
    icu_weighted_avg_watts: OrNone[float] = None
    average_heartrate: OrNone[float] = None
    icu_rpe: OrNone[float] = None

    @property
    def day(self) -> dt.date:
        return self.start_date_local.date()

    @property
    def has_file(self) -> bool:
        return bool(self.file_type)

    @property
    def is_stub(self) -> bool:
        """Strava lets intervals.icu pass on only that there was an activity."""
        return self.source == "STRAVA" and not self.type


class PushError(Reply):
    service: str | None = None
    message: str | None = None


class Target(Reply):
    """One value, or a range."""

    value: OrNone[float] = None
    start: OrNone[float] = None
    end: OrNone[float] = None


class DocStep(Reply):
    """A step, or `reps` times its `steps`."""

    duration: OrNone[float] = None
    distance: OrNone[float] = None
    power: Target | None = None
    pace: Target | None = None
    hr: Target | None = None
    reps: int | None = None
    steps: list["DocStep"] | None = None


class WorkoutDoc(Reply):
    steps: list[DocStep] | None = None


class Event(Reply):
    id: int
    start_date_local: NaiveDatetime
    category: str | None = None
    type: str | None = None
    name: str | None = None
    external_id: str | None = None
    moving_time: OrNone[float] = None
    # A percentage.
    icu_intensity: OrNone[float] = None
    workout_doc: OrNone[WorkoutDoc] = None
    push_errors: OrNone[list[PushError]] = None


AnyEvent = RootModel[OrNone[Event]]
