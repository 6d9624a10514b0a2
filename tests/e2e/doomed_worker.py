"""A worker that prints each node it enters, and is killed once the named one has done its work.

python -m tests.e2e.doomed_worker ATHLETE_ID NOW NODE
"""

import datetime as dt
import functools
import os
import signal
import sys

import django

NODES = (
    "fetch",
    "weigh_signals",
    "record_call",
    "record_audit",
    "check_workouts",
    "record_caps",
    "adjust",
)


def watched(node, fatal):
    @functools.wraps(node)
    def wrapper(state, runtime):
        print(node.__name__, flush=True)
        result = node(state, runtime)
        if node.__name__ == fatal:
            os.kill(os.getpid(), signal.SIGKILL)
        return result

    return wrapper


def main(athlete_id, now, fatal):
    django.setup()
    from agents.jobs import worker
    from agents.readiness import graph

    for name in NODES:
        setattr(graph, name, watched(getattr(graph, name), fatal))
    worker.work(int(athlete_id), "deciding", clock=lambda: dt.datetime.fromisoformat(now))


if __name__ == "__main__":
    main(*sys.argv[1:])
