"""An athlete's calendars. Anywhere but on their own page, each is known only by its number."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings

from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from agents.services import busy
from agents.services.calendar.client import KEY
from athletes import connections
from athletes.clients import public
from athletes.models import Athlete, Connection
from athletes.transactions import Refused, atomic_for

MOST = 8


@dataclass(frozen=True)
class Calendar:
    number: int
    address: str = field(repr=False)
    # The rest is kept in the cursor. `digest` is of what was last read, and of how.
    digest: str = ""
    read_at: str = ""
    left_out: int = 0
    problem: str = ""
    failing_since: str = ""
    held_until: str = ""

    @property
    def host(self) -> str:
        return public.Target.of(self.address).host

    @property
    def last_read(self) -> dt.datetime | None:
        return dt.datetime.fromisoformat(self.read_at) if self.read_at else None

    @property
    def status(self) -> str:
        """Empty if all is well."""
        if self.problem:
            kept = "Its last known busy times are kept."
            return f"Calendar {self.number} could not be read. {self.problem} {kept}"
        if self.left_out:
            return f"Calendar {self.number} has events that could not be read, and are left out."
        return ""


def of(connection: Connection | None) -> list[Calendar]:
    if not connection or connection.state == Connection.State.CLOSING:
        return []
    return [
        Calendar(int(number), address, **connection.cursor.get(number, {}))
        for number, address in connection.secrets.items()
    ]


def number_for(address: str, known: list[Calendar]) -> int:
    """Its own, if it has been added before."""
    if settings.DEMO:
        raise Refused("The demo connects to nothing.")
    if same := [each for each in known if each.address == address]:
        return same[0].number
    if len(known) >= MOST:
        raise Refused(f"You have {MOST} calendars, which is the most. Remove one first.")
    return max((each.number for each in known), default=0) + 1


def note(connection: Connection, calendar: Calendar, now: dt.datetime) -> None:
    """Keep how reading it went, and say on the Connections page how all of them stand."""
    state: dict[str, Any] = {**vars(calendar)}
    del state["number"], state["address"]
    connections.remember(connection, **{str(calendar.number): state})
    _note_status(connection, now)


def remove(athlete: Athlete, number: int, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        connection = connections.working(athlete, KEY)
        if not connection or str(number) not in connection.secrets:
            return
        athlete.busy_times.filter(service=KEY, calendar=number).delete()
        del connection.secrets[str(number)]
        connection.cursor.pop(str(number), None)
        connection.save(update_fields=["secrets", "cursor"])
        _note_status(connection, tx.now)
        content = statement(f"Removed calendar {number}.", outcome={"service": KEY})
        tx.log(Kind.CONNECTION, content)
        # So that a move which was proposed for its sake is withdrawn.
        busy.resolve_conflicts(connection, origin)
        if not connection.secrets:
            connections.disconnect(athlete, KEY, origin, delete_data=False)


def _note_status(connection: Connection, now: dt.datetime) -> None:
    calendars = of(connection)
    connections.remember(connection, **{busy.HAS_UNREAD: any(each.problem for each in calendars)})
    oldest = min((each.last_read for each in calendars if each.last_read), default=now)
    worst_first = sorted(calendars, key=lambda each: not each.problem)
    connections.note_synced(connection, oldest, worst_first[0].status if calendars else "")
