"""What planning takes and answers. These names are public: keys may be added, and none removed."""

import datetime as dt
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field

from agents.planning.goals import COMMITMENT_SPORTS
from athletes.models import Measure
from athletes.threshold_limits import LIMITS
from training.events import EVENTS
from training.metrics.races import LONGEST_KM, MOST_CLIMBING_M, SHORTEST_KM
from training.metrics.workouts import MAX_MINUTES
from training.sports import ENDURANCE
from web.api.inputs import Body, Day, whole

FIGURES = ("minutes", "distance_km", "climbing_m", "best_minutes", "target_ftp", "target_fitness")

Name = Annotated[str, Field(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]+$")]
Minutes = Annotated[int, Field(ge=0, le=MAX_MINUTES), BeforeValidator(whole)]
Weekday = Annotated[int, Field(ge=0, le=6, description="Monday is 0"), BeforeValidator(whole)]
Clock = Annotated[str, Field(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$", examples=["17:30"])]
EventKey = Annotated[str, Field(pattern=f"^({'|'.join(EVENTS)})$")]
Sport = Annotated[str, Field(pattern=f"^({'|'.join(ENDURANCE)})$")]
Metres = Annotated[int, Field(ge=0, le=MOST_CLIMBING_M), BeforeValidator(whole)]


def _each_day(description: str) -> Any:
    return Field(None, min_length=7, max_length=7, description=f"From Monday. {description}")


class NewGoal(Body):
    name: Name
    date: Day
    priority: Literal["A", "B", "C"] = "A"
    kind: Literal["race", "ftp", "time"] = "race"
    event: EventKey | None = None
    sport: Sport | None = Field(None, description="An event sets it")
    minutes: float | None = Field(None, ge=1, le=MAX_MINUTES, description="The goal time")
    distance_km: float | None = Field(None, ge=SHORTEST_KM, le=LONGEST_KM)
    climbing_m: Metres | None = None
    best_minutes: float | None = Field(None, ge=1, le=MAX_MINUTES)
    target_ftp: float | None = Field(None, ge=LIMITS[Measure.FTP][0], le=LIMITS[Measure.FTP][1])
    target_fitness: float | None = Field(None, ge=1, le=200)

    def values(self) -> dict[str, Any]:
        return self.model_dump() | {"event": self.event or "", "sport": self.sport or ""}


class NewCommitment(Body):
    name: Name
    weekday: Weekday
    time: Clock | None = None
    sport: str = Field(pattern=f"^({'|'.join(COMMITMENT_SPORTS)})$")
    minutes: Annotated[int, Field(ge=1, le=MAX_MINUTES), BeforeValidator(whole)]
    is_hard: bool | None = Field(None, description="If null, the athlete’s activities show it")

    def values(self) -> dict[str, Any]:
        return self.model_dump() | {"time": self.time and dt.time.fromisoformat(self.time)}


class RecentTraining(Body):
    weekly_minutes: Annotated[int, Field(ge=0, le=40 * 60), BeforeValidator(whole)]
    sessions: Annotated[int, Field(ge=0, le=21, description="A week"), BeforeValidator(whole)]
    longest: Minutes


class NewAvailability(Body):
    weekly_minutes: list[Minutes] | None = _each_day("The whole day’s")
    weekly_times: list[Clock | None] | None = _each_day("When the first session starts")
    evening_minutes: list[Minutes] | None = _each_day("The part that is free later on")
    evening_times: list[Clock | None] | None = _each_day("When that starts")
    pool_days: list[Weekday] | None = Field(None, max_length=7, description="With none, any day")
    recent_training: dict[Sport, RecentTraining] | None = Field(
        None,
        description="By sport, where the last month has no activities",
        json_schema_extra={"propertyNames": {"enum": [*ENDURANCE]}},
    )


class Leg(BaseModel):
    sport: str
    km: float
    minutes: int
    effort: float = Field(description="Of threshold power or speed")


class Goal(BaseModel):
    id: int
    name: str
    date: dt.date
    priority: str
    kind: str
    event: str | None
    sport: str | None
    minutes: float | None
    distance_km: float | None
    climbing_m: int | None
    best_minutes: float | None
    target_ftp: float | None
    target_fitness: float | None
    legs: list[Leg] = Field(description="As the planner expects them. None once the day is over")
    gain_needed: float | None = Field(description="0.08 if the goal is 8% faster than the estimate")


class Goals(BaseModel):
    goals: list[Goal]


class Commitment(BaseModel):
    id: int
    name: str
    weekday: int
    time: str | None
    sport: str
    minutes: int
    is_hard: bool | None
    load: float = Field(description="What the plan counts it as")
    learned_from: int = Field(description="How many sessions show that. With none, it is a guess")


class Availability(BaseModel):
    weekly_minutes: list[int]
    weekly_times: list[str | None]
    evening_minutes: list[int]
    evening_times: list[str | None]
    pool_days: list[int]
    recent_training: dict[str, dict[str, int]]
    commitments: list[Commitment]


class Need(BaseModel):
    label: str
    wanted: int = Field(description="In minutes")
    reached: int


class Reach(BaseModel):
    goal: str
    date: dt.date
    event: str = Field(examples=["a marathon"])
    needs: list[Need]
    remedies: list[str]


class Week(BaseModel):
    monday: dt.date
    phase: str
    type: str
    minutes: int = Field(description="Without any race")
    longest: int


class Season(BaseModel):
    reach: list[Reach]
    notes: list[str]
    weeks: list[Week]


class Target(BaseModel):
    label: str
    advice: str
    output: str | None = Field(examples=["4:55–5:01 /km", "180–188 W"])
    heart_rate: str | None = Field(description="Only with `biometrics:read`")
    rpe: str


class Split(BaseModel):
    km: float
    seconds: int = Field(description="From the start of its leg")


class Carbohydrate(BaseModel):
    an_hour: int = Field(description="In grams")
    total: int


class PlannedLeg(BaseModel):
    sport: str
    km: float
    climbing_m: int
    seconds: int
    targets: list[Target]
    splits: list[Split]
    carbohydrate: Carbohydrate


class RacePlan(BaseModel):
    seconds: int
    estimate_s: int | None = Field(description="As trained today. Null without evidence")
    follows_goal: bool = Field(description="Whether the targets are for the goal time")
    transition_s: int
    legs: list[PlannedLeg]
    rehearsals: list[int] = Field(description="The ids of long workouts")


class Outcome(BaseModel):
    predicted_s: int | None = Field(description="As logged before the race")
    seconds: int | None


class RacedLeg(Outcome):
    sport: str
    activity_id: int | None


class RaceResult(Outcome):
    legs: list[RacedLeg]


class RaceDay(BaseModel):
    plan: RacePlan | None
    result: RaceResult | None
