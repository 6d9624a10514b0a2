"""From an activity as Garmin lists it, and its file, to the records that are stored."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import replace

from agents.services.garmin.client import Client
from agents.services.garmin.replies import Listed
from agents.services.history import History
from agents.services.slices import Slice, believed
from training.readers.offsets import believable_offset, is_virtual
from training.readers.records import ActivityRecord
from training.readers.sports import sport_named
from training.readers.tables.cells import clean_text
from training.readers.vendors import measures

SECONDS = measures.time_in("s")
# To before Garmin's first watch, and not to 1989, where a clock that was never set begins.
EVERYTHING = dt.timedelta(30 * 365)
# A slice is 11 requests, so this leaves the polls nearly half of Garmin's 100 in any minute.
PAUSE = dt.timedelta(seconds=15)


class Activities(Slice[Listed]):
    def listed(self, first: dt.date, last: dt.date) -> Iterable[Listed]:
        return Client(self.connection, self.origin).activities(first, last)

    def file(self, listed: Listed) -> bytes | None:
        return Client(self.connection, self.origin).file(listed.id)

    def records(self, listed: Listed, in_file: list[ActivityRecord]) -> list[ActivityRecord]:
        row = _summary(listed)
        if len(in_file) > 1 and all(leg.start for leg in in_file):
            # A triathlon is listed once, and its file has the legs.
            return [_labelled(leg, row) for leg in in_file]
        if len(in_file) != 1:
            return [row]
        # The start and the sport can be corrected at Garmin, and a device's clock can be unset.
        sport = in_file[0].sport if row.sport in ("other", "multisport") else row.sport
        record = replace(in_file[0], start=row.start, date=None, time=None, sport=sport)
        return [_labelled(record, row)]

    def device(self, listed: Listed) -> str:
        """Garmin asks to be credited. It also passes on what Zwift and others recorded."""
        return "Garmin" if listed.manufacturer == "GARMIN" else "Garmin Connect"


HISTORY = History(Activities, EVERYTHING, "of your whole history", EVERYTHING, PAUSE)


def _summary(listed: Listed) -> ActivityRecord:
    virtual = is_virtual(listed.type or "")
    timer, elapsed = believed(listed.timer_s, SECONDS), believed(listed.elapsed_s, SECONDS)
    ahead = None if virtual else listed.local_start - listed.start
    return ActivityRecord(
        sport=sport_named((listed.type or "").removesuffix("_v2")),
        start=listed.start.replace(tzinfo=dt.UTC),
        name=clean_text(listed.name or ""),
        moving_s=round(timer or elapsed or 0) or None,
        elapsed_s=round(elapsed or 0) or None,
        distance_m=believed(listed.distance, measures.METRES),
        average_power=believed(listed.average_power, measures.POWER),
        reported_normalized_power=believed(listed.normalized_power, measures.POWER),
        average_hr=believed(listed.average_hr, measures.HEART_RATE),
        utc_offset_minutes=believable_offset(ahead),
        is_virtual=virtual,
        listed_as_race=listed.event == "race",
    )


def _labelled(record: ActivityRecord, row: ActivityRecord) -> ActivityRecord:
    # The file has the better offset, as the list's may be only that of the account there.
    if not record.utc_offset_minutes and row.utc_offset_minutes is not None:
        record = replace(record, utc_offset_minutes=row.utc_offset_minutes)
    return replace(
        record,
        name=row.name or record.name,
        is_virtual=record.is_virtual or row.is_virtual,
        listed_as_race=row.listed_as_race,
    )
