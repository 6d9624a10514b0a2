"""The same tick and the same worker, under Celery."""

import gc
from collections.abc import Callable
from importlib import import_module
from typing import Any

from celery.signals import beat_init, task_prerun, worker_init, worker_process_shutdown
from django.core.exceptions import ImproperlyConfigured
from django.db import close_old_connections, connections
from django.utils import timezone

from agents.jobs import schedule, worker
from agents.services.catalogue import INTEGRATIONS
from athletes import startup
from config import tracing
from config.celery import ROUTINE, app


@worker_init.connect
def outlive_redis(**_: Any) -> None:
    from kombu.transport.redis import QoS

    # Handing unread messages back to a Redis that has just gone kills the worker (kombu 5.7.0).
    # They are only wake-ups, which the next tick sends again.
    QoS.restore_at_shutdown = False


def _wait_until(ready: Callable[[], None]) -> None:
    try:
        startup.wait_until(ready)
    except ImproperlyConfigured as problem:
        # Celery would log any other exception from a signal, and carry on.
        raise SystemExit(str(problem)) from None
    connections.close_all()


@beat_init.connect
def wait_before_ticking(**_: Any) -> None:
    _wait_until(startup.check_reachable)


@worker_init.connect
def check_before_working(**_: Any) -> None:
    _wait_until(startup.check)
    # Before the fork, so that a worker's processes share it, and a new one is ready at once.
    slow = [name for service in INTEGRATIONS.values() for name in service.slow_imports]
    for name in ("agents.graphs.runner", "agents.jobs.graphs", *slow):
        import_module(name)
    gc.freeze()
    # A job makes tens of thousands of short-lived objects, and Python 3.11 looks every 700.
    gc.set_threshold(50_000)


@task_prerun.connect
def treat_as_a_request(**_: Any) -> None:
    close_old_connections()


@worker_process_shutdown.connect
def send_last_spans(**_: Any) -> None:
    tracing.flush()


@app.task(name="soigneur.tick")
def tick() -> None:
    schedule.tick(timezone.now(), lambda batch: attend.apply_async((batch,), priority=ROUTINE))


@app.task(name="soigneur.attend")
def attend(athlete_ids: list[int]) -> None:
    schedule.attend(athlete_ids, timezone.now())


@app.task(name="soigneur.work")
def work(athlete_id: int, lane: str) -> None:
    worker.work(athlete_id, lane)
