"""From the columns that activity lists have in common to activities."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from training.readers.offsets import believable_offset, is_virtual
from training.readers.records import ActivityRecord
from training.readers.sports import sport_named
from training.readers.tables.cells import clean_text
from training.readers.tables.dates import Moment
from training.readers.vendors.measures import HEART_RATE, LOAD, METRES, POWER, RPE, time_in
from training.readers.vendors.sheet import Figures, Sheet

Activities = dict[int, ActivityRecord]

COMMON = {"metres": METRES, "load": LOAD, "rpe": RPE, "power": POWER, "np": POWER, "hr": HEART_RATE}
COMMON |= {"moving": time_in("s"), "elapsed": time_in("s")}


def activities(
    sheet: Sheet, starts: Mapping[int, dt.datetime | Moment], **given: Figures
) -> Activities:
    """By line, an activity for each row with a start. `given` replaces common fields."""
    figures, names = sheet.measures(**{**COMMON, **given}), sheet.names()
    # As written, because the capitals in "AlpineSki" show where its words end.
    column, named = sheet.column("sport"), cache(lambda cell: sport_named(clean_text(cell)))
    sports = {line: named(column.written[line]) for line in column.values}
    found = {}
    for line in (row.line for row in sheet.table.rows):
        if line not in starts:
            sheet.warn(line, "has no date")
        elif sports.get(line) != "transition":
            values = {field: column[line] for field, column in figures.items() if line in column}
            sport, name = sports.get(line, "other"), names.get(line, "")
            found[line] = _activity(starts[line], sport, name, values)
    return found


def with_offsets(sheet: Sheet, found: Activities, ahead: Mapping[int, dt.timedelta]) -> Activities:
    """`ahead` has, by line, the local time less UTC."""
    labels = sheet.column("sport").values
    return {
        line: replace(activity, is_virtual=True)
        if is_virtual(labels.get(line, ""))
        else replace(activity, utc_offset_minutes=believable_offset(ahead.get(line)))
        for line, activity in found.items()
    }


def _activity(
    start: dt.datetime | Moment, sport: str, name: str, values: Mapping[str, float]
) -> ActivityRecord:
    elapsed = values.get("elapsed")
    moving = values.get("moving") or elapsed
    return ActivityRecord(
        sport=sport,
        start=None if isinstance(start, Moment) else start,
        date=start.date if isinstance(start, Moment) else None,
        time=start.time if isinstance(start, Moment) else None,
        name=name,
        moving_s=None if moving is None else round(moving),
        elapsed_s=None if elapsed is None else round(elapsed),
        distance_m=values.get("metres"),
        reported_load=values.get("load"),
        rpe=values.get("rpe"),
        average_power=values.get("power"),
        reported_normalized_power=values.get("np"),
        average_hr=values.get("hr"),
    )
