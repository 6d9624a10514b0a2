"""What callers may send. Nothing is coerced, and a misspelt key is an error."""

import datetime as dt
from typing import Annotated, Any, Literal

from django.db.models import QuerySet
from ninja import Query
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from training.metrics.symptoms import RED_FLAGS, SYMPTOMS
from training.readers.plain.fields import QUANTITIES

# What both databases can hold in any column of ids.
LARGEST_NUMBER = 2**31 - 1
# How far back a list goes unless it is told.
HISTORY = dt.timedelta(30)


def _iso_date(value: Any) -> dt.date:
    """pydantic would also take a number of seconds."""
    if not isinstance(value, str) or len(value) != len("2026-03-03") or "W" in value:
        raise ValueError("give a date such as 2026-03-03")
    return dt.date.fromisoformat(value)


def whole(value: Any) -> Any:
    """To JSON, 3.0 is as much an integer as 3."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


Rating = Annotated[int, Field(ge=1, le=5, description="1 is none"), BeforeValidator(whole)]
Hours = Annotated[int, Field(ge=4, le=9), BeforeValidator(whole)]
Day = Annotated[dt.date, BeforeValidator(_iso_date)]
First = Annotated[Day | None, Query(alias="from")]
Last = Annotated[Day | None, Query(alias="to")]
RedFlag = Annotated[str, Field(pattern=f"^({'|'.join(RED_FLAGS)})$")]
Symptom = Annotated[str, Field(pattern=f"^({'|'.join(SYMPTOMS)})$")]


def between(rows: QuerySet[Any], first: dt.date, last: dt.date | None) -> QuerySet[Any]:
    return rows.filter(date__range=(first, last or dt.date.max))


def _as_in_a_csv(name: str, description: str) -> Any:
    quantity = QUANTITIES[name]
    return Field(None, ge=quantity.low, le=quantity.high, description=description)


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)


# A form can leave a field out, but has no way to say null.
Absent = SkipJsonSchema[None]


class PlanChoices(BaseModel):
    """Form fields, for what a plan's file leaves open."""

    start_date: Day | Absent = Field(None, description="A day in a grid’s first week")
    race_date: Day | Absent = Field(None, description="The day of a grid’s race")
    unit: Literal["km", "mi", "min"] | Absent = Field(None, description="Of numbers that have none")
    sport: Literal["cycling", "running", "swimming"] | Absent = Field(
        None, description="Of workouts that name none"
    )
    keep: bool = Field(False, description="Take no workout of an earlier sheet off the plan")


class NewWellness(Body):
    date: Day = Field(examples=["2026-03-03"])
    hrv: float | None = _as_in_a_csv("hrv", "rMSSD, in ms")
    hrv_sdnn: float | None = _as_in_a_csv("hrv_sdnn", "SDNN, in ms")
    resting_hr: float | None = _as_in_a_csv("resting_hr", "In beats a minute")
    sleep_hours: float | None = _as_in_a_csv("sleep_hours", "In the night that ended on the date")
    readiness: float | None = _as_in_a_csv("readiness", "A wearable’s score")
    temperature: float | None = _as_in_a_csv("temperature", "The deviation from normal, in °C")
    soreness: Rating | None = None
    fatigue: Rating | None = None
    sick: bool | None = None
    injured: bool | None = None

    def values(self) -> dict[str, float | bool]:
        return self.model_dump(exclude={"date"}, exclude_none=True)


class NewCheckIn(Body):
    """`sick` and `pain` are required, so that leaving them out never ends an illness."""

    sick: bool
    pain: Literal["none", "niggle", "acute"]
    sleep_hours: Hours | None = Field(None, description="4 or less, up to 9 or more")
    soreness: Rating | None = None
    fatigue: Rating | None = None
    fever: bool = Field(False, description="Or chills, general aches or a bad cough. Means sick")
    red_flags: list[RedFlag] = Field([], description="Any of these means sick")
    mistakes: list[Symptom] = Field([], description="What was reported earlier today by mistake")


class NewDate(Body):
    date: Day = Field(examples=["2026-03-05"])


class NewRating(Body):
    felt: Literal["easy", "moderate", "hard", "very_hard", "failed"]
    reason: Literal["too_hard", "unwell", "time", "other"] | None = Field(
        None, description="Only with `failed`, where it is `too_hard` unless given"
    )
