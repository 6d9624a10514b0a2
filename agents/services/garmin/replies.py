"""The parts of Garmin's replies that are read. Nearly any field may be null or absent."""

import datetime as dt

from pydantic import AliasPath, BaseModel, ConfigDict, Field, NaiveDatetime

from athletes.clients.rows import OrNone


class Reply(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)


class Profile(Reply):
    name: str = Field(alias="displayName", min_length=1, max_length=100)


class Day(Reply):
    date: dt.date = Field(alias="calendarDate")


class Sleep(Day):
    seconds: OrNone[float] = Field(None, alias="sleepTimeSeconds")
    nap_seconds: OrNone[float] = Field(None, alias="napTimeSeconds")


class Hrv(Day):
    average: OrNone[float] = Field(None, alias="lastNightAvg")


class HrvDays(Reply):
    days: list[OrNone[Hrv]] | None = Field(alias="hrvSummaries")


class Summary(Day):
    resting_hr: OrNone[float] = Field(None, validation_alias=AliasPath("heartRate", "restingValue"))
    # Below zero for a day with too few readings.
    stress: OrNone[float] = Field(None, validation_alias=AliasPath("stress", "avgLevel"))
    body_battery: OrNone[float] = Field(
        None, validation_alias=AliasPath("bodyBattery", "latestValue")
    )


class Summaries(Reply):
    days: list[OrNone[Summary]] | None = Field(alias="data")


class Listed(Reply):
    """An activity, as the list gives it.

    Garmin's own load is left out: on a ride without a strap it is far too low, and not absent.
    """

    id: str = Field(alias="activityId", pattern=r"^[0-9]{1,20}$")
    start: NaiveDatetime = Field(alias="startTimeGMT")
    local_start: NaiveDatetime = Field(alias="startTimeLocal")
    name: str | None = Field(None, alias="activityName")
    type: str | None = Field(None, validation_alias=AliasPath("activityType", "typeKey"))
    event: str | None = Field(None, validation_alias=AliasPath("eventType", "typeKey"))
    manufacturer: str | None = None
    is_manual: bool | None = Field(None, alias="manualActivity")
    # The timer's time. Its `movingDuration` can be a sliver of a session on a court or in a gym.
    timer_s: OrNone[float] = Field(None, alias="duration")
    elapsed_s: OrNone[float] = Field(None, alias="elapsedDuration")
    distance: OrNone[float] = None
    average_power: OrNone[float] = Field(None, alias="avgPower")
    normalized_power: OrNone[float] = Field(None, alias="normPower")
    average_hr: OrNone[float] = Field(None, alias="averageHR")

    @property
    def day(self) -> dt.date:
        return self.local_start.date()

    @property
    def has_file(self) -> bool:
        return not self.is_manual

    @property
    def is_stub(self) -> bool:
        return False
