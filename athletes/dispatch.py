"""Telling a worker that an athlete has work due. If the word is lost, a later tick repeats it."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.conf import settings

from athletes.models import Lane

logger = logging.getLogger(__name__)

# How the threads of a single process hear of new work.
WORK_WAITING = {lane: threading.Event() for lane in Lane.values}
HELD_BACK: ContextVar[set[tuple[int, str, bool]] | None] = ContextVar("held_back", default=None)


def wake(athlete_id: int, lane: str, is_routine: bool = False) -> None:
    """What someone has just asked for goes ahead of routine work, such as the morning's calls."""
    if (held_back := HELD_BACK.get()) is not None:
        held_back.add((athlete_id, lane, is_routine))
        return
    if not settings.REDIS_URL:
        WORK_WAITING[lane].set()
        return

    from kombu.exceptions import OperationalError

    from config.celery import ASKED_FOR, ROUTINE, app

    priority = ROUTINE if is_routine else ASKED_FOR
    try:
        app.send_task(
            "soigneur.work", (athlete_id, lane), queue=lane, priority=priority, ignore_result=True
        )
    except OperationalError:
        logger.warning("Redis did not answer. The job is stored, and a later tick will run it.")


@contextmanager
def afterwards() -> Iterator[None]:
    """Holds wake-ups back until the block ends, and then sends each of them once."""
    held_back: set[tuple[int, str, bool]] = set()
    outer = HELD_BACK.set(held_back)
    try:
        yield
    finally:
        HELD_BACK.reset(outer)
        for wake_up in held_back:
            wake(*wake_up)


def unheard(lane: str) -> int:
    """How many wake-ups Redis still holds for the lane."""
    if not settings.REDIS_URL:
        return 0

    from config.celery import app

    with app.connection() as broker:
        channel: Any = broker.default_channel
        return int(channel.queue_declare(lane).message_count)
