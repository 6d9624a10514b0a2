"""The athlete's own library, and workouts written as text."""

import datetime as dt
from typing import Annotated

from ninja import Router, Status
from pydantic import BaseModel, Field

from agents.planning import moves, own_workouts
from agents.planning.workouts import Details
from athletes.access import own
from athletes.models import Scope
from athletes.transactions import Refused, atomic_for
from training import documents, plan
from training.documents import Row
from training.library.text import MAX_CHARACTERS
from training.library.written import MAX_NAME
from training.metrics.workouts import Prescription
from training.models import OwnWorkout
from training.own_workouts import from_text, library_of, text_of
from training.sports import COMMON_ENDURANCE, PLANNED
from web.api import outputs
from web.api.access import ApiRequest, Caller, Token
from web.api.errors import ERRORS
from web.api.inputs import Body, Day
from web.api.planning_shapes import Clock

router = Router(auth=Token(Scope.PLAN))

Sport = Annotated[str, Field(pattern=f"^({'|'.join(sorted({*PLANNED, *COMMON_ENDURANCE}))})$")]


class NewOwnWorkout(Body):
    text: str = Field(
        min_length=1,
        max_length=MAX_CHARACTERS,
        pattern=r"^[^\x00]+$",
        description="The steps, in intervals.icu’s form",
        examples=["- 10m 60%\n\n4x\n- 5m 105%\n- 3m 55%"],
    )
    name: str = Field("", max_length=MAX_NAME, pattern=r"^[^\x00-\x1f]*$")
    sport: Sport | None = Field(None, description="Without one, the text decides")


class NewWorkout(NewOwnWorkout):
    date: Day
    time: Clock | None = None
    replaces: bool = Field(False, description="What Soigneur planned in that sport on that day")


class LibraryWorkout(BaseModel):
    id: int
    key: str
    name: str
    sport: str
    kind: str
    minutes: int
    load: float
    difficulty: float | None
    steps: list[outputs.Step] = Field(description="With repeats written out")
    text: str


class Library(BaseModel):
    workouts: list[LibraryWorkout]


@router.get("/library", auth=Token(Scope.READ), response={200: Library, **ERRORS})
def list_own_workouts(request: ApiRequest) -> Row:
    """The athlete's own library, by name. Needs `training:read`."""
    return {"workouts": [*map(_row, library_of(request.auth.athlete))]}


@router.post("/library", response={201: LibraryWorkout, **ERRORS})
def add_own_workout(request: ApiRequest, workout: NewOwnWorkout) -> Status[Row]:
    """Sent again, it answers with the one that is there. Needs `plan:write`."""
    return Status(201, _save(request.auth, workout, None))


@router.put("/library/{id}", response={200: LibraryWorkout, **ERRORS})
def replace_own_workout(request: ApiRequest, id: int, workout: NewOwnWorkout) -> Row:
    """Days that have it stay as they are. Needs `plan:write`."""
    return _save(request.auth, workout, own(request.auth.athlete, OwnWorkout, pk=id).pk)


@router.delete("/library/{id}", response={204: None, **ERRORS})
def remove_own_workout(request: ApiRequest, id: int) -> Status[None]:
    """Needs `plan:write`."""
    athlete = request.auth.athlete
    own_workouts.remove(athlete, own(athlete, OwnWorkout, pk=id).pk, request.auth.origin)
    return Status(204, None)


@router.post("/workouts", response={201: outputs.Workout, **ERRORS})
def add_workout(request: ApiRequest, workout: NewWorkout) -> Status[Row]:
    """One that the day has already is refused, so a retry adds nothing. Needs `plan:write`."""
    caller, athlete, day = request.auth, request.auth.athlete, workout.date
    moves.check_within_reach(day, caller.today)
    time = dt.time.fromisoformat(workout.time) if workout.time else None
    details = Details(day, _read(caller, workout, day), time)
    with atomic_for(athlete, caller.origin):
        for there in plan.workouts(athlete).filter(date=day):
            if there.original == details.prescription and time in (None, there.time):
                raise Refused("That workout is on that day already.")
        row = own_workouts.put_on_day(athlete, details, caller.origin, replaces=workout.replaces)
    done = plan.pairs(athlete, [row]).get(row.pk)
    state = {"id": row.pk, "activity": done and done.pk, "skipped": row.skipped}
    return Status(201, documents.of_workout(row) | state)


def _read(caller: Caller, sent: NewOwnWorkout, day: dt.date) -> Prescription:
    return from_text(caller.athlete, sent.text, sent.sport or "", sent.name, day)


def _save(caller: Caller, sent: NewOwnWorkout, pk: int | None) -> Row:
    workout = _read(caller, sent, caller.today)
    return _row(own_workouts.save(caller.athlete, workout, sent.text, caller.origin, pk))


def _row(row: OwnWorkout) -> Row:
    more = {"id": row.pk, "difficulty": row.difficulty, "text": text_of(row)}
    return documents.of_own_workout(row) | more
