"""Finds the layout that fits a header, and reads the table by it."""

from dataclasses import replace

from training.readers.records import (
    ActivityRecord,
    FileContents,
    UnreadableFile,
    UnrecognisedFile,
    WellnessRecord,
    WorkoutRecord,
)
from training.readers.tables.layout import Table
from training.readers.tables.report import Report
from training.readers.vendors import (
    elite_hrv,
    fitbit,
    garmin_activities,
    garmin_wellness,
    google_fit,
    hrv4training,
    intervals,
    oura,
    polar,
    strava,
    trainingpeaks,
    whoop,
)
from training.readers.vendors.days import merged
from training.readers.vendors.layouts import Layout
from training.readers.vendors.screening import sound_rows
from training.readers.vendors.sheet import Hints, Sheet

# The first that fits is taken. Strava shares headings with Garmin, and so comes before it.
LAYOUTS = (
    *strava.LAYOUTS,
    *trainingpeaks.LAYOUTS,
    *intervals.LAYOUTS,
    *oura.LAYOUTS,
    *whoop.LAYOUTS,
    *hrv4training.LAYOUTS,
    *elite_hrv.LAYOUTS,
    *fitbit.LAYOUTS,
    *polar.LAYOUTS,
    *google_fit.LAYOUTS,
    *garmin_activities.LAYOUTS,
    *garmin_wellness.LAYOUTS,
)


def layout_of(header: list[str]) -> Layout | None:
    return next((layout for layout in LAYOUTS if layout.fits(header)), None)


def read_export(layout: Layout, table: Table, report: Report, hints: Hints) -> FileContents:
    if layout.tidy:
        table = layout.tidy(table)
    table = replace(table, rows=sound_rows(table, layout, report))
    sheet = Sheet(table, layout.places(table.header.cells), report, hints)
    records = layout.read(sheet)
    if not records:
        if cause := report.first_about_a_line():
            raise UnreadableFile(f"No row could be read. {cause}")
        # Archives are full of files for months, or features, in which nothing was recorded.
        raise UnrecognisedFile("This export holds none of the values that are imported.")
    days = {line: day for line, day in records.items() if isinstance(day, WellnessRecord)}
    return FileContents(
        source=layout.source,
        activities=[record for record in records.values() if isinstance(record, ActivityRecord)],
        workouts=[record for record in records.values() if isinstance(record, WorkoutRecord)],
        wellness=merged(sheet, days),
        warnings=report.warnings(),
        skipped=len(report.lines() - records.keys()),
    )
