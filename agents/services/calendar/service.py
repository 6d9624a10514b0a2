import datetime as dt
from collections.abc import Mapping
from typing import Any

from django.utils import timezone

from agentlog.content import Origin
from agents.phrases import counted
from agents.services.base import Integration
from agents.services.calendar import addresses, client, forms, reading
from agents.services.calendar.events import Reader
from athletes import connections
from athletes.clients.errors import Failed, ServiceError
from athletes.models import Athlete, Connection, Job


class AnyCalendar(Integration):
    key = client.KEY
    label = "iCalendar"
    source_name = "calendar"
    purpose = "Workouts fitted round your meetings in iCloud, Outlook, Nextcloud or another."
    policy = (
        "the calendars whose addresses you give are read to find when you are busy. "
        "Only those times are kept."
    )
    disconnect_warning = "Your calendars’ addresses and busy times are forgotten."
    delete_warning = "What the log says about when you were busy is erased."
    key_allows = "reading the calendars whose addresses you gave"
    key_afterwards = "An address itself works until you stop sharing that calendar."
    panel = "calendar/addresses.html"
    key_form = forms.AddressForm
    options_form = forms.OptionsForm
    poll_every = dt.timedelta(minutes=15)
    gives_busy_times = True
    slow_imports = ("agents.services.calendar.expand",)

    def connect(
        self, athlete: Athlete, key: str, options: Mapping[str, Any], origin: Origin
    ) -> None:
        reading.add(athlete, key, options, origin)

    def panel_rows(self, connection: Connection) -> list[addresses.Calendar]:
        return addresses.of(connection)

    def sync(self, job: Job, connection: Connection, origin: Origin) -> None:
        reading.sync(connection, origin)

    def check(self, connection: Connection) -> str:
        reader, calendars = Reader.of(connection, timezone.now()), addresses.of(connection)
        events = 0
        for calendar in calendars:
            try:
                events += len(reader.read(client.fetch(calendar.address))[0])
            except ServiceError as problem:
                raise Failed(f"Calendar {calendar.number} could not be read. {problem}") from None
        return f"Read {counted(len(calendars), 'calendar')}, with {counted(events, 'busy event')}."

    def plan_changed(self, athlete: Athlete, cause: str, now: dt.datetime) -> None:
        if connection := connections.working(athlete, self.key):
            connections.sync_soon(connection, cause, now)
