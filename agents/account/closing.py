"""Closing an account: shutting it at once, and then erasing it. `agents.jobs.closing` drives it."""

import logging
from contextlib import suppress

from django.conf import settings
from django.db import OperationalError, connection, transaction

from agentlog import personal_data as log
from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from agentlog.models import Chain
from agentlog.writing import ChainClosed
from agents.account import personal_data as agents
from athletes import coaches, connections
from athletes import personal_data as athletes
from athletes.jobs import JobKind
from athletes.models import Athlete, Job
from athletes.transactions import Refused, atomic_for
from training import personal_data as training

logger = logging.getLogger(__name__)

# Rebuilding cannot be done in steps, and this much keeps every writer waiting for about a second.
LARGEST_REBUILT_BYTES = 100 * 1024**2
BYTES_IN_USE = (
    "SELECT (page_count - freelist_count) * page_size "
    "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)


class LastOperator(Refused):
    def __init__(self) -> None:
        super().__init__("This is the only operator’s account, so nobody could run the site.")


def is_last_operator(athlete: Athlete) -> bool:
    others = Athlete.objects.filter(is_staff=True, is_active=True).exclude(pk=athlete.pk)
    return athlete.is_staff and not others.exists()


def is_closing(athlete: Athlete) -> bool:
    return athlete.jobs.filter(kind=JobKind.CLOSE_ACCOUNT).exists()


def shut(athlete: Athlete, origin: Origin, *, even_if_last_operator: bool = False) -> None:
    """From here on nobody can use or see the account, and a job will erase it."""
    if settings.DEMO:
        raise Refused("The demo’s account cannot be closed.")
    with atomic_for(athlete, origin) as tx:
        if is_last_operator(athlete) and not even_if_last_operator:
            raise LastOperator
        athlete.is_active, athlete.next_tick_at = False, None
        athlete.save(update_fields=["is_active", "next_tick_at"])
        waiting = athlete.jobs.filter(state=Job.State.OPEN)
        waiting.exclude(kind=JobKind.DISCONNECT).update(state=Job.State.DONE)
        for link in athlete.connections.exclude(state=connections.State.CLOSING):
            if link.is_for_messages:
                link.delete()
            else:
                connections.disconnect(athlete, link.service, origin, delete_data=False)
        content = statement("Closed the account.", outcome={"account": "closed"})
        entry = tx.log(Kind.ACCOUNT, content)
        tx.queue(JobKind.CLOSE_ACCOUNT, entry, asked_at=tx.now.isoformat())
    athletes.end_sessions(athlete)


def erase(athlete: Athlete, origin: Origin) -> None:
    """Each step can be run again, and the job that runs them goes only with the last."""
    log.seal(athlete.chain_id)
    _leave_athletes(athlete, origin)
    athletes.erase_admin_history(athlete)
    for app in (agents, training, athletes):
        app.erase(athlete)
    log.erase(athlete.chain_id)
    with transaction.atomic():
        Athlete.objects.filter(pk=athlete.pk).delete()
        Chain.objects.filter(pk=athlete.chain_id).delete()
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        _scrub_sqlite()


def _leave_athletes(coach: Athlete, origin: Origin) -> None:
    for link in coach.roster_links.filter(revoked_at=None).select_related("athlete"):
        with suppress(ChainClosed), atomic_for(link.athlete, origin) as tx:
            tx.log(Kind.COACHING, statement("A coach of yours closed their account."))
            coach.roster_links.filter(pk=link.pk).update(revoked_at=tx.now)
            coaches.end_unattended_supervision(tx)


def _scrub_sqlite() -> None:
    """`secure_delete` zeroes what is deleted, but not the copies left when rows were moved."""
    try:
        with connection.cursor() as cursor:
            cursor.execute(BYTES_IN_USE)
            if cursor.fetchone()[0] <= LARGEST_REBUILT_BYTES:
                cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except OperationalError as problem:
        logger.warning("Could not rebuild the database after closing an account: %s", problem)
