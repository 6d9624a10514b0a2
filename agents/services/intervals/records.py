"""From an activity as intervals.icu lists it, and its file, to the record that is stored."""

import datetime as dt
from dataclasses import replace

from agents.services.intervals.replies import Listed
from agents.services.slices import believed
from training.readers.offsets import believable_offset, is_virtual
from training.readers.records import ActivityRecord
from training.readers.sports import sport_named
from training.readers.tables.cells import clean_text
from training.readers.vendors import measures

SECONDS = measures.time_in("s")
# A leg of a multisport file stands for a listed activity if it is at least this much of it.
MOST_OF_IT = 0.8


def summary(listed: Listed) -> ActivityRecord:
    start, local = listed.start_date, listed.start_date_local
    start = start and start.replace(tzinfo=start.tzinfo or dt.UTC)
    virtual = is_virtual(listed.type or "")
    ahead = local.replace(tzinfo=dt.UTC) - start if start and not virtual else None
    moving = believed(listed.moving_time, SECONDS)
    elapsed = believed(listed.elapsed_time, SECONDS)
    return ActivityRecord(
        sport=sport_named(listed.type or ""),
        start=start,
        date=None if start else local.date(),
        time=None if start else local.time(),
        name="Strava activity" if listed.is_stub else clean_text(listed.name or ""),
        moving_s=round(moving or elapsed or 0) or None,
        elapsed_s=round(elapsed or 0) or None,
        distance_m=believed(listed.distance, measures.METRES),
        reported_load=believed(listed.icu_training_load, measures.LOAD),
        rpe=believed(listed.icu_rpe, measures.RPE),
        average_power=believed(listed.icu_average_watts, measures.POWER),
        reported_normalized_power=believed(listed.icu_weighted_avg_watts, measures.POWER),
        average_hr=believed(listed.average_heartrate, measures.HEART_RATE),
        utc_offset_minutes=believable_offset(ahead),
        is_virtual=virtual,
    )


def device(listed: Listed) -> str:
    name = clean_text(listed.device_name or "")
    lacks_credit = listed.source == "GARMIN_CONNECT" and "garmin" not in name.lower()
    return (f"Garmin {name}" if lacks_credit else name).strip()[:60]


def from_file(listed: Listed, records: list[ActivityRecord]) -> ActivityRecord | None:
    """With what the athlete can set at intervals.icu laid over it. None if it cannot be read."""
    row = summary(listed)
    if not (record := _recorded(row, records)):
        return None
    # The list has the better start: it can be corrected there, and a device's clock can be unset.
    if row.start or not record.start:
        record = replace(record, start=row.start, date=row.date, time=row.time)
    # The file has the better offset, as the list's may be only that of the account there.
    if not record.utc_offset_minutes and row.utc_offset_minutes is not None:
        record = replace(record, utc_offset_minutes=row.utc_offset_minutes)
    return replace(
        record,
        is_virtual=record.is_virtual or row.is_virtual,
        sport=record.sport if row.sport == "other" else row.sport,
        name=row.name or record.name,
        rpe=row.rpe or record.rpe,
        reported_load=row.reported_load or record.reported_load,
    )


def _recorded(row: ActivityRecord, records: list[ActivityRecord]) -> ActivityRecord | None:
    """Each leg of a triathlon may be listed apart, and come with the same file."""
    if len(records) == 1:
        return records[0]
    least = MOST_OF_IT * (row.moving_s or 0)
    legs = [
        (abs(record.start - row.start), index)
        for index, record in enumerate(records)
        if record.start and row.start and (record.elapsed_s or 0) >= least
    ]
    return records[min(legs)[1]] if legs else None
