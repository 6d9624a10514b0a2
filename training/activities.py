"""Storing recordings, so that one activity counts once however often it arrives."""

import datetime as dt
import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, Literal

import numpy as np

from athletes.doors import Door
from athletes.models import Athlete
from athletes.thresholds import History
from training import scoring
from training.metrics.packing import pack
from training.metrics.streams import Streams
from training.models import Activity, ActivitySummary, Import, Recording
from training.readers.records import ActivityRecord

Effect = Literal["added", "updated", "skipped"]
DEVICE_SOURCES = {"fit"}


def local_day(record: ActivityRecord, athlete: Athlete) -> dt.date | None:
    return athlete.day_at(record.start) if record.start else record.date


def with_fingerprints(
    source: str, records: Iterable[ActivityRecord]
) -> Iterator[tuple[ActivityRecord, str]]:
    """Two commutes on one day may look alike, so rows are also told apart by their order."""
    seen: Counter[str] = Counter()
    for record in records:
        samples = len(record.streams.time) if record.streams else 0
        start = record.start and record.start.timestamp()
        identity = f"{source}|{start}|{record.date}|{record.time}|{record.sport}|{samples}"
        identity += f"|{record.name}"
        seen[identity] += 1
        yield record, hashlib.sha256(f"{identity}|{seen[identity]}".encode()).hexdigest()


def store(
    door: Door,
    record: ActivityRecord,
    *,
    source: str,
    fingerprint: str,
    thresholds: History,
    batch: Import | None = None,
) -> tuple[Effect, Activity]:
    athlete = door.athlete
    summary = _summary(record, athlete)
    known = Recording.objects.filter(activity__athlete=athlete, fingerprint=fingerprint)
    if recording := known.defer("streams").first():
        return _amend(recording, summary, athlete, thresholds), recording.activity

    recording = Recording(batch=batch, source=source, fingerprint=fingerprint, **summary)
    if record.streams:
        recording.streams, recording.richness = pack(record.streams), _richness(record.streams)
    twin = _same_activity(athlete, recording)
    recording.activity = twin or athlete.activities.create(**summary)
    recording.save()
    scoring.refresh(recording.activity, athlete, thresholds)
    return "updated" if twin else "added", recording.activity


def _summary(record: ActivityRecord, athlete: Athlete) -> dict[str, Any]:
    start = record.start
    if record.date and record.time is not None:
        start = athlete.instant(record.date, record.time)
    return {
        "date": local_day(record, athlete),
        "start": start,
        "sport": record.sport[:40],
        "name": record.name,
        "moving_s": record.moving_s,
        "elapsed_s": record.elapsed_s,
        "distance_m": record.distance_m,
        "reported_load": record.reported_load,
        "rpe": record.rpe,
    }


def _amend(
    recording: Recording, summary: dict[str, Any], athlete: Athlete, thresholds: History
) -> Effect:
    # A blank cell wipes nothing, and a move to another time zone does not redate the past.
    changed = {
        name: value
        for name, value in summary.items()
        if value not in (None, getattr(recording, name)) and name not in ("date", "start")
    }
    if not changed:
        return "skipped"
    Recording.objects.filter(pk=recording.pk).update(**changed)
    scoring.refresh(recording.activity, athlete, thresholds)
    return "updated"


def _richness(streams: Streams) -> int:
    weighted = ((2, streams.power), (1, streams.heart_rate))
    return 1 + sum(
        w * int(np.isfinite(values).sum()) for w, values in weighted if values is not None
    )


def _same_activity(athlete: Athlete, recording: Recording) -> Activity | None:
    one_day = dt.timedelta(1)
    nearby = athlete.activities.filter(
        date__range=(recording.date - one_day, recording.date + one_day)
    )
    if recording.source not in DEVICE_SOURCES:
        # Two rows of one list are two activities, but two devices can record the same ride.
        nearby = nearby.exclude(recordings__source=recording.source)
    return next((other for other in nearby.order_by("pk") if _coincide(other, recording)), None)


def _coincide(one: ActivitySummary, other: ActivitySummary) -> bool:
    if one.sport != other.sport and "other" not in (one.sport, other.sport):
        return False
    if not (one.moving_s and other.moving_s):
        return False
    if one.start and other.start:
        spans = [dt.timedelta(seconds=one.elapsed_s or one.moving_s)]
        spans.append(dt.timedelta(seconds=other.elapsed_s or other.moving_s))
        overlap = min(one.start + spans[0], other.start + spans[1]) - max(one.start, other.start)
        return overlap >= min(spans) / 2
    return one.date == other.date and abs(one.moving_s - other.moving_s) <= one.moving_s / 10
