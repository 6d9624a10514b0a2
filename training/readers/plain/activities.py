"""The rows of a plain CSV as activities."""

from training.readers.plain import fields
from training.readers.plain.sheet import Sheet
from training.readers.records import ActivityRecord
from training.readers.sports import sport_named
from training.readers.tables.flags import parse_flag

# If every time is earlier than this, the column probably says how long and not when.
EARLIEST_HOUR = 4


def read_activities(sheet: Sheet) -> dict[int, ActivityRecord]:
    times, names = sheet.times(), sheet.names()
    sports = sheet.read("sport", sport_named)
    minutes, loads, rpes = sheet.numbers("minutes"), sheet.numbers("load"), sheet.numbers("rpe")
    kms, races = sheet.numbers("distance_km"), sheet.read("race", parse_flag)

    if times and "minutes" not in sheet.columns and max(times.values()).hour < EARLIEST_HOUR:
        sheet.report.warn('The times were read as times of day. Head durations "minutes".')

    lines = {*sports, *minutes, *loads, *rpes}
    # Beside wellness values, a time or a note alone does not show that there was training.
    if sheet.columns.keys().isdisjoint(fields.WELLNESS):
        lines.update(times, names, filter(kms.get, kms))
    # An activity whose only size was refused would pass for one that cost nothing.
    sized = {*sheet.column("minutes").values, *sheet.column("load").values}
    lines -= sized - {*minutes, *loads}

    return {
        line: ActivityRecord(
            sport=sports.get(line, "other"),
            date=sheet.dates[line],
            time=times.get(line),
            name=names.get(line, ""),
            moving_s=round(minutes[line] * 60) if line in minutes else None,
            reported_load=loads.get(line),
            rpe=rpes.get(line),
            distance_m=round(kms[line] * 1000, 1) if kms.get(line) else None,
            listed_as_race=races.get(line),
        )
        for line in sorted(lines)
    }
