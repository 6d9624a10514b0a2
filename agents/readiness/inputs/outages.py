"""Which of an athlete's services may be keeping something from a call. It asks none of them."""

import datetime as dt

from agents.readiness.rules.snapshot import Outage
from athletes.models import Athlete, Connection, Service
from training.metrics.symptoms import Report
from training.wellness import Diary

WEARABLES = (Service.OURA, Service.WHOOP)
SILENT_AFTER = dt.timedelta(3)


def outages_on(athlete: Athlete, day: dt.date, diary: Diary) -> tuple[Outage, ...]:
    """`day` is when the call is made, which for an audit is the day before the one it is about."""
    services = [Service.INTERVALS, *(WEARABLES if diary.is_allowed else ())]
    read = athlete.connections.filter(service__in=services).exclude(state=Connection.State.CLOSING)
    found = (_outage(athlete, each, day, diary.reports) for each in read.order_by("service"))
    return tuple(filter(None, found))


def _outage(
    athlete: Athlete, connection: Connection, day: dt.date, reports: list[Report]
) -> Outage | None:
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
    heard = any(r.source == connection.source and day - r.date < SILENT_AFTER for r in reports)
    return Outage("silent", *about) if connection.service in WEARABLES and not heard else None
