"""From what a plan says of each workout, in whatever layout, to its record."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from training.library import text as workout_text
from training.library.written import UnreadableWorkout
from training.metrics.workouts import GYM_KINDS, KINDS, MAX_MINUTES
from training.readers.plans import names
from training.readers.plans.lengths import METRES, NUMBER, Length, length_in
from training.readers.plans.options import UNITS, NeedsUnit, PlanOptions
from training.readers.records import WorkoutRecord
from training.readers.tables.cells import INVISIBLE, clean_text, quoted
from training.readers.tables.report import Report
from training.readers.tables.sheet import FORMULA_GUARD, MAX_NAME_LENGTH
from training.sports import CYCLING, ENDURANCE, RUNNING, SWIMMING, get_sport

MAX_NOTES, MAX_METRES = 4000, 2_000_000
# A distance with no sport is a run up to here, and no bare number is a run beyond it.
LONGEST_RUN_M, LONGEST_BARE_RUN_M = 43_000, 82_000
# Beyond this, a swim's metres have been put in a column of kilometres.
LONGEST_SWIM_M = 50_000
# A smaller number is unlikely to be the minutes of a whole workout.
FEWEST_MINUTES = 15
DAYS_AWAY = ("travel", "travel day", "massage", "holiday", "vacation", "sick")


@dataclass(frozen=True)
class PlanRow:
    line: int
    date: dt.date
    # A kind, or any words for the workout.
    words: str
    name: str = ""
    time: dt.time | None = None
    sport: str = ""
    minutes: float = 0
    metres: float = 0
    notes: str = ""
    steps: str = ""
    # What a message calls it, if not by its line.
    place: str = ""

    def about(self, fault: str) -> str:
        called = quoted(self.words or self.name or self.sport)
        return f"{self.place or f'Line {self.line}'}: {called} {fault}."


def records_of(
    rows: Sequence[PlanRow], options: PlanOptions, report: Report, *, is_grid: bool = False
) -> list[WorkoutRecord]:
    """One for each row. In a grid, a bare number is a length, and one sport goes without saying."""
    reader = _Reader(rows, options, report, is_grid)
    return [reader.record(row) for row in rows]


def text_of(cell: str) -> str:
    """With its line breaks, however the file spelled them."""
    lines = FORMULA_GUARD.sub("", cell.strip()).replace("\\n", "\n").splitlines()
    return "\n".join(INVISIBLE.sub("", line).rstrip() for line in lines).strip()


def steps_in(description: str, sport: str, minutes: float) -> str:
    """A description counts as steps only if all have targets, and they last as long as stated."""
    if not re.search(r"^\s*- ?.*\d", description, re.MULTILINE):
        return ""
    try:
        written = workout_text.read(description, sport if sport in ENDURANCE else "")
    except UnreadableWorkout:
        return ""
    has_targets = not any(step.by_feel for step in written.session.steps)
    agrees = not minutes or abs(written.minutes - minutes) <= 0.15 * minutes
    return description if has_targets and agrees else ""


class _Reader:
    def __init__(
        self, rows: Sequence[PlanRow], options: PlanOptions, report: Report, is_grid: bool
    ) -> None:
        self.options, self.report, self.is_grid = options, report, is_grid
        self.said: set[str] = set()
        sports = [_sport(row) for row in rows]
        lengths = [length_in(row.words, sport) for row, sport in zip(rows, sports, strict=True)]
        units = {each.unit for each in lengths} & {"km", "mi"}
        self.unit = options.unit or (units.pop() if len(units) == 1 else "")
        distances = [
            row.metres or length.metres or length.bare * METRES.get(self.unit, 0)
            for row, sport, length in zip(rows, sports, lengths, strict=True)
            if not sport
        ]
        self.usual_sport = options.sport or _usual_sport(sports, distances)

    def record(self, row: PlanRow) -> WorkoutRecord:
        spelled = names.kind_spelled(row.words)
        # A grid's "5" is no name, once it has been read as a length.
        is_number = self.is_grid and re.fullmatch(NUMBER, row.words)
        name = row.name or ("" if spelled else _one_line(row.words))
        notes = row.notes
        if not spelled and clean_text(row.words) not in (clean_text(name), ""):
            notes = f"{text_of(row.words)}\n{notes}".strip()
        sport = _sport(row)
        kind = spelled[0] if spelled else _kind(row, sport)
        record = WorkoutRecord(row.date, kind, 0, row.time, name, sport, notes=notes)
        if kind == "rest":
            record = replace(record, sport="", notes=f"{notes}\n{row.steps}".strip())
        elif row.steps:
            record = self._with_steps(row, record)
        if kind != "rest" and not record.steps:
            record = self._with_length(row, record, is_spelled=bool(spelled))
            if is_number and (record.metres or self.unit == "min"):
                record = replace(record, name="")
        if len(record.notes) > MAX_NOTES:
            self._warn(row, f"has notes that were cut to {MAX_NOTES:,} characters")
        return replace(record, notes=record.notes[:MAX_NOTES])

    def _with_steps(self, row: PlanRow, record: WorkoutRecord) -> WorkoutRecord:
        if record.kind in GYM_KINDS:
            return replace(record, notes=f"{record.notes}\n{row.steps}".strip())
        try:
            written = workout_text.read(row.steps, record.sport or self.options.sport)
        except UnreadableWorkout as problem:
            where = f"In their line {problem.line}: " if problem.line else ""
            self._warn(row, f"has steps that were kept as notes. {where}{problem.cause[:-1]}")
            return replace(record, notes=f"{record.notes}\n{row.steps}".strip())
        is_timed = not any(step.metres for step in written.session.steps)
        if row.minutes and is_timed and abs(row.minutes - written.minutes) > 1:
            self._warn(row, f"lasts {written.minutes} minutes by its steps, not {row.minutes:g}")
        # Steps cannot show that a session is a race, a test or the week's long one.
        kind = record.kind if record.kind in ("race", "test", "long") else ""
        name = record.name or written.name
        return replace(record, kind=kind, name=name, sport=written.sport, steps=row.steps)

    def _with_length(self, row: PlanRow, record: WorkoutRecord, is_spelled: bool) -> WorkoutRecord:
        kind, sport = record.kind or "endurance", record.sport
        length = Length(row.minutes, row.metres)
        if sport == SWIMMING and row.metres > LONGEST_SWIM_M:
            self._warn(row, 'is too far for a swim. For metres, write the unit, as in "1500 m"')
            length = Length(row.minutes)
        if not (length.minutes or length.metres):
            length = self._length_in_words(row, kind, sport)
        takes_usual = self.is_grid or self.options.sport or length.metres
        if not sport and takes_usual and kind not in GYM_KINDS:
            is_far = length.metres > LONGEST_RUN_M
            sport = self.usual_sport or ((CYCLING if is_far else RUNNING) if length.metres else "")
            if sport and not self.options.sport:
                self._say(f"Workouts that name no sport were taken as {sport}.")
        is_only_length = not re.search(r"[^\W\d_]{3}", re.sub(r"(?i)miles?|min\w*", "", row.words))
        if not (record.kind or record.sport or is_only_length):
            self._warn(row, "was kept as written, and counts as endurance")
        minutes = round(length.minutes)
        if not (minutes or length.metres):
            is_general = kind == "endurance" and not is_spelled
            minutes = get_sport(sport).session_minutes if is_general else KINDS[kind].usual_minutes
            self._warn(row, f"gives no length, so the usual {minutes} minutes were planned")
        return replace(record, kind=kind, sport=sport, minutes=minutes, metres=round(length.metres))

    def _length_in_words(self, row: PlanRow, kind: str, sport: str) -> Length:
        length = length_in(row.words, sport)
        # Beside "Threshold", the name "20 min" is the length of an effort, and not of the whole.
        if not row.words:
            length = replace(length_in(row.name, sport), bare=0)
        metres = names.race_metres(row.words or row.name)
        if metres and not length.metres and (kind == "race" or "park" in row.words.lower()):
            return Length(length.minutes, metres)
        if length.bare:
            length = self._bare(row, length, kind, sport)
        # "VO2max 4 min" gives the length of an effort.
        is_brief = KINDS[kind].hard and kind != "race" and 0 < length.minutes < FEWEST_MINUTES
        is_part = is_brief or (kind == "test" and not self.is_grid)
        is_absurd = length.minutes > MAX_MINUTES or length.metres > MAX_METRES
        return Length() if is_part or is_absurd else length

    def _bare(self, row: PlanRow, length: Length, kind: str, sport: str) -> Length:
        if not (self.is_grid or self.options.unit):
            return Length()
        number, is_usual = length.bare, kind not in GYM_KINDS and sport in ("", self.usual_sport)
        if length.unit == "m" and (self.unit == "km" or not is_usual):
            return Length(minutes=number) if number >= FEWEST_MINUTES else Length()
        if length.unit == "m" and self.unit == "mi" and number >= FEWEST_MINUTES:
            self._warn(row, 'was read as miles. For minutes, write "min"')
        if self.unit == "min" or (
            not is_usual and (sport not in ENDURANCE) and number >= FEWEST_MINUTES
        ):
            return Length(minutes=number)
        if not is_usual:
            return Length()
        if not self.unit:
            raise NeedsUnit(
                row.about("has no clear unit")
                + " Say whether the plan is in kilometres, miles or minutes."
            )
        if not self.options.unit:
            self._say(f"Numbers with no unit were read as {UNITS[self.unit]}, like the others.")
        metres = number * METRES[self.unit]
        is_too_far = (sport or self.usual_sport) != CYCLING and metres > LONGEST_BARE_RUN_M
        return Length() if is_too_far else Length(metres=metres)

    def _warn(self, row: PlanRow, fault: str) -> None:
        """Once for each wording, since a grid has the same "Cross" every week."""
        if (key := f"{row.words or row.name} {fault}") not in self.said:
            self.said.add(key)
            self.report.warn(row.about(fault), line=row.line)

    def _say(self, message: str) -> None:
        if message not in self.said:
            self.said.add(message)
            self.report.warn(message)


def _one_line(words: str) -> str:
    return FORMULA_GUARD.sub("", clean_text(words)).strip("*")[:MAX_NAME_LENGTH].rstrip()


def _sport(row: PlanRow) -> str:
    """Beside a kind, the name is only a name: a "Tempo" called "Run up the Alpe" may be a ride."""
    if row.sport:
        return "" if row.sport in ("other", "race", "day_off", "rest") else row.sport
    if spelled := names.kind_spelled(row.words):
        return spelled[1]
    return names.sport_in(row.words) or names.sport_in(row.name)


def _kind(row: PlanRow, sport: str) -> str:
    if row.words.lower() in DAYS_AWAY and not row.minutes:
        return "rest"
    if row.sport in ("day_off", "rest", "race"):
        return "race" if row.sport == "race" else "rest"
    kind = names.kind_in(row.words) or names.kind_in(row.name)
    if kind == "rest" and (row.minutes or row.metres) and row.sport:
        kind = ""
    return kind if kind == "rest" else get_sport(sport).kind or kind


def _usual_sport(sports: list[str], distances: list[float]) -> str:
    """What a plan's author did not think it worth saying."""
    named = set(sports) & {RUNNING, CYCLING}
    if known := sorted(filter(None, distances)):
        # A runner's plan may have the odd ride, but a rider's distances are longer.
        is_short = known[len(known) // 2] <= LONGEST_RUN_M / 2
        return RUNNING if is_short or named == {RUNNING} else CYCLING if named else ""
    return named.pop() if len(named) == 1 else ""
