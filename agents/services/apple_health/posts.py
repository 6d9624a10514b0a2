"""Storing what a phone has posted, which may repeat, overlap or split what it posted before.

A night straddles midnight, and the app cuts its posts there or wherever it last stopped. So the
recent readings are kept, and each day is worked out afresh from all of them.
"""

import datetime as dt
from collections.abc import Iterator

from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from agents.phrases import counted
from agents.services import nights
from agents.services.nights import Night
from athletes import connections
from athletes.consent import has_consent
from athletes.jobs import JobKind
from athletes.models import Connection, Purpose
from athletes.transactions import AthleteTransaction, atomic_for
from config.pacing import Pace
from training import activities, undo
from training.dates import DAY, WEEK
from training.models import Recording
from training.readers.health_auto_export import Export, Reading, days_from
from training.readers.records import ActivityRecord, WellnessRecord
from training.readers.xml.apple.samples import Sample, local_date
from training.scoring import Scorer

# The longest period that the app sends by itself is a week.
KEPT = WEEK + 2 * DAY
MOST_KEPT, WORKOUTS_REMEMBERED, SLICE = 5000, 200, 25


def store(connection: Connection, export: Export, origin: Origin) -> None:
    if export.readings and nights.days_to_fetch(connection, origin):
        with atomic_for(connection.athlete, origin) as tx:
            if _is_current(tx, connection) and has_consent(tx.athlete, Purpose.BIOMETRICS):
                nights.store(connection, _nights(tx, connection, export.readings), origin)
    _store_workouts(connection, export.activities, origin)
    connections.note_synced(connection, origin.now, " ".join(export.warnings))


def _is_current(tx: AthleteTransaction, connection: Connection) -> bool:
    """Posts come side by side, so the cursor is read again under the lock."""
    now = connections.working(tx.athlete, connection.service)
    if now and now.connected_at == connection.connected_at:
        connection.cursor = now.cursor
        return True
    return False


def _nights(tx: AthleteTransaction, connection: Connection, new: list[Reading]) -> Iterator[Night]:
    kept = connection.cursor.get(connections.READINGS, {})
    known = [(kind, Sample(*sample)) for kind, sample in kept.get("all", [])]
    # Health revises a figure under the same time. A stretch of sleep is never cut shorter.
    readings = list({_identity(each): each for each in (*known, *new)}.values())
    recent = sorted((each for each in readings if _day(each) >= tx.today - KEPT), key=_day)
    since = dt.date.fromisoformat(kept["since"]) if kept else min(map(_day, new))
    since = max(since, tx.today - KEPT)
    kept = {"since": since.isoformat(), "all": recent[-MOST_KEPT:]}
    connections.remember(connection, **{connections.READINGS: kept})

    days = [each for each in days_from(readings) if each.date <= tx.today + DAY]
    rows = tx.athlete.wellness.filter(source=connection.source, date__lte=since)
    stored = dict(rows.filter(date__gte=min(map(_day, readings))).values_list("date", "values"))
    return (Night(each.date, _not_worse(each, stored.get(each.date, {}))) for each in days)


def _not_worse(day: WellnessRecord, stored: dict[str, float]) -> dict[str, float]:
    """Of a day whose other readings are no longer kept, only a longer night replaces anything."""
    is_longer = day.values.get("sleep_hours", 0) > stored.get("sleep_hours", 0)
    return {name: value for name, value in day.values.items() if is_longer or name not in stored}


def _identity(reading: Reading) -> tuple[str, float, float]:
    kind, sample = reading
    return kind, sample.start, sample.value if kind in ("asleep", "awake", "slept") else 0


def _day(reading: Reading) -> dt.date:
    return local_date(reading[1].start, reading[1].offset)


def _store_workouts(connection: Connection, records: list[ActivityRecord], origin: Origin) -> None:
    athlete, source, pace = connection.athlete, connection.source, Pace()
    past = [each for each in records if each.start and each.start <= origin.now + DAY]
    scorer = Scorer(athlete)
    prepared = [
        activities.prepare(athlete, record, source, fingerprint, scorer)
        for record, fingerprint in activities.with_fingerprints(source, past)
    ]
    for first in range(0, len(prepared), SLICE):
        with pace, atomic_for(athlete, origin) as tx:
            if _is_current(tx, connection):
                _store_slice(tx, connection, prepared[first : first + SLICE])


def _store_slice(
    tx: AthleteTransaction, connection: Connection, prepared: list[activities.Prepared]
) -> None:
    seen, scorer, changed = connection.cursor.get("workouts", []), Scorer(tx.athlete), 0
    own = Recording.objects.filter(activity__athlete=tx.athlete)
    for each in prepared:
        fingerprint = each.recording.fingerprint
        # One that came before and has no recording now was deleted by the athlete.
        if fingerprint in seen and not own.filter(fingerprint=fingerprint).exists():
            continue
        stored = activities.store(each, scorer)
        undo.keep_recording(stored.activity.pk, fingerprint)
        changed += stored.effect != "skipped"
    latest = dict.fromkeys([*seen, *(each.recording.fingerprint for each in prepared)])
    connections.remember(connection, workouts=[*latest][-WORKOUTS_REMEMBERED:])
    if changed:
        summary = f"Received {counted(changed, 'workout')} from {connection.label}."
        outcome = {"service": connection.service, "activities": changed}
        tx.queue(JobKind.INPUTS_CHANGED, tx.log(Kind.ACTIVITY, statement(summary, outcome=outcome)))
