"""Reading an athlete's calendars, when one is added and at each poll."""

import datetime as dt
import hashlib
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from agentlog.content import Origin, suppressed
from agentlog.kinds import Kind
from agents.services import busy
from agents.services.calendar import addresses, client
from agents.services.calendar.addresses import Calendar
from agents.services.calendar.client import KEY
from agents.services.calendar.events import Reader
from athletes import connections
from athletes.clients.errors import ServiceError, Unavailable
from athletes.models import Athlete, Connection
from athletes.transactions import atomic_for

# A blip is not worth a message.
TELL_AFTER = dt.timedelta(hours=6)


def add(athlete: Athlete, pasted: str, options: Mapping[str, Any], origin: Origin) -> int:
    """Returns how many busy events it has in the coming days. Nothing is kept unless it is read."""
    before = connections.find(athlete, KEY)
    # Asked before the fetch as well as after, so that a refusal comes at once.
    addresses.number_for(client.WEBCAL.sub("https://", pasted), addresses.of(before))
    chosen = {**(before.options if before else {}), **options}
    reader = Reader.of(Connection(athlete=athlete, options=chosen), origin.now)
    address, data = client.find(pasted)
    spans, left_out = reader.read(data)

    with atomic_for(athlete, origin) as tx:
        known = addresses.of(connection := connections.working(athlete, KEY))
        number = addresses.number_for(address, known)
        if not known:
            athlete.busy_times.filter(service=KEY).delete()
        if not connection or str(number) not in connection.secrets:
            secrets = {str(each.number): each.address for each in known} | {str(number): address}
            summary = f"Added calendar {number}, to read when you are busy."
            connection = connections.connect(
                athlete, KEY, origin, secrets=secrets, options=options, summary=summary
            )
        busy.store(connection, spans, reader.window, number)
        read = Calendar(number, address, _digest(data, reader), tx.now.isoformat(), left_out)
        addresses.note(connection, read, tx.now)
    busy.resolve_conflicts(connection, origin)
    return len(spans)


def sync(connection: Connection, origin: Origin) -> None:
    """A calendar that fails holds up no other, and waits for the next poll."""
    reader = Reader.of(connection, origin.now)
    for calendar in addresses.of(connection):
        if not calendar.held_until or dt.datetime.fromisoformat(calendar.held_until) <= origin.now:
            _read(connection.athlete, calendar, reader, origin)
    if connections.working(connection.athlete, KEY):
        busy.resolve_conflicts(connection, origin)


def _read(athlete: Athlete, calendar: Calendar, reader: Reader, origin: Origin) -> None:
    spans, left_out, now = None, calendar.left_out, origin.now
    try:
        data = client.fetch(calendar.address)
        if (digest := _digest(data, reader)) != calendar.digest:
            spans, left_out = reader.read(data)
        after = Calendar(calendar.number, calendar.address, digest, now.isoformat(), left_out)
    except ServiceError as problem:
        wait = problem.retry_after if isinstance(problem, Unavailable) else None
        after = replace(
            calendar,
            problem=str(problem),
            failing_since=calendar.failing_since or now.isoformat(),
            held_until=(now + wait).isoformat() if wait else "",
        )
    with atomic_for(athlete, origin) as tx:
        connection = connections.working(athlete, KEY)
        # It may have been removed, or added again, while it was being fetched.
        if not connection or calendar not in addresses.of(connection):
            return
        if spans is not None:
            busy.store(connection, spans, reader.window, calendar.number)
        addresses.note(connection, after, now)
        if after.problem:
            is_lasting = now - dt.datetime.fromisoformat(after.failing_since) >= TELL_AFTER
            content = suppressed(
                "calendar_unreadable",
                f"Calendar {after.number} {'still cannot' if is_lasting else 'could not'} be read.",
                f"{after.problem} Its last known busy times are kept, and Soigneur asks before it "
                "moves a workout. If its address has changed, replace it under Connections.",
            )
            since = f"since:{after.failing_since}" if is_lasting else tx.today
            entry = tx.log(Kind.CALENDAR, content, key=f"calendar-unread:{after.number}:{since}")
            if is_lasting:
                tx.notify(entry)


def _digest(data: bytes, reader: Reader) -> str:
    """Most polls find nothing new. Google and Outlook stamp each event with the time of asking."""
    unstamped = re.sub(rb"\nDTSTAMP:\w+", b"", data)
    return hashlib.sha256(unstamped + repr(reader).encode()).hexdigest()
