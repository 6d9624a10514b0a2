"""How an athlete stands with each outside service, as the Connections pages show it."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property

from agents.jobs import providers
from agents.services.intervals import log_entries
from athletes import connections
from athletes.clients import breaker
from athletes.clients.oauth import Provider
from athletes.consent import has_consent
from athletes.jobs import JobKind
from athletes.models import Athlete, Connection, Job, Purpose, Service

State = Connection.State

PURPOSES = {
    Service.OURA: "Readiness, sleep, HRV and temperature, in time for the morning call.",
    Service.WHOOP: "Recovery, sleep and HRV, in time for the morning call.",
    Service.INTERVALS: "Activities in and workouts out, for Garmin, Wahoo and Zwift.",
    Service.GOOGLE: "Workouts in your calendar, fitted round your meetings.",
}
# Work that has waited longer than this is not about to happen, and the page stops polling.
PATIENCE = dt.timedelta(minutes=2)


@dataclass(frozen=True)
class Status:
    athlete: Athlete
    service: Service
    now: dt.datetime

    @property
    def purpose(self) -> str:
        return PURPOSES[self.service]

    @cached_property
    def provider(self) -> Provider | None:
        return providers.of(self.service)

    @cached_property
    def connection(self) -> Connection | None:
        return connections.find(self.athlete, self.service)

    @property
    def live(self) -> Connection | None:
        """The connection, unless the athlete has asked to end it."""
        is_closing = self.connection and self.connection.state == State.CLOSING
        return None if is_closing else self.connection

    @property
    def is_set_up(self) -> bool:
        return self.provider is None or self.provider.is_set_up

    @property
    def has_lost_keys(self) -> bool:
        return bool(self.live) and not self.is_set_up

    @property
    def takes_workouts(self) -> bool:
        return self.service in (Service.GOOGLE, Service.INTERVALS)

    @property
    def state(self) -> str:
        if self.has_lost_keys:
            return "Stopped"
        if self.tone == "warning":
            return "Out of sync"
        if self.connection:
            return self.connection.get_state_display()
        return "Not connected" if self.is_set_up else "Not set up"

    @property
    def tone(self) -> str:
        if not self.live:
            return ""
        if self.live.state == State.REJECTED or self.has_lost_keys:
            return "error"
        return "warning" if self.problem or self.paused_until else "success"

    @property
    def problem(self) -> str:
        if not self.live:
            return ""
        return self.live.problem or log_entries.what_is_unsent(self.live)

    @cached_property
    def paused_until(self) -> dt.datetime | None:
        """By the breaker, or because the service asked."""
        held = self.connection.held_until if self.connection else None
        pauses = filter(None, [breaker.paused_until(self.service), held])
        return max((until for until in pauses if until > self.now), default=None)

    @property
    def allowed(self) -> list[str]:
        if not (self.live and self.provider):
            return []
        return [words for name, words in self.provider.scopes.items() if name in self.live.scopes]

    @property
    def not_allowed(self) -> list[str]:
        """Unticked on the service's page, or needed by a choice that was made since."""
        if not (self.live and self.provider):
            return []
        wanted = self.provider.scopes_for(self.live.options)
        return [self.provider.scopes[name] for name in wanted if name not in self.live.scopes]

    @property
    def lacks_consent(self) -> bool:
        return self.service != Service.GOOGLE and not has_consent(self.athlete, Purpose.BIOMETRICS)

    @cached_property
    def is_busy(self) -> bool:
        jobs = self.athlete.jobs.filter(
            kind__in=(JobKind.SYNC, JobKind.DISCONNECT, JobKind.DELETE_DATA),
            state=Job.State.OPEN,
            payload__service=self.service.value,
        )
        return jobs.filter(due_at__range=(self.now - PATIENCE, self.now)).exists()
