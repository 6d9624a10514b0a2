"""Oura's readiness, sleep, rest mode and stress, as daily values."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import replace

from agents.services import wearables
from agents.services.nights import Night
from agents.services.oura.replies import Readiness, RestMode, Sleep, Stress
from agents.services.oura.sign_in import API, PROVIDER
from agents.services.wearables import Fetched, NotAllowed, Page, Poll, Record
from athletes import connections
from athletes.clients.errors import Failed, Rejected, ServiceError
from athletes.models import Connection

# Oura has been seen to leave out the day at either bound.
PADDING = dt.timedelta(2)
# A period is listed by the day that it began, which can be long before the days asked about.
LONGEST_REST_MODE = dt.timedelta(365)


def fetch(poll: Poll) -> Iterator[Night]:
    yield from _readiness(poll)
    yield from _sleep(poll)
    yield from _rest_mode(poll)
    yield from _stress(poll)


def _readiness(poll: Poll) -> list[Night]:
    try:
        listed = _list(poll, "daily_readiness", Page[Readiness])
    except NotAllowed as refusal:
        raise _explain(poll.connection, refusal) from None
    found = {}
    for readiness, request_id in listed:
        values = {"readiness": readiness.score, "temperature": readiness.temperature_deviation}
        found[readiness.day] = Night(readiness.day, values, request_id)
    return poll.nights(found, ("readiness", "temperature"))


def _sleep(poll: Poll) -> list[Night]:
    try:
        listed = _list(poll, "sleep", Page[Sleep])
    except NotAllowed:
        raise Failed("Oura shares your readiness, but not your sleep, HRV or heart rate.") from None
    found = {}
    # Shortest first, so that the longest of a day is the one that stays.
    for sleep, request_id in sorted(listed, key=lambda each: each.record.total_sleep_duration or 0):
        if sleep.type == "long_sleep":
            seconds = sleep.total_sleep_duration
            values = {
                "sleep_hours": seconds and round(seconds / 3600, 2),
                "hrv": sleep.average_hrv,
                "resting_hr": sleep.lowest_heart_rate,
            }
            found[sleep.day] = Night(sleep.day, values, request_id)
    # A "late_nap" is dated the next day, and comes too late for any session.
    naps = [(s.day, s.total_sleep_duration or 0) for s, _ in listed if s.type == "sleep"]
    return [*poll.nights(found, ("sleep_hours", "hrv", "resting_hr")), *poll.naps(naps)]


def _stress(poll: Poll) -> list[Night]:
    try:
        listed = _list(poll, "daily_stress", Page[Stress])
    except NotAllowed:
        # Older rings and some permissions lack it, and it only ever supports another signal.
        return []
    found = {
        day.day: Night(day.day, {"stressed_minutes": (day.stress_high or 0) / 60}, request_id)
        for day, request_id in listed
    }
    return poll.nights(found, ("stressed_minutes",))


def _rest_mode(poll: Poll) -> Iterator[Night]:
    since, today = poll.first - LONGEST_REST_MODE, poll.connection.athlete.day_at(poll.origin.now)
    try:
        listed = _list(replace(poll, first=since), "rest_mode_period", Page[RestMode])
    except NotAllowed:
        # Oura does not say which scope covers it, and the call can do without.
        summary = "Oura would not say whether rest mode is on, so calls go without it."
        connections.note_left_out(poll.connection, "not_shared", "rest mode", summary, poll.origin)
        return
    for day in poll:
        requests = [request_id for period, request_id in listed if period.covers(day)]
        if requests and day <= today:
            yield Night(day, {"rest_mode": True}, requests[0])
        else:
            yield Night(day, {"rest_mode": None})


def _list(poll: Poll, name: str, shape: type[Page[Record]]) -> list[Fetched[Record]]:
    days = {"start_date": poll.first - PADDING, "end_date": poll.last + PADDING}
    return wearables.read_pages(poll, f"{API}/v2/usercollection/{name}", days, "next_token", shape)


def _explain(connection: Connection, refusal: NotAllowed) -> ServiceError:
    if not any("daily" in scope for scope in connection.scopes):
        return Rejected("Oura was not given permission to share your daily summaries.")
    if refusal.status == 401:
        return PROVIDER.rejected()
    # Not Rejected: polling goes on, and finds out by itself when the membership is renewed.
    return Failed(
        "Oura will not share your data. Either your membership has lapsed, "
        "or a permission is missing and you need to connect again."
    )
