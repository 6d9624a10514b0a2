"""Shorthand for the calendar's tests. The rider's clock starts at 08:00 on 3 March."""

import datetime as dt

from agents.models import CalendarEvent


def at(rider, clock, offset=0):
    return rider.athlete.instant(rider.day(offset), dt.time.fromisoformat(clock))


def planned(rider, kind="vo2max", minutes=75, clock="18:00", offset=0, **details):
    """A workout whose event has been written."""
    time = clock and dt.time.fromisoformat(clock)
    workout = rider.plan(kind, minutes, offset, time=time, **details)
    rider.work()
    workout.refresh_from_db()
    return workout


def event_of(workout):
    return CalendarEvent.objects.get(workout=workout).event_id


def slot_of(workout):
    workout.refresh_from_db()
    return f"{workout.date:%d} {workout.time:%H:%M}" if workout.time else f"{workout.date:%d}"


def poll(rider):
    rider.wait(minutes=10)


def said(rider, kind="calendar"):
    return [entry.summary for entry in rider.log(kind)]
