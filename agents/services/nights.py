"""Storing the daily values that a service has sent."""

import datetime as dt
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any

from agentlog.content import Fact, Origin, statement, suppressed
from agentlog.kinds import Kind
from agents.readiness.inputs import daytime
from athletes import connections, jobs
from athletes.clients.errors import ServiceError
from athletes.consent import has_consent
from athletes.jobs import JobKind
from athletes.models import Connection, Purpose
from athletes.transactions import AthleteTransaction, atomic_for
from training import undo
from training.dates import day_and_month
from training.metrics.symptoms import STORED_AS, reported_in, without
from training.models import WellnessDay
from training.readers.plain.fields import DAYTIME, QUANTITIES
from training.wellness import MISTAKES, OLDER_FETCHES, fetches

# Half as much again as a baseline reads.
BACKFILL = dt.timedelta(90)
# Services revise a night for a few days, as naps are confirmed and scores settle.
OVERLAP = dt.timedelta(3)

Value = float | bool | None


@dataclass(frozen=True)
class Night:
    date: dt.date
    # None takes back a figure that was sent before. A measure without a key stays as it is.
    values: Mapping[str, Value]
    request_id: str = ""


def days_to_fetch(connection: Connection, origin: Origin) -> tuple[dt.date, dt.date] | None:
    """The first and last. None without consent, so that nothing is even asked for."""
    athlete = connection.athlete
    today = athlete.day_at(origin.now)
    if not has_consent(athlete, Purpose.BIOMETRICS):
        with atomic_for(athlete, origin) as tx:
            summary = f"Did not ask {connection.label} for wellness data, for want of your consent."
            content = suppressed("biometrics_consent", summary)
            tx.log(Kind.CONSENT, content, key=f"no-biometrics:{connection.service}:{today}")
        return None
    reached = connection.cursor.get("nights_until")
    first = min(dt.date.fromisoformat(reached), today) - OVERLAP if reached else today - BACKFILL
    # Tomorrow too: the athlete may be travelling east of their time zone.
    return max(first, today - BACKFILL), today + dt.timedelta(1)


def store(
    connection: Connection, nights: Iterable[Night], origin: Origin, *, is_whole: bool = True
) -> None:
    """Unless the fetch `is_whole`, the next one covers the same days again."""
    with atomic_for(connection.athlete, origin) as tx:
        is_wanted = connections.working(tx.athlete, connection.service)
        if not is_wanted or not has_consent(tx.athlete, Purpose.BIOMETRICS):
            return
        changed = _merge(tx, connection.source, list(nights))
        if is_whole:
            connections.remember(connection, nights_until=tx.today.isoformat())
            # Here, or the re-check that these nights start could find the connection still failing.
            connections.note_synced(connection, tx.now)
        if overnight := [night for night, names in changed if names - {*DAYTIME}]:
            _log(tx, connection, overnight)
        elif changed and daytime.is_read_at(tx.athlete, tx.now):
            # No entry, or every poll of the day would write one. A receipt shows what it read.
            jobs.enqueue_afresh(tx.athlete, JobKind.INPUTS_CHANGED, cause=Kind.SYNC, due_at=tx.now)


def store_as_they_come(connection: Connection, nights: Iterable[Night], origin: Origin) -> None:
    """Whatever arrived before a failure is kept, since half a night is better than none."""
    arrived = []
    try:
        for night in nights:
            arrived.append(night)
    except ServiceError:
        store(connection, arrived, origin, is_whole=False)
        raise
    store(connection, arrived, origin)


def store_quietly(tx: AthleteTransaction, connection: Connection, nights: list[Night]) -> int:
    """For a history, whose one entry comes at its end. Returns how many days changed."""
    return len({night.date for night, _ in _merge(tx, connection.source, nights)})


def _merge(
    tx: AthleteTransaction, source: str, nights: list[Night]
) -> list[tuple[Night, set[str]]]:
    """Returns those that changed anything, each with the measures that it changed."""
    rows = tx.athlete.wellness.filter(source=source, date__in={night.date for night in nights})
    days, changed = {day.date: day for day in rows}, []
    undo.keep_days(days.values())
    for night in nights:
        blank = WellnessDay(athlete=tx.athlete, date=night.date, source=source, values={})
        if names := _update(days.setdefault(night.date, blank), night, tx.now):
            changed.append((night, names))
    for day in (days[date] for date in sorted({night.date for night, _ in changed})):
        if day.values:
            day.save()
        elif day.pk:
            day.delete()
    return changed


def _update(day: WellnessDay, night: Night, now: dt.datetime) -> set[str]:
    before = {name: value for name, value in day.values.items() if name != OLDER_FETCHES}
    others = {name: value for name, value in before.items() if name not in night.values}
    sent = {name: value for name, value in night.values.items() if _is_believable(name, value)}
    values = _with_symptoms_kept(before, others | sent)
    if values == before:
        return set()
    older = {
        name: [at.isoformat(), request_id]
        for name, (at, request_id) in fetches(day).items()
        if name in values and (name not in sent or sent[name] != values[name])
    }
    day.values = values | ({OLDER_FETCHES: older} if older else {})
    day.fetched_at, day.request_id = now, night.request_id
    return {name for name in before | values if before.get(name) != values.get(name)}


def _with_symptoms_kept(before: Mapping[str, Any], values: dict[str, Any]) -> dict[str, Any]:
    """A service holds one answer a day, so "better by evening" looks just like "never hurt".

    Only the athlete's word here takes a symptom back, and fetching it again does not undo that.
    """
    mistakes = [each for each in values.pop(MISTAKES, ()) if each in reported_in(values)]
    values = reduce(without, mistakes, values)
    values |= {name: True for name in STORED_AS.values() if before.get(name)}
    return values | ({MISTAKES: mistakes} if mistakes else {})


def _is_believable(name: str, value: Value) -> bool:
    """Services write 0, or worse, for what they did not measure."""
    if value is None or isinstance(value, bool):
        return value is not None
    return QUANTITIES[name].allows(value) and (value != 0 or name == "temperature")


def _log(tx: AthleteTransaction, connection: Connection, nights: list[Night]) -> None:
    days = sorted({night.date for night in nights})
    first, last = day_and_month(days[0]), day_and_month(days[-1])
    span = last if len(days) == 1 else f"{len(days)} days, from {first} to {last},"
    requests = ", ".join(sorted({night.request_id for night in nights if night.request_id}))
    fact = Fact("Request id", requests, biometric=False, sources=(connection.source,))
    content = statement(
        f"Fetched wellness data for {span} from {connection.label}.",
        seen=(fact,) if requests else (),
        outcome={"service": connection.service, "days": len(days)},
    )
    tx.queue(JobKind.INPUTS_CHANGED, tx.log(Kind.SYNC, content))
