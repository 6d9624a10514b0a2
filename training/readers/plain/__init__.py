"""Reads the three plain CSVs: activities, wellness and a plan. docs/importing.md has them."""

import datetime as dt
from copy import deepcopy

from training.dates import DAY
from training.readers.plain import fields, plan
from training.readers.plain.activities import read_activities
from training.readers.plain.sheet import Sheet
from training.readers.plain.wellness import read_wellness
from training.readers.plans.options import PlanOptions
from training.readers.records import FileContents, UnreadableFile
from training.readers.tables.layout import Table
from training.readers.tables.report import Report


def read_plain_table(
    table: Table, report: Report, options: PlanOptions, today: dt.date
) -> FileContents:
    """Everything that can be read from the table. Raises UnreadableFile if that is nothing."""
    unused = deepcopy(report)
    sheet = Sheet(table, report)
    if "workout" not in sheet.columns and _is_a_plan_all_the_same(sheet, table, today):
        report = unused
        report.warn('The sheet has no "workout" column, but reads as a plan and not as a diary.')
        sheet = Sheet(plan.with_a_workout_column(table), report)

    is_plan = "workout" in sheet.columns
    has_activities = not is_plan and not sheet.columns.keys().isdisjoint(fields.ACTIVITY)
    workouts = plan.read_plan(sheet, options) if is_plan else {}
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


def _is_a_plan_all_the_same(sheet: Sheet, table: Table, today: dt.date) -> bool:
    """By its steps, or by describing training that has yet to be done."""
    if not sheet.columns.keys().isdisjoint((*fields.WELLNESS, "rpe")):
        return False
    ahead = sum(day > today + DAY for day in sheet.dates.values())
    has_begun = any(day < today for day in sheet.dates.values())
    return plan.has_steps(table) or (bool(ahead) and not has_begun and plan.has_words(table))
