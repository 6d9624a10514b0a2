"""The scheduler of a single process: one thread ticks, and others work the lanes."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial

from django.db import close_old_connections
from django.utils import timezone

from agents.jobs import schedule, worker
from athletes.dispatch import WORK_WAITING
from athletes.models import Lane

logger = logging.getLogger(__name__)

TICK_SECONDS = 60
# Commands run in other processes, and cannot wake these threads.
POLL_SECONDS = 5
# So that one athlete's long import does not hold up another's email.
THREADS = {Lane.DECIDING: 1, Lane.SLOW: 3, Lane.MODEL: 2}


def start() -> None:
    """They die with the process. Whatever they were doing is resumed at the next start."""
    loops: dict[str, Callable[[], None]] = {"tick": _tick}
    for lane, count in THREADS.items():
        loops |= {f"{lane}-{n}": partial(_work, lane.value) for n in range(count)}
    for name, step in loops.items():
        threading.Thread(target=_forever, args=[step], name=name, daemon=True).start()


def _forever(step: Callable[[], None]) -> None:
    while True:
        try:
            close_old_connections()
            step()
        except Exception:
            logger.exception("The %s thread hit an error", threading.current_thread().name)
            time.sleep(POLL_SECONDS)


def _tick() -> None:
    schedule.tick(timezone.now())
    time.sleep(TICK_SECONDS - time.time() % TICK_SECONDS)


def _work(lane: str) -> None:
    WORK_WAITING[lane].clear()
    for athlete_id, waiting_in in schedule.waiting(timezone.now()):
        if waiting_in == lane:
            worker.work(athlete_id, lane)
    WORK_WAITING[lane].wait(POLL_SECONDS)
