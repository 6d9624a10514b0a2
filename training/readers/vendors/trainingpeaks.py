"""The workouts, done and planned, and the metrics that TrainingPeaks exports."""

import datetime as dt
import re
from dataclasses import replace

from training.metrics.workouts import KINDS, MAX_MINUTES
from training.readers.plans.rows import MAX_NOTES, steps_in, text_of
from training.readers.records import ActivityRecord, WellnessRecord, WorkoutRecord
from training.readers.tables.durations import duration
from training.readers.tables.layout import Table
from training.readers.tables.numbers import Quantity
from training.readers.tables.rows import Row
from training.readers.vendors.activities import activities
from training.readers.vendors.days import Days, wellness
from training.readers.vendors.layouts import Layout, Record, heading_key
from training.readers.vendors.measures import Measure, sleep_in, time_in
from training.readers.vendors.sheet import Sheet
from training.readers.vendors.workout_kinds import kind_of, sport_of
from training.sports import ENDURANCE

WORKOUTS = {
    "date": "WorkoutDay",
    "sport": "WorkoutType",
    "name": "Title",
    "moving": "TimeTotalInHours",
    "planned": "PlannedDuration",
    "planned_metres": "PlannedDistanceInMeters",
    "description": "WorkoutDescription",
    "comments": "CoachComments",
    "metres": "DistanceInMeters",
    "load": "TSS",
    "intensity": "IF",
    "rpe": "Rpe",
    "power": "PowerAverage",
    "hr": "HeartRateAverage",
}
PLANNED = Measure(duration("minutes", 0, MAX_MINUTES), "h")
PLANNED_METRES = Measure(Quantity(0, 2_000_000, "m"))
# A wrong threshold gives absurd factors. They matter only to a plan, and need no warning.
INTENSITY = Measure(Quantity(0, 99))

METRICS = {"date": "Timestamp", "type": "Type", "value": "Value"}
METRIC_TYPES = {
    "hrv": "HRV",
    "resting_hr": "Pulse",
    "sleep_hours": "Sleep Hours",
    "readiness": "Body Battery",
}
HIGHEST = re.compile(r"max ?: ?(\d+)", re.IGNORECASE)


def _read_workouts(sheet: Sheet) -> dict[int, Record]:
    moving = sheet.numbers("moving", time_in("h"))
    # A row whose time was refused is a damaged activity, and not a plan.
    damaged = sheet.report.lines()
    rows = activities(sheet, sheet.moments(), moving=moving)
    minutes, intensities = sheet.numbers("planned", PLANNED), sheet.numbers("intensity", INTENSITY)
    metres = sheet.numbers("planned_metres", PLANNED_METRES)
    found: dict[int, Record] = {}
    for line, row in rows.items():
        if row.moving_s or row.distance_m or row.average_hr:
            found[line] = row
        elif line not in damaged:
            length, far = round(minutes.get(line, 0)), round(metres.get(line, 0))
            if workout := _planned(sheet, line, row, length, far, intensities.get(line)):
                found[line] = workout
    return found


def _planned(
    sheet: Sheet, line: int, row: ActivityRecord, minutes: int, metres: int, intensity: float | None
) -> WorkoutRecord | None:
    kind = KINDS[kind_of(row.sport, row.name, intensity, minutes)]
    if row.date is None or (row.sport == "other" and not minutes and kind.key != "rest"):
        sheet.warn(line, "has no sport and no duration, and was taken for a note")
        return None
    sport = sport_of(row.sport, kind.key)
    description, comments = (
        text_of(sheet.column(field).written.get(line, "")) for field in ("description", "comments")
    )
    steps = steps_in(description, sport, minutes) if sport in ENDURANCE else ""
    if kind.key == "rest":
        minutes = metres = 0
    elif not (minutes or steps or (metres and sport)):
        minutes = kind.usual_minutes
        sheet.warn(line, f"gives no duration, so the usual {minutes} minutes were planned")
    notes = f"{'' if steps else description}\n\n{comments}".strip()[:MAX_NOTES]
    record = WorkoutRecord(row.date, kind.key, minutes, row.time, row.name, sport)
    return replace(record, metres=metres, notes=notes, steps=steps)


def _with_a_column_for_each_type(table: Table) -> Table:
    places = METRICS_LAYOUT.places(table.header.cells)
    date, kind, value = (places[field] for field in METRICS)
    types = [heading_key(heading) for heading in METRIC_TYPES.values()]
    rows = []
    for row in table.rows:
        if (key := heading_key(row.cell(kind))) in types:
            # Body Battery comes as "Min : 20 / Max : 85 / Avg : 50".
            highest = HIGHEST.search(row.cell(value)) if key == "bodybattery" else None
            reading = highest[1] if highest else row.cell(value)
            cells = [reading if column == key else "" for column in types]
            extra = row.cells[len(table.header.cells) :]
            rows.append(Row(row.line, [row.cell(date), *cells, *extra]))
    header = Row(table.header.line, [METRICS["date"], *METRIC_TYPES.values()])
    return replace(table, header=header, rows=rows)


def _read_metrics(sheet: Sheet) -> Days:
    """Of a day's several readings: the lowest pulse, the first HRV and the highest of the rest."""
    moments = sheet.moments()
    dates = {line: moment.date for line, moment in moments.items()}
    readings = wellness(sheet, dates, sleep_hours=sleep_in("h"))
    days: dict[dt.date, dict[str, float | bool]] = {}
    for line in sorted(readings, key=lambda line: moments[line].time or dt.time.min):
        day = days.setdefault(readings[line].date, {})
        for key, value in readings[line].values.items():
            earlier = day.setdefault(key, value)
            if key != "hrv":
                day[key] = min(earlier, value) if key == "resting_hr" else max(earlier, value)
    return {line: WellnessRecord(r.date, days[r.date]) for line, r in readings.items()}


METRICS_LAYOUT = Layout(
    "trainingpeaks",
    METRICS | METRIC_TYPES,
    tuple(METRICS),
    _read_metrics,
    tidy=_with_a_column_for_each_type,
)
LAYOUTS = (Layout("trainingpeaks", WORKOUTS, ("date", "sport"), _read_workouts), METRICS_LAYOUT)
