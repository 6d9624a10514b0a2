"""What the tests of Oura and WHOOP share."""

from agents.jobs import worker
from agents.readiness.current import current_call
from athletes import connections
from athletes.models import Lane
from tests.rider import steady_nights

USUAL = {"readiness": 80, "hrv": 60, "resting_hr": 50, "sleep_hours": 7.5}


def connected(rider, outside, fake):
    outside.add(fake).connect(rider)
    return fake


def wear(rider, fake, days=14):
    """Steady nights, up to yesterday."""
    for night in steady_nights(rider.day(), days):
        fake.night(night.pop("date"), **night)


def connection_of(rider, fake):
    return connections.find(rider.athlete, fake.service)


def sync(rider, fake):
    """The sync alone, without what it sets off."""
    connections.sync_soon(connection_of(rider, fake), "schedule", rider.origin.now)
    worker.work(rider.athlete.pk, Lane.SLOW)


def stored(rider, offset=0):
    """The measures of that day, without the record of their fetching."""
    day = rider.athlete.wellness.filter(date=rider.day(offset)).first()
    return day and {name: value for name, value in day.values.items() if name != "older_fetches"}


def call_of(rider):
    return current_call(rider.athlete, rider.day())


def fact(rider, label):
    return next(fact for fact in call_of(rider).entry.content.seen if fact.label == label)
