"""One worker at a time for each athlete and lane."""

import datetime as dt
import os
import secrets
import socket
import threading
import time
from contextlib import closing, suppress

from django.db import Error as DatabaseError
from django.db import IntegrityError, connection
from django.db.models import QuerySet

from athletes.inserting import insert_if_new
from athletes.models import Job, Lane, Lease

# Longer than any one job takes, and so also the longest that a dead host holds things up.
LIFETIMES = {
    Lane.DECIDING: dt.timedelta(minutes=2),
    Lane.SLOW: dt.timedelta(minutes=15),
    Lane.MODEL: dt.timedelta(minutes=15),
}
RETRY_SECONDS = 1


def new_holder() -> str:
    return f"{socket.gethostname()} {os.getpid()} {secrets.token_hex(4)}"


def hold(athlete_id: int, lane: str, holder: str, now: dt.datetime) -> bool:
    """Take the lease, or renew it. False if it is someone else's."""
    expires_at = now + LIFETIMES[Lane(lane)]
    # The athlete may have been erased since their job was read.
    with suppress(IntegrityError):
        new = Lease(athlete_id=athlete_id, lane=lane, holder=holder, expires_at=expires_at)
        if insert_if_new(new):
            return True
    if not (lease := Lease.objects.filter(athlete_id=athlete_id, lane=lane).first()):
        # Another worker had it and has already let go. It looks for more work after that.
        return False
    if lease.holder != holder and lease.expires_at > now and not _has_died(lease.holder):
        return False
    as_read = Lease.objects.filter(pk=lease.pk, holder=lease.holder, expires_at=lease.expires_at)
    return bool(as_read.update(holder=holder, expires_at=expires_at))


def is_held(athlete_id: int, lane: str, now: dt.datetime) -> bool:
    lease = Lease.objects.filter(athlete_id=athlete_id, lane=lane, expires_at__gt=now).first()
    return lease is not None and not _has_died(lease.holder)


def extend(job: Job, now: dt.datetime) -> None:
    """For a long job, to show that its worker is still at it."""
    lease = Lease.objects.filter(athlete_id=job.athlete_id, lane=job.lane)
    lease.update(expires_at=now + LIFETIMES[Lane(job.lane)])


def release(athlete_id: int, lane: str, holder: str) -> None:
    """If the database has gone, as soon as it is back, so that nobody waits for the expiry."""
    lease = Lease.objects.filter(athlete_id=athlete_id, lane=lane, holder=holder)
    try:
        lease.delete()
    except DatabaseError:
        lifetime = LIFETIMES[Lane(lane)]
        threading.Thread(target=_release_later, args=[lease, lifetime], daemon=True).start()
        raise


def _release_later(lease: QuerySet[Lease], lifetime: dt.timedelta) -> None:
    for _ in range(lifetime.seconds // RETRY_SECONDS):
        time.sleep(RETRY_SECONDS)
        with suppress(DatabaseError), closing(connection):
            lease.delete()
            return


def _has_died(holder: str) -> bool:
    """On this host there is no need to wait for the lease to run out."""
    host, process, _ = holder.rsplit(" ", 2)
    # On Windows, signal 0 is not a question.
    if host != socket.gethostname() or os.name != "posix":
        return False
    try:
        os.kill(int(process), 0)
    except OSError as answer:
        return isinstance(answer, ProcessLookupError)
    return False
