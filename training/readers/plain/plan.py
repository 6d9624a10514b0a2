"""The rows of a plain CSV as planned workouts."""

import re
from collections.abc import Container
from dataclasses import replace

from training.metrics.workouts import MAX_MINUTES
from training.readers.plain.sheet import Sheet
from training.readers.plans.options import NeedsUnit, PlanOptions
from training.readers.plans.rows import PlanRow, records_of, text_of
from training.readers.records import WorkoutRecord
from training.readers.sports import sport_named
from training.readers.tables.cells import BadCell, check_is_value, key_of
from training.readers.tables.durations import duration
from training.readers.tables.layout import Table

LENGTH = duration("minutes", 0, MAX_MINUTES)
# What else coaches head the workout's column, and what else shows that a sheet has their words.
WORDS, REMARKS = ("session", "training", "type", "activity", "description"), ("notes", "steps")
# Such as "45", "45 min", "45:00" and "1:30". Nobody plans to train before four in the morning.
NO_TIME_OF_DAY = re.compile(
    r"2[4-9]|[3-9]\d|[1-3]\d\d|.*\d ?(mins?|minutes|hours?|')"
    r"|(0?[0-3]|2[4-9]|[3-9]\d)( ?h|[:.])[^ap]*"
)


def has_steps(table: Table) -> bool:
    """As text, and not a diary's count of them."""
    places = [place for place, cell in enumerate(table.header.cells) if key_of(cell) == "steps"]
    step = re.compile(r"^'?\s*- ?.*\d ?[a-z]", re.MULTILINE)
    return any(step.search(row.cell(place)[:500]) for place in places[:1] for row in table.rows)


def has_words(table: Table) -> bool:
    return any(key_of(cell) in WORDS + REMARKS for cell in table.header.cells)


def with_a_workout_column(table: Table) -> Table:
    header, keys = table.header, [key_of(cell) for cell in table.header.cells]
    if place := next((keys.index(key) + 1 for key in WORDS if key in keys), None):
        cells = [*header.cells[: place - 1], "workout", *header.cells[place:]]
        return replace(table, header=header._replace(cells=cells))
    rows = [row._replace(cells=["", *row.cells]) for row in table.rows]
    return replace(table, header=header._replace(cells=["workout", *header.cells]), rows=rows)


def read_plan(sheet: Sheet, options: PlanOptions) -> dict[int, WorkoutRecord]:
    _take_lengths_from_time(sheet)
    times, names, sports = sheet.times(), sheet.names(), sheet.read("sport", sport_named)
    words, notes, steps = (_texts(sheet, name) for name in ("workout", "notes", "steps"))
    # A diary's column of that name counts the day's steps.
    steps = {line: text for line, text in steps.items() if not text.isdigit()}
    minutes = sheet.numbers("minutes", LENGTH)
    kms = _distances(sheet, options, timed=minutes)

    rows = [
        PlanRow(
            line,
            sheet.dates[line],
            words.get(line, ""),
            name=names.get(line, ""),
            time=times.get(line),
            sport=sports.get(line, ""),
            minutes=minutes.get(line, 0),
            metres=1000 * kms.get(line, 0),
            notes=notes.get(line, ""),
            steps=steps.get(line, ""),
        )
        for line in sorted({*words, *names, *sports, *steps, *filter(kms.get, kms)})
    ]
    records = records_of(rows, options, sheet.report)
    return {row.line: record for row, record in zip(rows, records, strict=True)}


def _take_lengths_from_time(sheet: Sheet) -> None:
    """Beside a distance, a coach's "Time" is more often how long than when."""
    values = sheet.column("time").values.values()
    lengths = sum(bool(NO_TIME_OF_DAY.fullmatch(value[:50])) for value in values)
    if "minutes" not in sheet.columns and 2 * lengths > len(values):
        sheet.columns["minutes"] = sheet.columns.pop("time")
        sheet.report.warn('The column "time" was read as how long each workout is, and not when.')


def _texts(sheet: Sheet, name: str) -> dict[int, str]:
    column, texts = sheet.column(name), {}
    for line, value in column.values.items():
        try:
            check_is_value(value[:50])
            texts[line] = text_of(column.written[line])
        except BadCell as fault:
            sheet.blame(name, line, str(fault))
    return texts


def _distances(sheet: Sheet, options: PlanOptions, timed: Container[int]) -> dict[int, float]:
    """A column headed only "distance" takes its unit from its cells, or from the athlete."""
    column = sheet.column("distance_km")
    bare = [line for line, value in column.values.items() if value[-1].isdigit()]
    if column.unit == "unsaid" and options.unit in ("km", "mi"):
        sheet.columns["distance_km"] = replace(column, unit=options.unit)
    elif column.unit == "unsaid" and bare:
        fix = 'Head the column "distance (km)" or "distance (mi)".'
        if line := next((line for line in bare if line not in timed), None):
            raise NeedsUnit(f"{column.about(line, 'has no unit')} {fix}")
        sheet.report.warn(f"The distances have no unit, so they were not read. {fix}")
        return {}
    return sheet.numbers("distance_km")
