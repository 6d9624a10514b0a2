"""A worker for the slow lane, at a given time. With "storing", it dies before a slice commits.

python -m tests.agents.services.garmin.slice_worker ATHLETE_ID NOW [storing]
"""

import datetime as dt
import os
import signal
import sys

import django
import time_machine


def main(athlete_id, now, dies=""):
    django.setup()
    from django.conf import settings

    from agents.jobs import worker
    from agents.services.history import History

    # The test holds a download open for as long as it needs.
    settings.SERVICE_TIMEOUT = 120
    if dies:
        History.queue_next = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
    with time_machine.travel(dt.datetime.fromisoformat(now)):
        worker.work(int(athlete_id), "slow")


if __name__ == "__main__":
    main(*sys.argv[1:])
