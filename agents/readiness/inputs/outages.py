"""Which of an athlete's services may be keeping something from a call. It asks none of them."""

import datetime as dt

from agents.readiness.rules.snapshot import Outage
from athletes import services
from athletes.models import Athlete, Connection
from training.wellness import Diary

SILENT_AFTER = dt.timedelta(3)


def outages_on(athlete: Athlete, day: dt.date, diary: Diary) -> tuple[Outage, ...]:
    """`day` is when the call is made, which for an audit is the day before the one it is about."""
    keys = [
        key
        for key, each in services.registry().items()
        if each.gives_activities or (each.gives_wellness and diary.is_allowed)
    ]
    read = athlete.connections.filter(service__in=keys).exclude(state=Connection.State.CLOSING)
    found = (_outage(athlete, each, day, diary) for each in read.order_by("service"))
    return tuple(filter(None, found))


def _outage(athlete: Athlete, connection: Connection, day: dt.date, diary: Diary) -> Outage | None:
    synced_at = connection.synced_at and connection.synced_at.astimezone(athlete.zone)
    # How a connection fares now says nothing about a day that it has since caught up with.
    if synced_at and synced_at.date() > day:
        return None
    about = (connection.label, connection.source, synced_at, connection.problem)
    if connection.state == Connection.State.REJECTED:
        return Outage("rejected", *about)
    if connection.problem:
        return Outage("failing", *about)
    if not synced_at or synced_at.date() < day:
        return Outage("stale", *about)
    if not (services.get(connection.service).is_worn and diary.is_allowed):
        return None
    heard = (report.date for report in diary.reports if report.source == connection.source)
    return None if any(day - date < SILENT_AFTER for date in heard) else Outage("silent", *about)
