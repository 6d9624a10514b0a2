"""Activities with samples, and reading back what a page shows of them."""

import datetime as dt
import json
import re

import numpy as np

from tests.rider import NOW
from training import manual
from training.metrics.streams import Streams
from training.readers.records import ActivityRecord


def record(rider, days_ago=1, sport="cycling", time=range(3600), rr=None, **sensors):
    """An activity with samples. A sensor's values repeat to fill it."""
    time = np.array(time, np.int32)
    columns = {name: np.resize(np.float32(values), len(time)) for name, values in sensors.items()}
    streams = Streams(time, **columns, rr=rr and np.uint16(rr))
    made = ActivityRecord(sport, NOW - dt.timedelta(days_ago), moving_s=len(time), streams=streams)
    return manual.add_activity(rider.athlete, made, rider.origin)


def words(response):
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).split())


def chart_data(response, name):
    return json.loads(re.search(rf'id="{name}-data"[^>]*>(.*?)</script>', response.text)[1])
