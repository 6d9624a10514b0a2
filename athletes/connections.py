"""Connecting to an outside service, and what becomes of the connection."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db.models import QuerySet

from agentlog.content import Origin, statement, suppressed
from agentlog.kinds import Kind
from athletes import jobs, services
from athletes.clients.errors import Rejected, ServiceError, Unavailable
from athletes.jobs import JobKind
from athletes.models import Athlete, Connection, Job
from athletes.transactions import Refused, atomic_for

State = Connection.State
# Under this key a cursor may hold health data, which goes when wellness is deleted.
READINGS = "readings"


def find(athlete: Athlete, service: str) -> Connection | None:
    """In whatever state."""
    return athlete.connections.filter(service=service).first()


def working(athlete: Athlete, service: str) -> Connection | None:
    return athlete.connections.filter(service=service, state=State.CONNECTED).first()


def needing_reconnection(athlete: Athlete) -> QuerySet[Connection]:
    return athlete.connections.filter(state=State.REJECTED).order_by("pk")


def open_jobs(athlete: Athlete, kind: JobKind, service: str) -> QuerySet[Job]:
    return athlete.jobs.filter(kind=kind, state=Job.State.OPEN, payload__service=service)


def connect(
    athlete: Athlete,
    service: str,
    origin: Origin,
    *,
    secrets: Mapping[str, Any],
    scopes: Sequence[str] = (),
    remote_id: str = "",
    options: Mapping[str, Any] | None = None,
    summary: str = "",
    allowed: Sequence[str] = (),
) -> Connection:
    """Connecting again replaces the credentials, and keeps the athlete's options.

    `allowed` is the scopes in words, for the log.
    """
    if settings.DEMO:
        raise Refused("The demo connects to nothing.")
    with atomic_for(athlete, origin) as tx:
        connection = find(athlete, service) or Connection(athlete=athlete, service=service)
        verb = "Reconnected" if connection.pk else "Connected"
        if connection.remote_id != remote_id or connection.state == State.CLOSING:
            connection.cursor, connection.synced_at = {}, None
        connection.state, connection.problem, connection.held_until = State.CONNECTED, "", None
        connection.secrets, connection.scopes = dict(secrets), list(scopes)
        connection.remote_id, connection.connected_at = remote_id, tx.now
        connection.options = {**connection.options, **(options or {})}
        connection.save()
        # Revoking the old token could take the new one with it.
        open_jobs(athlete, JobKind.DISCONNECT, service).update(state=Job.State.DONE)

        outcome = {"service": service, "state": "connected"}
        text = summary or f"{verb} {services.label(service)}."
        reasons = [f"Allowed: {words}." for words in allowed]
        tx.log(Kind.CONNECTION, statement(text, *reasons, outcome=outcome))
        tx.reset_next_tick()
        sync_soon(connection, "connected", tx.now)
        return connection


def change_options(
    athlete: Athlete, service: str, options: Mapping[str, Any], said: str, origin: Origin
) -> None:
    """`said` is the new choice in words, for the log."""
    with atomic_for(athlete, origin) as tx:
        if not (connection := find(athlete, service)):
            raise Refused(f"{services.label(service)} is not connected.")
        if (merged := {**connection.options, **options}) != connection.options:
            connection.options = merged
            connection.save(update_fields=["options"])
            summary = f"Settings for {services.label(service)} changed."
            tx.log(Kind.CONNECTION, statement(summary, said, outcome={"service": service}))
            sync_soon(connection, Kind.SETTINGS, tx.now)


def disconnect(athlete: Athlete, service: str, origin: Origin, *, delete_data: bool) -> None:
    """Nothing more is read or sent from here on. Jobs revoke the token and delete the data."""
    with atomic_for(athlete, origin) as tx:
        connection = find(athlete, service)
        if not connection and not delete_data:
            return
        athlete.connections.filter(service=service).update(state=State.CLOSING, next_sync_at=None)
        summary = f"Disconnected {services.label(service)}."
        if not connection:
            summary = f"Asked to delete what came from {services.label(service)}."
        outcome = {"service": service, "state": "disconnected", "delete_data": delete_data}
        entry = tx.log(Kind.CONNECTION, statement(summary, outcome=outcome))
        if connection:
            tx.queue(JobKind.DISCONNECT, entry, service=service, delete_data=delete_data)
        # A job of its own, so that deleting never waits for a service that is down.
        if delete_data:
            tx.queue(JobKind.DELETE_DATA, entry, service=service)


def fetch_afresh(connection: Connection, now: dt.datetime) -> None:
    """Have the next sync start from nothing, as the first did."""
    _row(connection).update(cursor={})
    sync_soon(connection, "connected", now)


def sync_soon(connection: Connection, cause: str, now: dt.datetime) -> None:
    service = services.get(connection.service)
    if connection.state == State.CONNECTED and service.poll_every:
        _row(connection).update(next_sync_at=now + service.poll_every)
        jobs.enqueue_afresh(
            connection.athlete, JobKind.SYNC, cause=cause, due_at=now, service=service.key
        )


def remember(connection: Connection, **cursor: Any) -> None:
    """Call it inside the transaction that stores what the cursor has moved past."""
    connection.cursor = {**connection.cursor, **cursor}
    _row(connection).update(cursor=connection.cursor)


def keep_secrets(connection: Connection, **secrets: Any) -> None:
    connection.secrets = {**connection.secrets, **secrets}
    _row(connection).update(secrets=connection.secrets)


@contextmanager
def using(connection: Connection, origin: Origin, *, is_sync: bool = True) -> Iterator[None]:
    """Around a job's exchange with a service. It records how that went, for the athlete."""
    if connection.held_until and connection.held_until > origin.now:
        raise Unavailable(connection.problem, connection.held_until - origin.now)
    try:
        yield
    except Rejected as problem:
        _ask_to_reconnect(connection, str(problem), origin)
    except ServiceError as problem:
        wait = problem.retry_after if isinstance(problem, Unavailable) else None
        held_until = origin.now + wait if wait else None
        _row(connection).update(problem=str(problem)[:300], held_until=held_until)
        raise
    else:
        if is_sync:
            note_synced(connection, origin.now)


def note_synced(connection: Connection, now: dt.datetime, problem: str = "") -> None:
    _row(connection).update(synced_at=now, problem=problem[:300])


def note_problem(connection: Connection, problem: str) -> None:
    _row(connection).update(problem=problem[:300])


def forget_readings(athlete: Athlete) -> None:
    for connection in athlete.connections.all():
        if connection.cursor.pop(READINGS, None):
            _row(connection).update(cursor=connection.cursor)


def note_left_out(
    connection: Connection, gate: str, what: str, summary: str, origin: Origin
) -> None:
    """Once a day, although every poll meets it again."""
    with atomic_for(connection.athlete, origin) as tx:
        content = suppressed(gate, summary, service=connection.service)
        tx.log(Kind.SYNC, content, key=f"{gate}:{connection.service}:{what}:{tx.today}")


def _ask_to_reconnect(connection: Connection, problem: str, origin: Origin) -> None:
    with atomic_for(connection.athlete, origin) as tx:
        live = _row(connection).filter(state=State.CONNECTED)
        if live.update(state=State.REJECTED, problem=problem[:300], next_sync_at=None):
            outcome = {"service": connection.service, "state": "rejected"}
            content = statement(problem, "Connect it again under Connections.", outcome=outcome)
            tx.notify(tx.log(Kind.CONNECTION, content))


def _row(connection: Connection) -> QuerySet[Connection]:
    """Empty if the athlete has connected afresh since this copy was read."""
    return Connection.objects.filter(pk=connection.pk, connected_at=connection.connected_at)
