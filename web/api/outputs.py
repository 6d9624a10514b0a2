"""What the API answers. These names are public: keys may be added, and none removed."""

import datetime as dt
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from agents.models import Action as Reply
from training.activities import Effect

# Left as text, so that it keeps the athlete's offset exactly as the commands print it.
Instant = Annotated[str, Field(json_schema_extra={"format": "date-time"})]


class Athlete(BaseModel):
    name: str
    timezone: str
    mode: str
    scopes: list[str]


class Entry(BaseModel):
    seq: int
    at: Instant
    about: dt.date
    kind: str
    summary: str
    hash: str
    detail: dict[str, Any]


class Log(BaseModel):
    entries: list[Entry]
    cursor: int | None = Field(description="Send it back to go on from here")
    has_more: bool


class Activity(BaseModel):
    id: int
    start: Instant | None
    date: dt.date
    sport: str
    name: str | None
    moving_s: int | None
    normalized_power: float | None
    load: float | None
    load_source: str | None


class Activities(BaseModel):
    activities: list[Activity]


class WellnessDay(BaseModel):
    date: dt.date
    hrv: float | None
    hrv_sdnn: float | None
    resting_hr: float | None
    sleep_hours: float | None
    readiness: float | None


class Wellness(BaseModel):
    days: list[WellnessDay]


class Step(BaseModel):
    seconds: int
    low: float | None = Field(description="Of threshold power or speed. Null if done by feel")
    high: float | None


class Workout(BaseModel):
    id: int
    date: dt.date
    time: str | None = Field(description="On the athlete’s clock", examples=["17:30"])
    workout: str
    minutes: int
    load: float | None
    sport: str | None
    name: str | None
    steps: list[Step] = Field(description="With repeats written out")
    distance_km: float | None = Field(description="Where an imported plan gave one")
    notes: str | None
    activity: int | None = Field(description="The id of the activity that fulfilled it")
    skipped: bool


class Plan(BaseModel):
    workouts: list[Workout]


class Prescription(BaseModel):
    workout: str
    minutes: int
    name: str | None


class ChangeItem(BaseModel):
    workout_id: int
    before: Prescription
    after: Prescription


class Action(BaseModel):
    id: int
    state: str
    replies: list[Reply] = Field(description="Those that would work now")
    entry: Entry = Field(description="The entry that announced it, with the reasons")


class Actions(BaseModel):
    actions: list[Action]


class Change(Action):
    date: dt.date
    description: str
    items: list[ChangeItem]


class Finding(BaseModel):
    kind: str = Field(description="restricted, hours, long_run, two_hard or hard_days")
    text: str


class Move(BaseModel):
    workout_id: int
    date: dt.date
    findings: list[Finding] = Field(description="What is wrong with its new day")
    change_id: int | None = Field(description="The proposal that would repair that")


class Changes(BaseModel):
    changes: list[Change]


class Today(BaseModel):
    date: dt.date
    verdict: Literal["GO", "MODIFY", "REST"] | None
    call: Entry | None = Field(description="Last night’s audit, until the morning call is made")
    advice: list[str] = Field(description="On illness and pain. Show it wherever the workout is")
    workouts: list[Workout]
    changes: list[Change]


class WellnessReceived(BaseModel):
    date: dt.date
    result: Effect


class CheckInReceived(BaseModel):
    date: dt.date
    advice: list[str]


class ImportedFile(BaseModel):
    file: str
    error: str | None
    warnings: list[str]
    added: int
    updated: int
    skipped: int
    removed: int = Field(0, description="Workouts that a corrected plan no longer has")


class Import(BaseModel):
    id: int
    state: Literal["running", "finished", "interrupted", "undone"]
    progress: float = Field(description="From 0 to 1")
    files: list[ImportedFile]


class Estimate(BaseModel):
    value: float
    low: float
    high: float


class Best(BaseModel):
    seconds: int
    value: float
    date: dt.date


class Prediction(BaseModel):
    event: str = Field(examples=["half_marathon"])
    seconds: int
    low: int
    high: int


class Ability(BaseModel):
    ftp: Estimate | None = Field(description="In watts. It may differ from the FTP in force")
    critical_power: Estimate | None = Field(description="In watts")
    w_prime: Estimate | None = Field(description="In joules")
    threshold_pace: Estimate | None = Field(description="In seconds a kilometre")
    swim_pace: Estimate | None = Field(description="In seconds per 100 m")
    power_curve: list[Best] = Field(description="Of the last 90 days, in watts")
    pace_curve: list[Best] = Field(description="The same, in graded seconds a kilometre")
    levels: dict[str, dict[str, float]] = Field(description="By sport, and then by kind")
    predictions: list[Prediction] = Field(description="Each range should hold 8 results in 10")
    predicted_from: str | None = Field(description="The evidence for them, in a sentence")


class Rating(BaseModel):
    workout_id: int
    felt: str
    reason: str | None
