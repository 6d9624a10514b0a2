"""Activities, for the polls and for the year before an athlete connected."""

import datetime as dt
from operator import attrgetter

from agents.services.history import History
from agents.services.intervals import records
from agents.services.intervals.client import Client
from agents.services.intervals.replies import Listed
from agents.services.slices import Slice
from training.readers.records import ActivityRecord


class Activities(Slice[Listed]):
    def listed(self, first: dt.date, last: dt.date) -> list[Listed]:
        found = Client(self.connection, self.origin).activities(first, last)
        return sorted(found, key=attrgetter("start_date_local"), reverse=True)

    def file(self, listed: Listed) -> bytes | None:
        return Client(self.connection, self.origin).file(listed.id)

    def records(self, listed: Listed, in_file: list[ActivityRecord]) -> list[ActivityRecord]:
        return [records.from_file(listed, in_file) or records.summary(listed)]

    def device(self, listed: Listed) -> str:
        return records.device(listed)


# The list has no pages, so it is asked for in windows.
HISTORY = History(Activities, dt.timedelta(365), "of the past year", window=dt.timedelta(122))
