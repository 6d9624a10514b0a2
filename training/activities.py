"""Storing recordings, so that one activity counts once however often it arrives."""

import datetime as dt
import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple
from zoneinfo import ZoneInfo

import numpy as np

from athletes import zones
from athletes.models import Athlete
from training import duplicates, marked_done, undo
from training.dates import clock_at, minutes_ahead, with_year
from training.metrics.cleaning.reasons import described
from training.metrics.packing import pack
from training.metrics.streams import Streams
from training.models import Activity, Import, Recording
from training.readers.records import ActivityRecord
from training.scoring import Scorer
from training.sports import CYCLING, get_sport

Effect = Literal["added", "updated", "skipped"]

# What a later version of the same row may change. Not its day or start, so that a move to
# another time zone does not redate the past.
AMENDABLE = (
    *("sport", "name", "moving_s", "elapsed_s", "distance_m", "reported_load", "rpe"),
    *("average_power", "reported_normalized_power", "average_hr", "listed_as_race"),
)
# Between equally full recordings, the format that loses least.
FORMAT_BONUS = {"fit": 3, "tcx": 2, "gpx": 1}


@dataclass(frozen=True)
class Prepared:
    """A recording, and the activity that it makes if it is the only one. Neither is saved."""

    recording: Recording
    alone: Activity


class Stored(NamedTuple):
    effect: Effect
    activity: Activity
    # What it joined or overwrote, for the import's report.
    note: str | None = None


def local_day(record: ActivityRecord, athlete: Athlete) -> dt.date | None:
    """The day where it was done, or else on the account's clock."""
    if not record.start:
        return record.date
    offset = _trusted_offset(record, athlete)
    return record.start.astimezone(athlete.zone if offset is None else clock_at(offset)).date()


def _trusted_offset(record: ActivityRecord, athlete: Athlete) -> int | None:
    """A clock that was never set shows UTC, so 0 counts only for one who has lived by it."""
    if not (start := record.start):
        return None
    if record.utc_offset_minutes != 0 or minutes_ahead(start, athlete.zone) == 0:
        return record.utc_offset_minutes
    former = map(ZoneInfo, zones.former_zones(athlete))
    return 0 if any(minutes_ahead(start, zone) == 0 for zone in former) else None


def with_fingerprints(
    source: str, records: Iterable[ActivityRecord]
) -> Iterator[tuple[ActivityRecord, str]]:
    """Two commutes on one day may look alike, so rows are also told apart by their order."""
    seen: Counter[str] = Counter()
    for record in records:
        seen[identity := f"{source}|{_identity(record)}"] += 1
        yield record, hashlib.sha256(f"{identity}|{seen[identity]}".encode()).hexdigest()


def prepare(
    athlete: Athlete, record: ActivityRecord, source: str, fingerprint: str, scorer: Scorer
) -> Prepared:
    """The slow part, which writes nothing and so holds no lock."""
    recording = Recording(source=source, fingerprint=fingerprint, **_summary(record, athlete))
    if record.streams:
        recording.streams = pack(record.streams)
        recording.richness = _richness(record.streams) + FORMAT_BONUS.get(source, 1)
    alone = Activity(athlete=athlete)
    scorer.fill(alone, [recording], record.streams)
    return Prepared(recording, alone)


def store(prepared: Prepared, scorer: Scorer, batch: Import | None = None) -> Stored:
    """For use inside a transaction."""
    stored = _store(prepared, scorer, batch)
    if stored.effect == "skipped":
        return stored
    activity = stored.activity
    merged = marked_done.follow(activity.athlete, activity.date, scorer).values()
    if merged or activity.load_source == "rpe":
        activity.refresh_from_db()
    if activity in merged:
        note = f"You had marked {_named(activity)} as done, so it counts once."
        return Stored("updated", activity, note)
    return stored


def _store(prepared: Prepared, scorer: Scorer, batch: Import | None) -> Stored:
    recording, alone, athlete = prepared.recording, prepared.alone, prepared.alone.athlete
    known = Recording.objects.filter(activity__athlete=athlete, fingerprint=recording.fingerprint)
    for earlier in known.select_related("activity").defer("streams").order_by():
        return _amend(earlier, recording, scorer, batch)

    activity = alone
    if duplicate := duplicates.find_duplicate(athlete, recording, alone):
        guess = duplicates.weigh(duplicate, alone, recording.source)
        activity = duplicate if guess.merge else alone
        recording.possible_match = duplicate if guess.ask else None
    if activity is alone:
        alone.save()
    else:
        _share_the_day(recording, activity)
    recording.activity, recording.batch = activity, batch
    recording.save()
    if activity is not alone or alone.scored_with != scorer.stamp(alone.date, alone.sport):
        scorer.refresh(activity)
    if activity is alone:
        unsure = "It may be the same as {}. Both count until you say."
        return Stored("added", activity, unsure.format(_named(duplicate)) if duplicate else None)
    same = "Probably the same" if recording.possible_match else "The same"
    return Stored("updated", activity, f"{same} activity as {_named(activity)}, so it counts once.")


def _share_the_day(recording: Recording, activity: Activity) -> None:
    """Where both were dated by the account's clock, moving that in between redates nothing."""
    if (
        not (recording.start and recording.start_is_exact)
        or recording.utc_offset_minutes is not None
    ):
        return
    alike = activity.recordings.filter(start_is_exact=True, utc_offset_minutes=None)
    day_at = activity.athlete.day_at
    for start, date in alike.values_list("start", "date")[:1]:
        if start and day_at(start) == day_at(recording.start):
            recording.date = date


def what_is_left_out(activity: Activity) -> list[str]:
    parts = [part for part in activity.left_out if not part["counted"]]
    return [f"{_named(activity)}: {described(part)}" for part in parts]


def _named(activity: Activity) -> str:
    return f"“{activity.title}” of {with_year(activity.date)}"


def _identity(record: ActivityRecord) -> str:
    """A start is enough, so that renaming an activity elsewhere does not make it a new one."""
    if record.start and record.streams:
        # Two devices can start in the same second.
        return f"{record.start.timestamp()}|{len(record.streams.time)}|{_richness(record.streams)}"
    if record.start:
        return f"{record.start.timestamp()}"
    if record.time is not None:
        return f"{record.date}|{record.time}"
    # The same row, whether or not its bicycle is known to have a motor.
    sport = CYCLING if get_sport(record.sport).on == "wheels" else record.sport
    return f"{record.date}|{sport}|{record.name}"


def _summary(record: ActivityRecord, athlete: Athlete) -> dict[str, Any]:
    start = record.start
    if not start and record.date and record.time is not None:
        start = athlete.instant(record.date, record.time)
    return {name: getattr(record, name) for name in AMENDABLE} | {
        "date": local_day(record, athlete),
        "start": start,
        "start_is_exact": record.start is not None,
        "utc_offset_minutes": _trusted_offset(record, athlete),
        "is_virtual": record.is_virtual,
        "sport": record.sport[:40],
        "name": record.name.replace("\0", "")[:200],
    }


def _amend(earlier: Recording, later: Recording, scorer: Scorer, batch: Import | None) -> Stored:
    before = {name: getattr(earlier, name) for name in AMENDABLE}
    # A blank cell wipes nothing.
    blank = (None, "", "other")
    changed = {n: v for n in AMENDABLE if (v := getattr(later, n)) not in (*blank, before[n])}
    if not (earlier.listed_as_race or later.listed_as_race):
        changed.pop("listed_as_race", None)
    if not changed:
        return Stored("skipped", earlier.activity)
    Recording.objects.filter(pk=earlier.pk).update(**changed)
    if batch:
        undo.note(batch, earlier, before, changed)
    activity, old_load = earlier.activity, earlier.activity.load or 0
    scorer.refresh(activity)
    note = f"Overwrote {_named(activity)}: load {old_load:.0f} became {activity.load or 0:.0f}."
    return Stored("updated", activity, note)


def _richness(streams: Streams) -> int:
    # Some head units write 0 W throughout when there is no meter.
    has_power = streams.power is not None and bool((streams.power > 0).any())
    weighted = ((2 * has_power, streams.power), (1, streams.heart_rate))
    return sum(w * int(np.isfinite(values).sum()) for w, values in weighted if values is not None)
