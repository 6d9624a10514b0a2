"""A program that lists a calendar's occurrences: iCalendar in, and JSON out.

It runs in a process of its own, for two reasons. A rule such as "each 30 February" spins inside
dateutil, where nothing can interrupt it. And icalendar keeps the time zones that a file defines
for the life of the process, so one athlete's "Customized Time Zone" would become everyone's.
"""

import datetime as dt
import json
import os
import re
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from zoneinfo import ZoneInfo

import recurring_ical_events
from icalendar import Calendar, Component

# Exit statuses. Python's own is 1.
UNREADABLE, RUNAWAY, TOO_MANY = 3, 4, 5
MOST_OCCURRENCES = 3000
# Of processor time, so that a busy machine refuses nothing.
SECONDS_A_SERIES, SECONDS_IN_ALL = 1.5, 30
# An all-day or floating event is compared with the window before it has a zone.
MARGIN = dt.timedelta(2)
LAST_YEAR = 2400


class Watchdog(threading.Thread):
    daemon = True
    series_ends_at = float("inf")

    def run(self) -> None:
        while (spent := time.process_time()) < min(self.series_ends_at, SECONDS_IN_ALL):
            time.sleep(0.05)
        os._exit(RUNAWAY if spent < SECONDS_IN_ALL else TOO_MANY)


def main(zone: ZoneInfo, first: dt.date, last: dt.date) -> None:
    (watchdog := Watchdog()).start()
    try:
        calendars = Calendar.from_ical(_without_past(sys.stdin.buffer.read(), first), multiple=True)
    except Exception:
        sys.exit(UNREADABLE)
    found: list[dict[str, Any]] = []
    left_out = 0
    for series in (each for calendar in calendars for each in _series(calendar)):
        watchdog.series_ends_at = time.process_time() + SECONDS_A_SERIES
        try:
            events = recurring_ical_events.of(_mended(series)).between(first, last)
            if len(found) + len(events) > MOST_OCCURRENCES:
                sys.exit(RUNAWAY if len(events) > MOST_OCCURRENCES else TOO_MANY)
            found += [_described(event, series, zone) for event in events]
        # The libraries raise all sorts for a broken event, which must not keep out the others.
        except Exception:
            left_out += 1
    json.dump({"occurrences": found, "left_out": left_out}, sys.stdout)


def _without_past(data: bytes, first: dt.date) -> bytes:
    """Years of single events would take far longer to parse than all the rest."""

    def is_over(piece: bytes) -> bool:
        end = re.search(rb"\nDTEND[^\n]{0,200}:(\d{8})(T\d{6}Z?)?\r?\n", piece)
        recurs = re.search(rb"\n(RRULE|RDATE|RECURRENCE-ID|END:VCALENDAR)", piece, re.IGNORECASE)
        is_event = piece.startswith(b"BEGIN:VEVENT")
        return bool(is_event and end and not recurs and end[1].decode() < f"{first:%Y%m%d}")

    pieces = re.split(rb"(?<=\nEND:VEVENT\r\n)|(?<=\nEND:VEVENT\n)", data)
    return b"".join(piece for piece in pieces if not is_over(piece))


def _series(calendar: Component) -> Iterator[Component]:
    """A calendar for each event, with its moved and cancelled instances."""
    by_uid = defaultdict(list)
    for event in calendar.walk("VEVENT"):
        by_uid[str(event.get("UID") or id(event))].append(event)
    for events in by_uid.values():
        # Some exporters give many single events one id, of which the library would keep one.
        is_one = any("RRULE" in e or "RECURRENCE-ID" in e or e.get("SEQUENCE") for e in events)
        for group in [events] if is_one else [[event] for event in events]:
            series = calendar.copy()
            series.subcomponents = group
            yield series


def _mended(series: Any) -> Any:
    for event in series.subcomponents:
        start = event["DTSTART"].dt
        # An event "without end" runs to the year 9999, which overflows the library's sums.
        if "DTEND" in event and event["DTEND"].dt.year > LAST_YEAR:
            event.DTEND = event["DTEND"].dt.replace(year=LAST_YEAR)
        for rule in _all(event, "RRULE"):
            until = rule.get("UNTIL", [None])[0]
            # The whole of that day counts, where the library would stop at its start.
            if type(until) is dt.date and isinstance(start, dt.datetime):
                end = dt.datetime.combine(until, dt.time(23, 59, 59), start.tzinfo)
                rule["UNTIL"] = [end.astimezone(dt.UTC) if start.tzinfo else end]
    return series


def _described(event: Any, calendar: Component, zone: ZoneInfo) -> dict[str, Any]:
    start, end = event["DTSTART"].dt, event["DTEND"].dt
    # Some programs end a day's event on the same day.
    if type(start) is dt.date and start == end:
        end += dt.timedelta(1)
    guests = {
        str(guest).lower().removeprefix("mailto:"): str(guest.params.get("PARTSTAT")).upper()
        for guest in _all(event, "ATTENDEE")
    }
    words = f"{event.get('URL', '')} {event.get('DESCRIPTION', '')}"
    return {
        "start": _instant(start, zone),
        "end": _instant(end, zone),
        "uid": str(event.get("UID", ""))[:200],
        "title": str(event.get("SUMMARY", ""))[:200],
        "status": str(event.get("STATUS", ""))[:20].upper(),
        "transparency": str(event.get("TRANSP", ""))[:20].upper(),
        "shown_as": str(event.get("X-MICROSOFT-CDO-BUSYSTATUS", ""))[:20].upper(),
        "calendar_name": str(calendar.get("X-WR-CALNAME", ""))[:200].lower(),
        "has_guests": bool(guests),
        "declined_by": [name[:200] for name, said in guests.items() if said == "DECLINED"][:50],
        "links": re.findall(r"https?://[^\s<>\"]{1,200}", words)[-20:],
    }


def _all(event: Component, name: str) -> list[Any]:
    value = event.get(name, [])
    return value if isinstance(value, list) else [value]


def _instant(moment: dt.date, zone: ZoneInfo) -> str:
    """A day, or a time with no zone, is by the athlete's clock wherever they now are."""
    at = moment if isinstance(moment, dt.datetime) else dt.datetime.combine(moment, dt.time())
    return at.replace(tzinfo=at.tzinfo or zone).astimezone(dt.UTC).isoformat()


if __name__ == "__main__":
    first_day, last_day = map(dt.date.fromisoformat, sys.argv[2:])
    main(ZoneInfo(sys.argv[1]), first_day - MARGIN, last_day + MARGIN)
