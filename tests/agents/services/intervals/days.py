"""What the tests of intervals.icu share."""

import datetime as dt

from agents.jobs import schedule, worker
from agents.planning import workouts
from athletes import connections
from athletes.models import Lane
from training import plan
from training.library import progression
from training.prescribing import prescribe


def at(rider, offset=0, time="06:00"):
    start = rider.athlete.instant(rider.day(offset), dt.time.fromisoformat(time))
    return start.astimezone(rider.athlete.zone)


def choose(rider, **options):
    connections.change_options(rider.athlete, "intervals", options, "Chosen.", rider.origin)
    exchange(rider)


def connection_of(rider):
    return connections.find(rider.athlete, "intervals")


def exchange(rider, after_minutes=0):
    """The work with intervals.icu that is due. Making calls too would take as long again."""
    rider.clock.shift(dt.timedelta(minutes=after_minutes))
    worker.work(rider.athlete.pk, Lane.SLOW)


def poll(rider):
    rider.clock.shift(dt.timedelta(minutes=16))
    schedule.tick(rider.origin.now)
    exchange(rider)


def told(rider, words="intervals.icu"):
    """The entries whose first line has these words."""
    return [entry for entry in rider.log() if words in entry.summary]


def planned(rider, offset=1, kind="vo2max", minutes=60, sport="cycling"):
    """A workout from the library."""
    template = progression(sport, kind)[0]
    details = workouts.Details(rider.day(offset), prescribe(template, minutes))
    return workouts.add_workout(rider.athlete, details, rider.origin)


def names(icu):
    return [event["name"] for event in icu.events.values()]


def writes(icu):
    return icu.seen("POST|PUT")


def the_plan(rider):
    rows = plan.workouts(rider.athlete)
    return [((each.date - rider.day()).days, each.kind, each.minutes) for each in rows]
