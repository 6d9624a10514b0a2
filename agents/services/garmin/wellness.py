"""Garmin's sleep, HRV, resting heart rate, stress, Body Battery and naps, as daily values."""

import datetime as dt
from collections.abc import Iterator

from agentlog.content import Origin
from agents.services import nights
from agents.services.garmin.client import Client
from agents.services.garmin.replies import Sleep
from agents.services.nights import Night
from athletes.models import Connection
from training.dates import DAY

# Some of its daily lists refuse more than 28 days.
WINDOW = dt.timedelta(28)


def fetch(connection: Connection, origin: Origin) -> None:
    if days := nights.days_to_fetch(connection, origin):
        nights.store_as_they_come(connection, _recent(Client(connection, origin), *days), origin)


def _recent(client: Client, first: dt.date, last: dt.date) -> Iterator[Night]:
    while last >= first:
        start = max(first, last - WINDOW + DAY)
        yield from days_of(client, start, last, *client.sleeps(start, last))
        last = start - DAY


def days_of(
    client: Client, first: dt.date, last: dt.date, sleeps: list[Sleep], request_id: str
) -> Iterator[Night]:
    for sleep in sleeps:
        hours = sleep.seconds and round(sleep.seconds / 3600, 2)
        nap = sleep.nap_seconds and round(sleep.nap_seconds / 60)
        yield Night(sleep.date, {"sleep_hours": hours, "nap_minutes": nap}, request_id)

    averages, request_id = client.hrv(first, last)
    yield from (Night(each.date, {"hrv": each.average}, request_id) for each in averages)

    slept = {sleep.date for sleep in sleeps if sleep.seconds}
    summaries, request_id = client.summaries(first, last)
    for day in summaries:
        values = {
            # Until it has the night, Garmin's figure is the lowest of some waking hours.
            "resting_hr": day.resting_hr if day.date in slept else None,
            "day_stress": day.stress,
            "body_battery": day.body_battery,
        }
        yield Night(day.date, values, request_id)
