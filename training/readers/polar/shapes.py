"""A session's JSON. Polar has written it in two ways, and one shape takes both."""

import datetime as dt
import math
from typing import Annotated

from pydantic import AfterValidator, AliasChoices, AliasPath, BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel


def _as_written(time: dt.datetime) -> dt.datetime:
    if not 1999 <= time.year <= 2100:
        raise ValueError("should be between 1999 and 2100")
    return time.replace(tzinfo=None)


# On the athlete's clock.
Local = Annotated[dt.datetime, AfterValidator(_as_written)]
# Polar writes "NaN" for what it did not measure.
Amount = Annotated[float, AfterValidator(lambda value: value if 0 <= value < math.inf else 0)]


class Shape(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class Reading(Shape):
    date_time: Local
    value: float | None = Field(None, validation_alias=AliasChoices("value", "currentPower"))


class Series(Shape):
    type: str
    interval_millis: int = Field(gt=0, le=3_600_000)
    # "NaN" stands for a missing one.
    values: list[float | None] = []


class Samples(Shape):
    # The newer way.
    samples: list[Series] = []
    # The older.
    heart_rate: list[Reading] = []
    speed: list[Reading] = []
    cadence: list[Reading] = []
    altitude: list[Reading] = []
    left_pedal_crank_based_power: list[Reading] = []
    right_pedal_crank_based_power: list[Reading] = []


class Exercise(Shape):
    start_time: Local
    stop_time: Local | None = None
    # Minutes ahead of UTC.
    offset: int | None = Field(
        None,
        ge=-15 * 60,
        le=15 * 60,
        validation_alias=AliasChoices("timezoneOffsetMinutes", "timezoneOffset", "timeZoneOffset"),
    )
    duration: dt.timedelta | None = None
    duration_millis: Amount | None = None
    distance: Amount | None = Field(
        None, validation_alias=AliasChoices("distanceMeters", "distance")
    )
    average_hr: Amount | None = Field(
        None,
        validation_alias=AliasChoices("hrAvg", "averageHeartRate", AliasPath("heartRate", "avg")),
    )
    sport: str | None = Field(
        None, validation_alias=AliasChoices(AliasPath("sport", "id"), "sport")
    )
    samples: Samples | None = None

    @property
    def seconds(self) -> float | None:
        if self.duration_millis:
            return self.duration_millis / 1000
        return self.duration.total_seconds() if self.duration else None


class Session(Exercise):
    name: str | None = None
    # One for each leg.
    exercises: list[Exercise] = Field([], max_length=100)
