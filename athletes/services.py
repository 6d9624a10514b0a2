"""What any layer may ask about an outside service. `agents/services/` has the services."""

import datetime as dt
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings

from athletes.clients.errors import Failed

if TYPE_CHECKING:
    from athletes.models import Athlete, Connection

# `agents.apps` adds to it as Django starts. The services take long to import, so that waits.
LISTS: list[Callable[[], list["Service"]]] = []


class Service:
    # Stored, and in addresses. At most 12 characters.
    key: str
    label: str
    # The environment variables that hold the site's own registration with it.
    site_keys: tuple[str, ...] = ()
    # For athletes, where it takes something other than those for `is_set_up`.
    why_not_set_up = ""
    poll_every: dt.timedelta | None = None

    gives_wellness = False
    gives_activities = False
    gives_busy_times = False
    # It should have something every night, so that silence is worth a mention.
    is_worn = False
    is_for_messages = False

    @property
    def source(self) -> str:
        """Stored beside its values. Apart from the vendor's export files, whose terms differ."""
        return f"{self.key}_api"

    @property
    def credentials(self) -> list[str]:
        return [settings.SERVICE_KEYS.get(name, "") for name in self.site_keys]

    @property
    def is_set_up(self) -> bool:
        return all(self.credentials)

    def progress(self, connection: "Connection") -> str:
        """How far it has come, while a history is being fetched."""
        return ""

    @property
    def is_configured(self) -> bool:
        """Whether the host has given it settings, whole or not."""
        return any(self.credentials)

    def check_site(self) -> str:
        """For `doctor`: try those settings, and say what was found. Raises a ServiceError."""
        raise NotImplementedError

    def check(self, connection: "Connection") -> str:
        """Likewise for one athlete's connection. It sends no message, and quotes no reading."""
        if connection.problem:
            raise Failed(connection.problem)
        return "No fault is on record. Only a test message would try it."

    def plan_changed(self, athlete: "Athlete", cause: str, now: dt.datetime) -> None:
        """Queue whatever follows. A job of its own, so that an outage holds up no other service."""


@cache
def registry() -> dict[str, Service]:
    return {each.key: each for listed in LISTS for each in listed()}


def get(key: str) -> Service:
    return registry()[key]


def label(key: str) -> str:
    return registry()[key].label


def calendars() -> list[Service]:
    return [each for each in registry().values() if each.gives_busy_times]
