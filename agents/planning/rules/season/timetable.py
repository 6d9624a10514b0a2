"""When each of a day's sessions starts."""

import datetime as dt

from agents.planning.rules.season.inputs import Availability
from agents.planning.rules.season.ledger import Entry
from agents.planning.rules.season.result import Scheduled

# For a day with several sessions and no time of its own.
MORNING, EVENING = dt.time(7), dt.time(18)
HOURS_APART = dt.timedelta(hours=3)


def timetable(day: dt.date, entries: tuple[Entry, ...], free: Availability) -> list[Scheduled]:
    early, late = free.times[day.weekday()], free.evening_times[day.weekday()]
    if len(entries) == 1:
        is_late = entries[0].window and free.evening_minutes[day.weekday()]
        return [_at(entries[0], entries[0].time or ((late or EVENING) if is_late else early))]
    found: list[Scheduled] = []
    end = None
    for entry in sorted(entries, key=lambda entry: (entry.window, entry.follows)):
        usual = (late or EVENING) if entry.window else (early or MORNING)
        start = dt.datetime.combine(day, entry.time or usual)
        if end and not entry.time:
            start = end if entry.follows else max(start, end + HOURS_APART * (not late))
        # Whatever would start after midnight keeps its day.
        found.append(_at(entry, start.time() if start.date() == day else dt.time(23, 59)))
        end = start + dt.timedelta(minutes=entry.workout.minutes)
    return sorted(found, key=lambda each: each.time or dt.time.min)


def _at(entry: Entry, time: dt.time | None) -> Scheduled:
    is_test = entry.role == "target" and entry.workout.kind == "test"
    return Scheduled(entry.workout, time, is_test or entry.role == "commitment")
