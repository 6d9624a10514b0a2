"""Reads the three plain CSVs: activities, wellness and a plan. docs/importing.md has them."""

from training.readers.plain import fields
from training.readers.plain.activities import read_activities
from training.readers.plain.plan import read_plan
from training.readers.plain.sheet import Sheet
from training.readers.plain.wellness import read_wellness
from training.readers.plans.options import NO_OPTIONS, PlanOptions
from training.readers.records import FileContents, UnreadableFile
from training.readers.tables.layout import Table
from training.readers.tables.report import Report


def read_plain_table(
    table: Table, report: Report, options: PlanOptions = NO_OPTIONS
) -> FileContents:
    """Everything that can be read from the table. Raises UnreadableFile if that is nothing."""
    sheet = Sheet(table, report)

    is_plan = "workout" in sheet.columns
    has_activities = not is_plan and not sheet.columns.keys().isdisjoint(fields.ACTIVITY)
    workouts = read_plan(sheet, options) if is_plan else {}
    activities = read_activities(sheet) if has_activities else {}
    wellness, wellness_lines = read_wellness(sheet)

    landed = {*workouts, *activities, *wellness_lines}
    skipped = sheet.data_lines - landed
    for line in skipped:
        report.warn_once(f"Line {line} has no {'workout' if is_plan else 'values'}.", line=line)
    if not landed:
        cause = report.first_about_a_line() or "There are no values under the header."
        raise UnreadableFile(f"No row could be read. {cause}")
    return FileContents(
        source="csv",
        activities=list(activities.values()),
        wellness=wellness,
        workouts=list(workouts.values()),
        warnings=report.warnings(),
        skipped=len(skipped),
    )
