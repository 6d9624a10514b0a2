"""What the files may hold. Anybody can edit one, so nothing in it is taken on trust."""

import datetime as dt
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    StrictBool,
    model_validator,
)

from training.events import EVENTS
from training.library.effort import Sensor
from training.library.text import MAX_CHARACTERS
from training.metrics import heart_rate_bests
from training.metrics.cleaning.clean import MOST_STRETCHES
from training.metrics.cleaning.reasons import REASONS
from training.metrics.efforts import DURATIONS
from training.metrics.races import LONGEST_KM, MOST_CLIMBING_M, SHORTEST_KM
from training.metrics.streams import Streams
from training.metrics.workouts import KINDS, MAX_MINUTES
from training.readers.offsets import EASTMOST, WESTMOST

LONGEST_S = 366 * 24 * 3600
MOST_WEEKS, MOST_IN_A_TEMPLATE = 30, 500


def text(most: int, least: int = 0) -> Any:
    return Field(min_length=least, max_length=most, pattern=r"^[^\x00]*$")


def one_of(allowed: Any) -> AfterValidator:
    def check(value: str) -> str:
        if value not in allowed:
            raise ValueError(f"should be one of {', '.join(allowed)}")
        return value

    return AfterValidator(check)


def _in_living_memory(instant: dt.datetime) -> dt.datetime:
    if not 1970 <= instant.year <= 2100:
        raise ValueError("should be between 1970 and 2100")
    return instant


Day = Annotated[dt.date, Field(ge=dt.date(1970, 1, 1), le=dt.date(2100, 12, 31))]
Amount = Annotated[float, Field(ge=0, le=1e9)]
Seconds = Annotated[int, Field(ge=0, le=LONGEST_S)]
Effort = Annotated[float, Field(ge=0, le=10)]
Intensity = Annotated[float, Field(gt=0, le=3)]
Name = Annotated[str, text(200)]
Sport = Annotated[str, text(40, 1)]
Reason = Annotated[str, one_of(REASONS)]
Efforts = dict[Annotated[str, one_of([*map(str, DURATIONS)])], Amount]
HeartRates = dict[Annotated[str, one_of([*map(str, heart_rate_bests.DURATIONS)])], Amount]
Column = list[Annotated[float, Field(ge=-1e9, le=1e9)] | None] | None


class Shape(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, frozen=True)


class Samples(Shape):
    time: list[Seconds] = Field(min_length=1)
    power: Column = None
    heart_rate: Column = None
    cadence: Column = None
    speed: Column = None
    altitude: Column = None
    rr: list[Annotated[int, Field(ge=0, lt=2**16)]] | None = None

    @model_validator(mode="after")
    def _lines_up(self) -> Self:
        if (np.diff(self.time) <= 0).any():
            raise ValueError("time should only go forwards")
        for name, column in self:
            if name != "rr" and column is not None and len(column) != len(self.time):
                raise ValueError(f"{name} should be as long as time")
        return self

    def as_streams(self) -> Streams:
        types = {"time": np.int32, "rr": np.uint16}
        columns: dict[str, Any] = {
            name: np.array(column, types.get(name, np.float32))
            for name, column in self
            if column is not None
        }
        return Streams(**columns)


class Summary(Shape):
    date: Day
    start: Annotated[AwareDatetime, AfterValidator(_in_living_memory)] | None
    start_is_exact: bool
    utc_offset_minutes: Annotated[int, Field(ge=WESTMOST, le=EASTMOST)] | None = None
    sport: Sport
    name: Name
    moving_s: Seconds | None
    elapsed_s: Seconds | None
    distance_m: Amount | None
    reported_load: Amount | None
    rpe: Effort | None
    average_power: Amount | None
    reported_normalized_power: Amount | None
    average_hr: Amount | None
    listed_as_race: bool | None = None


class Recording(Summary):
    source: Annotated[str, Field(pattern=r"^[a-z0-9_]{1,20}$")]
    fingerprint: Annotated[str, text(64, 1)]
    richness: Annotated[int, Field(ge=0, lt=2**31)]
    chosen: bool
    is_placeholder: bool = False
    is_virtual: bool = False
    # Absent from the export of a release that read no offsets.
    keeps_date: bool = True
    device: Annotated[str, text(60)]
    streams: Samples | None


class Struck(Shape):
    number: Annotated[int, Field(ge=1, lt=2**31)]
    seconds: Seconds
    value: Annotated[float, Field(gt=0, le=1e9)]
    stretch: tuple[float, float] | None
    efforts: Efforts


class Edits(Shape):
    """Only those that were made are present."""

    name: Name = ""
    sport: Sport = "other"
    date: Day = dt.date.min
    moving_s: Seconds | None = None
    rpe: Effort | None = None
    load: Amount = 0
    trim: tuple[float | None, float | None] = (None, None)
    counted: list[Reason] = []
    struck: list[Struck] = []


class LeftOut(Shape):
    reason: Reason
    seconds: Seconds
    stretches: list[tuple[Seconds, Seconds]] = Field(max_length=MOST_STRETCHES)
    counted: bool


class Profile(Shape):
    sensor: Sensor
    percent: Annotated[
        str, Field(pattern=r"^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}[A-Za-z0-9+/=]=)?$")
    ]


class Activity(Summary):
    stimulus: Annotated[str, one_of(("", *KINDS))] = ""
    effort: Profile | None = None
    is_race: bool = False
    prescribed: tuple[Annotated[str, text(20)], Intensity, Effort, Effort] | None = None
    load: Amount | None
    load_source: Literal["power", "heart_rate", "pace", "rpe", "reported", "estimated"] | None
    load_method: Annotated[str, text(2000)]
    normalized_power: Amount | None
    efficiency: float | None
    decoupling: float | None
    best_efforts: Efforts
    best_heart_rates: HeartRates | None = None
    # Absent from the export of a release that left nothing out.
    left_out: list[LeftOut] | None = None
    streams_erased: bool
    edits: Edits
    notes: str | None
    recordings: list[Recording] = Field(min_length=1)


class Workout(Shape):
    date: Day
    time: dt.time | None
    kind: Annotated[str, one_of(KINDS)]
    minutes: Annotated[int, Field(ge=0, le=MAX_MINUTES)]
    name: Name
    sport: Annotated[str, text(30)]
    template: str
    protected: StrictBool
    metres: Annotated[int, Field(ge=0, le=2**31)] = 0
    notes: Annotated[str, text(10_000)] = ""
    # In the text form, where a person wrote them.
    steps: str = ""

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.kind != "rest" and not self.minutes:
            raise ValueError("only rest can last no minutes")
        if self.time and self.time.tzinfo:
            raise ValueError("time should name no time zone")
        return self


class OwnWorkout(Shape):
    name: Name
    sport: Annotated[str, text(30)]
    # Its steps, in the text form.
    text: Annotated[str, text(MAX_CHARACTERS, 1)]


class PlanTemplate(Shape):
    name: Annotated[str, text(200, 1)]
    monday: Day
    weeks: Annotated[int, Field(ge=1, le=MOST_WEEKS)]
    workouts: Annotated[list[Workout], Field(max_length=MOST_IN_A_TEMPLATE)]

    @model_validator(mode="after")
    def _holds_its_workouts(self) -> Self:
        days = [(each.date - self.monday).days for each in self.workouts]
        if self.monday.weekday() or not all(0 <= day < 7 * self.weeks for day in days):
            raise ValueError("a template's workouts should lie in its weeks, from a Monday")
        return self


class Threshold(Shape):
    measure: Literal["ftp", "lthr", "max_hr", "resting_hr", "pace", "swim_pace"]
    since: Day
    value: Amount
    sport: Annotated[str, text(40)] = ""
    source: Annotated[str, text(12)] = "imported"
    low: Amount | None = None
    high: Amount | None = None


class Goal(Shape):
    name: Name
    date: Day
    priority: Literal["A", "B", "C"]
    kind: Literal["race", "ftp", "time"]
    sport: Annotated[str, text(20)]
    minutes: Amount | None
    best_minutes: Amount | None
    target_ftp: Amount | None
    target_fitness: Amount | None
    distance_km: Annotated[float, Field(ge=SHORTEST_KM, le=LONGEST_KM)] | None = None
    event: Annotated[str, one_of(("", *EVENTS))] = ""
    climbing_m: Annotated[int, Field(ge=0, le=MOST_CLIMBING_M)] | None = None


class Start(Shape):
    """The settings that say where the fitness curve begins."""

    starting_fitness: Annotated[float, Field(ge=0, le=200)] | None
    weekly_hours: Annotated[float, Field(ge=0, le=40)] | None
    weekly_hours_stated_on: Day | None
    experience: Literal["new", "regular", "seasoned"]


class Account(Shape):
    first_activity: Day | None
    start: Start
    sex: Literal["", "female", "male"]
    thresholds: list[Threshold]
    goals: list[Goal]
