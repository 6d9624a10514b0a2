"""Shorthand for the calendars' tests. The rider's clock starts at 08:00 on 3 March, in Paris."""

import datetime as dt

from ops.management import documents
from tests.agents.services.google.days import at
from tests.fakes.calendars import event


def meeting(rider, clock="17:30", minutes=60, *lines, offset=0, **names):
    start = at(rider, clock, offset).astimezone(dt.UTC)
    return event(f"DTSTART:{start:%Y%m%dT%H%M%SZ} | DURATION:PT{minutes}M", *lines, **names)


def busy(rider):
    """Such as "03 17:30–03 18:30"."""
    rows = documents.busy_times(rider.athlete, rider.day())
    return ["–".join(at[8:16].replace("T", " ") for at in row.values()) for row in rows]


def poll(rider):
    rider.wait(minutes=15)
