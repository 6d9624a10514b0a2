"""The rows of a plain CSV as planned workouts."""

from collections.abc import Container
from dataclasses import replace

from training.metrics.workouts import MAX_MINUTES
from training.readers.plain.activities import EARLIEST_HOUR
from training.readers.plain.sheet import Sheet
from training.readers.plans.options import NeedsUnit, PlanOptions
from training.readers.plans.rows import PlanRow, records_of, text_of
from training.readers.records import WorkoutRecord
from training.readers.sports import sport_named
from training.readers.tables.cells import BadCell, check_is_value
from training.readers.tables.durations import duration

LENGTH = duration("minutes", 0, MAX_MINUTES)


def read_plan(sheet: Sheet, options: PlanOptions) -> dict[int, WorkoutRecord]:
    times, names, sports = sheet.times(), sheet.names(), sheet.read("sport", sport_named)
    words, notes, steps = (_texts(sheet, name) for name in ("workout", "notes", "steps"))
    # A diary's column of that name counts the day's steps.
    steps = {line: text for line, text in steps.items() if not text.isdigit()}
    minutes = sheet.numbers("minutes", LENGTH)
    kms = _distances(sheet, options, timed=minutes)
    if times and "minutes" not in sheet.columns and max(times.values()).hour < EARLIEST_HOUR:
        sheet.report.warn('The times were read as times of day. Head durations "minutes".')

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
