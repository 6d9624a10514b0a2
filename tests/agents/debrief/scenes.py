"""Rides to debrief, and things to say in chat."""

import datetime as dt

import numpy as np

from agentlog.reading import OWNER, read
from agents.chat import conversation
from tests.web.pages.plans import from_library
from training import library, manual
from training.metrics.streams import Streams
from training.readers.records import ActivityRecord

FTP = 250
THRESHOLD = "ride_threshold_3x10"


def watts_for(template, minutes, efforts=()):
    """The workout to the letter, but for its intervals, which are each at a share of target."""
    shares, watts = iter(efforts), []
    for step in library.session(template, minutes).steps:
        share = next(shares, 1) if step.role == "work" else 1
        watts += [FTP * step.middle * share] * step.seconds
    return watts


def ride(rider, watts=None, offset=0, sport="cycling", name="", **sensors):
    sensors = {"power": watts, **sensors}
    columns = {k: np.array(v, np.float32) for k, v in sensors.items() if v is not None}
    seconds = len(next(iter(columns.values())))
    record = ActivityRecord(
        sport,
        start=rider.athlete.instant(rider.day(offset), dt.time(1)),
        name=name,
        moving_s=seconds,
        streams=Streams(np.arange(seconds, dtype=np.int32), **columns),
    )
    activity = manual.add_activity(rider.athlete, record, rider.origin)
    rider.work()
    return activity


def intervals(rider, *efforts, offset=0, **details):
    from_library(rider, THRESHOLD, 60, offset=offset)
    return ride(rider, watts_for(THRESHOLD, 60, efforts), offset, **details)


def debrief_of(activity):
    return read(activity.athlete.debriefs.get(activity=activity).entry, OWNER)


def note_on(activity):
    return " ".join(sentence.text for sentence in debrief_of(activity).content.reasoning)


def fact(entry, label):
    return next(each.value or each.note for each in entry.content.seen if each.label == label)


def say(rider, question):
    turn = conversation.ask(rider.athlete, question, rider.origin)
    rider.work()
    turn.refresh_from_db()
    return turn


def fade(rider, times=3, last=0.8):
    for _ in range(times):
        rider.go_to("08:00", 1)
        activity = intervals(rider, 1, 1, last)
    return activity
