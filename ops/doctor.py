"""Trying whatever a site has configured, with reads that send no message and store nothing."""

import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection as database
from django.utils import timezone

from agents.jobs import health
from agents.phrases import counted
from athletes import services, startup
from athletes.clients.errors import Failed, ServiceError
from athletes.models import Athlete, Connection
from athletes.services import Service
from athletes.transactions import Refused

# Of each service. A club's doctor should not spend everybody's quota.
MOST_CONNECTIONS = 5


@dataclass(frozen=True)
class Result:
    check: str
    ok: bool
    detail: str


def examine(athlete: Athlete | None = None) -> Iterator[Result]:
    """The site, and the connections of one athlete or of a few."""
    yield _result("jobs", _jobs)
    if settings.REDIS_URL:
        yield _result("redis", _redis)
    for service in services.registry().values():
        if service.is_configured:
            yield _result(service.key, partial(_site, service))
        if not service.is_set_up:
            continue
        made = athlete.connections if athlete else Connection.objects
        live = made.filter(service=service.key, athlete__is_active=True)
        live = live.exclude(state=Connection.State.CLOSING).select_related("athlete")
        # Those with a problem first.
        for each in live.order_by("-problem", "-pk")[:MOST_CONNECTIONS]:
            name = f"{service.key}:{each.athlete.username}"
            yield _result(name, partial(_connection, service, each))


def examine_database() -> Result:
    def check() -> str:
        startup.check_readable()
        return f"{database.display_name} is up to date, and the encryption key fits."

    return _result("database", check)


def _result(name: str, check: Callable[[], str]) -> Result:
    try:
        return Result(name, True, check())
    except (ServiceError, Refused, ImproperlyConfigured) as problem:
        return Result(name, False, " ".join([str(problem), *getattr(problem, "__notes__", ())]))
    except Exception as problem:
        # Not its message, which may quote a token or a reading.
        last = traceback.extract_tb(problem.__traceback__)[-1]
        where = f"{type(problem).__name__} in {last.filename}, line {last.lineno}"
        return Result(name, False, f"A fault in Soigneur: {where}.")


def _jobs() -> str:
    now, ticked = timezone.now(), health.last_tick()
    if ticked is None or now - ticked > health.LONGEST_SILENCE:
        # Whoever is setting a site up runs this before they start it.
        return "The scheduler is not running, so nothing syncs or is sent until it is."
    if stalled := [each for each in health.queues(now) if each.is_stalled]:
        waiting = counted(sum(each.waiting for each in stalled), "job")
        raise Failed(f"No worker is taking {waiting} in {', '.join(q.lane for q in stalled)}.")
    return "The scheduler is running, and no job is overdue."


def _redis() -> str:
    if not health.redis_answers():
        raise Failed("Redis does not answer at REDIS_URL.")
    return "Redis answers."


def _site(service: Service) -> str:
    given = zip(service.site_keys, service.credentials, strict=True)
    if missing := [name for name, value in given if not value]:
        raise Failed(f"{service.label} also needs {' and '.join(missing)}.")
    return service.check_site()


def _connection(service: Service, connection: Connection) -> str:
    if connection.state == Connection.State.REJECTED:
        raise Failed(f"{connection.problem} The athlete has to connect again.")
    return service.check(connection)
