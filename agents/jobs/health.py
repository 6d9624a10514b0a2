"""Whether the site is doing its work, going only by what every process can see."""

import datetime as dt
import logging
from dataclasses import dataclass

from django.conf import settings
from django.db import Error as DatabaseError
from django.db.models import Count, Exists, Min, OuterRef

from athletes.models import Heartbeat, Job, Lane, Lease

logger = logging.getLogger(__name__)

TICK = "tick"
LONGEST_SILENCE = dt.timedelta(minutes=5)
LONGEST_LAG = dt.timedelta(minutes=15)
REDIS_SECONDS = 2


@dataclass(frozen=True)
class Queue:
    lane: str
    waiting: int = 0
    lag: dt.timedelta = dt.timedelta()

    @property
    def is_stalled(self) -> bool:
        return self.lag > LONGEST_LAG


def beat(now: dt.datetime) -> None:
    Heartbeat.objects.bulk_create(
        [Heartbeat(TICK, now)], update_conflicts=True, update_fields=["at"], unique_fields=["name"]
    )


def last_tick() -> dt.datetime | None:
    return Heartbeat.objects.filter(pk=TICK).values_list("at", flat=True).first()


def queues(now: dt.datetime) -> list[Queue]:
    """Due jobs that no worker has. One that waits behind the athlete's own long import has one."""
    held = Lease.objects.filter(
        athlete=OuterRef("athlete"), lane=OuterRef("lane"), expires_at__gt=now
    )
    due = Job.objects.filter(~Exists(held), state=Job.State.OPEN, due_at__lte=now)
    rows = due.values_list("lane").annotate(Count("pk"), Min("due_at"))
    found = {lane: Queue(lane, count, now - oldest) for lane, count, oldest in rows}
    return [found.get(lane, Queue(lane)) for lane in Lane.values]


def failing(now: dt.datetime) -> list[str]:
    """Of database, scheduler, workers and redis. Without the first, the next two are unknown."""
    try:
        ticked = last_tick()
        checks = {
            "scheduler": ticked is not None and now - ticked <= LONGEST_SILENCE,
            "workers": not any(queue.is_stalled for queue in queues(now)),
        }
    except DatabaseError as problem:
        logger.error("The database did not answer: %s", str(problem).partition("\n")[0])
        checks = {"database": False}
    if settings.REDIS_URL:
        checks["redis"] = redis_answers()
    return [name for name, passed in checks.items() if not passed]


def redis_answers() -> bool:
    import redis

    patience = {"socket_timeout": REDIS_SECONDS, "socket_connect_timeout": REDIS_SECONDS}
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **patience) as client:
            return bool(client.ping())
    except redis.RedisError:
        return False
