"""The Celery app. Messages only wake workers: what is due lives in the job table."""

import datetime as dt
import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

# Redis serves the lowest number first. The tick has 0, so that no backlog keeps it waiting.
ASKED_FOR, ROUTINE = 3, 6

TICK = {
    "task": "soigneur.tick",
    # An interval, because zoned crontabs run twice or never when the clocks change.
    "schedule": 60,
    "options": {"expires": 55},
    # So that the first tick comes at start-up, and not a minute later.
    "last_run_at": dt.datetime(2000, 1, 1, tzinfo=dt.UTC),
}

app = Celery("soigneur", broker=os.environ.get("REDIS_URL"), include=["agents.jobs.tasks"])
app.conf.update(
    beat_schedule={"tick": TICK},
    # The default keeps a file of last run times, which a tick has no use for.
    beat_scheduler="celery.beat:Scheduler",
    broker_connection_retry_on_startup=True,
    broker_transport_options={"socket_connect_timeout": 2},
    task_default_queue="deciding",
    task_ignore_result=True,
    task_publish_retry=False,
    task_queues={lane: {"routing_key": lane} for lane in ("deciding", "slow", "model")},
    # Django's handler stays, with its format and its filter.
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
)
# Or Celery connects to PostgreSQL afresh for each task, which adds a fifth to a morning call.
# It is read under this name only. `agents/jobs/tasks.py` drops a connection that is old or broken.
app.conf["CELERY_DB_REUSE_MAX"] = 1000
