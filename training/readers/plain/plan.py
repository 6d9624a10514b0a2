"""The rows of a plain CSV as planned workouts."""

from training.metrics.workouts import KINDS, MAX_MINUTES, WorkoutKind
from training.readers.plain.sheet import Sheet
from training.readers.records import WorkoutRecord
from training.readers.sports import sport_named
from training.readers.tables.cells import BadCell, key_of
from training.readers.tables.durations import duration
from training.readers.vendors.workout_kinds import sport_of
from training.sports import SPORTS

LENGTH = duration("minutes", 0, MAX_MINUTES)
ALIASES = {
    "off": "rest",
    "dayoff": "rest",
    "activerecovery": "recovery",
    "stretching": "mobility",
    "yoga": "mobility",
    "z2": "endurance",
    "zone2": "endurance",
    "sst": "sweet_spot",
    "vo2": "vo2max",
    "gym": "strength",
    "weights": "strength",
    "ftptest": "test",
}
KINDS_BY_KEY = {
    **{key_of(name): kind for kind in KINDS.values() for name in (kind.key, kind.label)},
    **{alias: KINDS[key] for alias, key in ALIASES.items()},
}
# "Long ride" and "Rest day" name a kind as well as "long" and "rest" do.
FILLERS = dict.fromkeys(("", "day", "session", "workout", "training", "intervals"), "")
FILLERS |= {sport.noun: sport.key for sport in SPORTS if sport.noun not in FILLERS}


def read_plan(sheet: Sheet) -> dict[int, WorkoutRecord]:
    times, names = sheet.times(), sheet.names()
    kinds, sports = sheet.read("workout", _parse_kind), sheet.read("sport", sport_named)
    minutes = sheet.numbers("minutes", LENGTH)
    if "minutes" not in sheet.columns:
        sheet.report.warn("There is no minutes column, so each workout has its usual length.")
    return {
        line: WorkoutRecord(
            date=sheet.dates[line],
            kind=kind.key,
            minutes=_length(sheet, line, kind, round(minutes.get(line, 0))),
            time=times.get(line),
            name=names.get(line, ""),
            sport=sport_of(sports.get(line, implied), kind.key),
        )
        for line, (kind, implied) in kinds.items()
    }


def _parse_kind(value: str) -> tuple[WorkoutKind, str]:
    """With the sport, if the words name one."""
    key = key_of(value)
    for filler, sport in FILLERS.items():
        if kind := KINDS_BY_KEY.get(key.removesuffix(filler)):
            return kind, sport
    raise BadCell(f"is not one of {', '.join(KINDS)}")


def _length(sheet: Sheet, line: int, kind: WorkoutKind, minutes: int) -> int:
    if kind.key == "rest":
        return 0
    if not minutes and "minutes" in sheet.columns:
        fault = f"gives no length, so the usual {kind.usual_minutes} minutes were planned"
        sheet.blame("minutes", line, fault)
    return minutes or kind.usual_minutes
