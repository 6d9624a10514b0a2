"""From the columns that activity lists have in common to activities."""

import datetime as dt
from collections.abc import Mapping
from functools import cache

from training.readers.records import ActivityRecord
from training.readers.sports import sport_named
from training.readers.tables.cells import clean_text
from training.readers.tables.dates import Moment
from training.readers.tables.names import read_names
from training.readers.vendors.measures import HEART_RATE, LOAD, METRES, POWER, RPE
from training.readers.vendors.sheet import Sheet

Activities = dict[int, ActivityRecord]

COMMON = {"metres": METRES, "load": LOAD, "rpe": RPE, "power": POWER, "np": POWER, "hr": HEART_RATE}


def activities(
    sheet: Sheet, starts: Mapping[int, dt.datetime | Moment], **given: Mapping[int, float]
) -> Activities:
    """By line, an activity for each row with a start.

    `given` has "moving" and "elapsed" in seconds, and any common field in a unit of its own.
    """
    figures = {**sheet.measures(**{f: m for f, m in COMMON.items() if f not in given}), **given}
    names, sports = read_names(sheet.column("name"), sheet.report), read_sports(sheet)
    found = {}
    for line in (row.line for row in sheet.table.rows):
        if line not in starts:
            sheet.warn(line, "has no date")
        elif sports.get(line) != "transition":
            values = {field: column[line] for field, column in figures.items() if line in column}
            sport, name = sports.get(line, "other"), names.get(line, "")
            found[line] = _activity(starts[line], sport, name, values)
    return found


def read_sports(sheet: Sheet) -> dict[int, str]:
    # As written, because the capitals in "AlpineSki" show where its words end.
    column, named = sheet.column("sport"), cache(lambda cell: sport_named(clean_text(cell)))
    return {line: named(column.written[line]) for line in column.values}


def _activity(
    start: dt.datetime | Moment, sport: str, name: str, values: Mapping[str, float]
) -> ActivityRecord:
    moving, elapsed = values.get("moving"), values.get("elapsed")
    return ActivityRecord(
        sport=sport,
        start=None if isinstance(start, Moment) else start,
        date=start.date if isinstance(start, Moment) else None,
        time=start.time if isinstance(start, Moment) else None,
        name=name,
        moving_s=_whole(moving or elapsed),
        elapsed_s=_whole(elapsed),
        distance_m=values.get("metres"),
        reported_load=values.get("load"),
        rpe=values.get("rpe"),
        average_power=values.get("power"),
        reported_normalized_power=values.get("np"),
        average_hr=values.get("hr"),
    )


def _whole(seconds: float | None) -> int | None:
    return None if seconds is None else round(seconds)
