"""How an athlete stands with each outside service, as the Connections pages show it."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from agents.services.base import Integration
from athletes import connections
from athletes.clients import breaker
from athletes.consent import has_consent
from athletes.jobs import JobKind
from athletes.models import Athlete, Connection, Job, Purpose

State = Connection.State

# Work that has waited longer than this is not about to happen, and the page stops polling.
PATIENCE = dt.timedelta(minutes=2)


@dataclass(frozen=True)
class Status:
    athlete: Athlete
    service: Integration
    now: dt.datetime

    @cached_property
    def connection(self) -> Connection | None:
        return connections.find(self.athlete, self.service.key)

    @property
    def live(self) -> Connection | None:
        """The connection, unless the athlete has asked to end it."""
        is_closing = self.connection and self.connection.state == State.CLOSING
        return None if is_closing else self.connection

    @property
    def has_lost_keys(self) -> bool:
        return bool(self.live) and not self.service.is_set_up

    @property
    def state(self) -> str:
        if self.has_lost_keys:
            return "Stopped"
        if self.tone == "warning":
            return "Out of sync"
        if self.connection:
            return self.connection.get_state_display()
        return "Not connected" if self.service.is_set_up else "Not set up"

    @property
    def tone(self) -> str:
        if not self.live:
            return ""
        if self.live.state == State.REJECTED or self.has_lost_keys:
            return "error"
        return "warning" if self.problem or self.paused_until else "success"

    @property
    def problem(self) -> str:
        return self.service.problem(self.live) if self.live else ""

    @property
    def panel_rows(self) -> Sequence[object]:
        return self.service.panel_rows(self.live) if self.live else ()

    @cached_property
    def paused_until(self) -> dt.datetime | None:
        """By the breaker, or because the service asked."""
        held = self.connection.held_until if self.connection else None
        pauses = filter(None, [breaker.paused_until(self.service.key), held])
        return max((until for until in pauses if until > self.now), default=None)

    @property
    def allowed(self) -> list[str]:
        if not (self.live and (provider := self.service.provider)):
            return []
        return [words for name, words in provider.scopes.items() if name in self.live.scopes]

    @property
    def not_allowed(self) -> list[str]:
        """Unticked on the service's page, or needed by a choice that was made since."""
        if not (self.live and (provider := self.service.provider)):
            return []
        wanted = provider.scopes_for(self.live.options)
        return [provider.scopes[name] for name in wanted if name not in self.live.scopes]

    @property
    def lacks_consent(self) -> bool:
        return self.service.gives_wellness and not has_consent(self.athlete, Purpose.BIOMETRICS)

    @cached_property
    def is_busy(self) -> bool:
        jobs = self.athlete.jobs.filter(
            kind__in=(JobKind.SYNC, JobKind.DISCONNECT, JobKind.DELETE_DATA),
            state=Job.State.OPEN,
            payload__service=self.service.key,
        )
        return jobs.filter(due_at__range=(self.now - PATIENCE, self.now)).exists()
