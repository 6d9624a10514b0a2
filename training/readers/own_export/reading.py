"""One file of an export's data folder, as records."""

import datetime as dt
from codecs import BOM_UTF8
from dataclasses import replace
from typing import Annotated, Any

from pydantic import ConfigDict, Field, ValidationError

from training import library
from training.metrics.symptoms import CHECK_IN, RED_FLAGS
from training.readers.own_export import layout, shapes
from training.readers.plain.fields import DAYTIME, MEASURES, QUANTITIES
from training.readers.records import FileContents, UnreadableFile, WellnessRecord, WorkoutRecord
from training.readers.tables.cells import quoted
from training.readers.wellness_sources import SOURCE_PATTERN


class CheckIn(shapes.Shape):
    """What a check-in says beside its figures."""

    model_config = ConfigDict(strict=True)

    sick: bool
    injured: bool
    niggle: bool
    answers: list[str] = []
    fever: bool = False
    red_flags: list[Annotated[str, shapes.one_of(RED_FLAGS)]] = []
    ill_since: str = ""


class WellnessDay(shapes.Shape):
    date: shapes.Day
    source: Annotated[str, Field(pattern=f"^({SOURCE_PATTERN}|{CHECK_IN})$")]
    values: dict[str, Any] = Field(min_length=1)


class Part(shapes.Shape):
    account: shapes.Account | None = None
    activities: list[shapes.Activity] = []
    wellness: list[WellnessDay] = []
    workouts: list[shapes.Workout] = []
    library: list[shapes.OwnWorkout] = []
    templates: list[shapes.PlanTemplate] = []


def is_own_export(data: bytes) -> bool:
    return data[:100].lstrip(BOM_UTF8 + b" \t\r\n")[:1] == b"{" and bool(layout.STAMP.search(data))


def read_own_export(data: bytes) -> FileContents:
    if (stamp := layout.STAMP.search(data)) and int(stamp[1]) > layout.VERSION:
        raise UnreadableFile("A later version of Soigneur wrote this export. Upgrade this site.")
    try:
        part = Part.model_validate_json(data.removeprefix(BOM_UTF8))
    except ValidationError as problem:
        raise UnreadableFile(f"This part of the export is damaged: {_cause(problem)}.") from None

    contents = FileContents("soigneur", account=part.account, restored=part.activities)
    contents.library, contents.templates = part.library, part.templates
    for workout in part.workouts:
        # A later version's library may have workouts that this one lacks.
        template = workout.template if library.find(workout.template) else ""
        contents.workouts.append(replace(WorkoutRecord(**dict(workout)), template=template))
    for day in part.wellness:
        if fault := _fault_in(day.source, day.values):
            contents.warnings.append(f"Left out {day.date} from {day.source}: {fault}.")
            contents.skipped += 1
        else:
            contents.wellness.append(WellnessRecord(day.date, dict(day.values), day.source))
    return contents


def _fault_in(source: str, values: dict[str, Any]) -> str | None:
    if source == CHECK_IN and (fault := _fault_in_check_in(values)):
        return fault
    for name, value in values.items():
        if not (source == CHECK_IN and name in CheckIn.model_fields) and not _fits(name, value):
            return f"{quoted(name)} cannot be {quoted(str(value))}"
    return None


def _fault_in_check_in(values: dict[str, Any]) -> str | None:
    try:
        if (answers := CheckIn.model_validate(values)).sick:
            dt.date.fromisoformat(answers.ill_since)
    except ValidationError as problem:
        return _cause(problem)
    except ValueError:
        return "ill_since is not a date"
    is_whole = not answers.sick or {"fever", "red_flags"} <= values.keys()
    return None if is_whole else "an illness needs fever and red_flags"


def _fits(name: str, value: object) -> bool:
    if name not in (*MEASURES, *DAYTIME):
        return isinstance(value, bool)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return False
    return QUANTITIES[name].allows(value)


def _cause(problem: ValidationError) -> str:
    first = problem.errors()[0]
    place, fault = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
    return f"{quoted(place)}: {fault}" if place else fault
