"""A process that works one athlete's slow lane at a given time.

python -m tests.agents.services.google.slow_worker ATHLETE_ID NOW
"""

import datetime as dt
import sys

import django
import time_machine

if __name__ == "__main__":
    django.setup()
    from agents.jobs import worker

    with time_machine.travel(dt.datetime.fromisoformat(sys.argv[2]), tick=False):
        worker.work(int(sys.argv[1]), "slow")
