"""Taking leave of a service: tidy up there, revoke the token, and forget the connection."""

from django.db.models import QuerySet

from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from agents.services.base import LEFT_BEHIND
from agents.services.catalogue import INTEGRATIONS
from athletes import connections
from athletes.clients import tokens
from athletes.clients.errors import Failed, Rejected
from athletes.jobs import JobKind
from athletes.models import Connection, Job
from athletes.transactions import atomic_for


def disconnect(job: Job, origin: Origin) -> None:
    if connection := _closing(job).first():
        notes = [_take_back(connection, origin), _revoke(job, connection)]
        _close(job, origin, *filter(None, notes), is_tidy=True)


def abandon(job: Job, origin: Origin) -> None:
    """The athlete asked to be rid of the connection, whether or not the service can be told."""
    service = INTEGRATIONS[job.payload["service"]]
    notes = [f"To be sure that this site has no access, remove it in your {service.label} account."]
    if service.takes_workouts:
        notes.append(LEFT_BEHIND)
    _close(job, origin, *notes, is_tidy=False)


def _closing(job: Job) -> QuerySet[Connection]:
    """Empty once the athlete has connected again."""
    closing = job.athlete.connections.filter(state=Connection.State.CLOSING)
    return closing.filter(service=job.payload["service"])


def _take_back(connection: Connection, origin: Origin) -> str:
    try:
        return INTEGRATIONS[connection.service].take_back(connection, origin)
    except (Rejected, Failed) as problem:
        return f"{problem} {LEFT_BEHIND}"


def _revoke(job: Job, connection: Connection) -> str:
    if not (provider := INTEGRATIONS[connection.service].provider):
        return INTEGRATIONS[connection.service].key_afterwards.format(label=connection.label)
    try:
        token = tokens.access_token(connection, provider)
        # Asked again, because revoking would also end a connection that was made in the meantime.
        if _closing(job).exists():
            provider.revoke(token, connection.secrets["refresh_token"])
    except Rejected:
        return f"{connection.label} had already ended this site’s access."
    return f"{connection.label} has revoked this site’s access."


def _close(job: Job, origin: Origin, *notes: str, is_tidy: bool) -> None:
    service = INTEGRATIONS[job.payload["service"]]
    with atomic_for(job.athlete, origin) as tx:
        if not _closing(job).delete()[0]:
            return
        # Nothing would keep them up to date, and they would go on limiting the plan.
        job.athlete.busy_times.filter(service=service.key).delete()
        untold = "" if is_tidy else ", which could not be told"
        summary = f"Removed the connection to {service.label}{untold}."
        outcome = {"service": service.key, "state": "removed"}
        entry = tx.log(Kind.CONNECTION, statement(summary, *notes, outcome=outcome))
        # Once more, for whatever taking leave has added to the log.
        if job.payload["delete_data"] or _deletion_was_asked_for_since(job):
            tx.queue(JobKind.DELETE_DATA, entry, service=service.key)


def _deletion_was_asked_for_since(job: Job) -> bool:
    waiting = connections.open_jobs(job.athlete, JobKind.DISCONNECT, job.payload["service"])
    return waiting.filter(payload__delete_data=True).exists()
