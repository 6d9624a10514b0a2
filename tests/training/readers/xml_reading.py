"""Shorthand for the tests of the XML readers."""

import datetime as dt
import io

from training.metrics.load import score
from training.metrics.thresholds import Thresholds
from training.readers.xml import read_xml

START = dt.datetime(2025, 3, 1, 9, tzinfo=dt.UTC)


def at(seconds):
    return START + dt.timedelta(seconds=seconds)


def read(data):
    return read_xml(io.BytesIO(data))


def only_activity(data):
    (activity,) = read(data).activities
    return activity


def load(activity, ftp=200):
    return score(
        sport=activity.sport,
        thresholds=Thresholds(ftp=ftp),
        streams=activity.streams,
        moving_s=activity.moving_s,
    ).load
