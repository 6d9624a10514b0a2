"""What the tests of Garmin share."""

import datetime as dt

from athletes import connections
from athletes.models import Job
from tests.agents.services.intervals.days import exchange


def connection_of(rider):
    return connections.find(rider.athlete, "garmin")


def backfills(rider):
    return connections.open_jobs(rider.athlete, "backfill", "garmin")


def next_slice(rider):
    due = backfills(rider).get().due_at
    rider.clock.move_to(max(due, rider.origin.now) + dt.timedelta(milliseconds=1))
    exchange(rider)


def fetch_history(rider):
    exchange(rider)
    while backfills(rider):
        next_slice(rider)
    assert not rider.athlete.jobs.filter(state=Job.State.FAILED)


def loads(rider):
    return [(a.load and round(a.load), a.load_source) for a in rider.athlete.activities.all()]
