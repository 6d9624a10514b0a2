"""The Celery app. Messages only wake workers: what is due lives in the job table."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("soigneur", broker=os.environ.get("REDIS_URL"), include=["agents.jobs.tasks"])
app.conf.update(
    # An interval in UTC, because zoned crontabs run twice or never when the clocks change.
    beat_schedule={"tick": {"task": "soigneur.tick", "schedule": 60, "options": {"expires": 55}}},
    broker_connection_retry_on_startup=True,
    broker_transport_options={"socket_connect_timeout": 2},
    task_default_queue="deciding",
    task_ignore_result=True,
    task_publish_retry=False,
    task_queues={"deciding": {"routing_key": "deciding"}, "slow": {"routing_key": "slow"}},
    worker_prefetch_multiplier=1,
)
