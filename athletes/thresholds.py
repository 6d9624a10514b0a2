"""Thresholds by date, so that each activity is scored as the athlete was on its day."""

import datetime as dt

from agentlog.content import Content, Origin, Sentence
from agentlog.kinds import Kind
from athletes import units
from athletes.jobs import JobKind
from athletes.models import Athlete, Measure, Threshold
from athletes.services import Service
from athletes.transactions import AthleteTransaction, Refused, atomic_for

LIMITS = {
    Measure.FTP: (30, 700),
    Measure.LTHR: (100, 220),
    Measure.MAX_HR: (120, 240),
    Measure.RESTING_HR: (25, 99),
    Measure.PACE: (140, 900),
}


class History:
    def __init__(self, athlete: Athlete) -> None:
        self.rows = list(athlete.thresholds.order_by("since"))

    def on(self, day: dt.date) -> dict[str, float]:
        """The values in force, by measure. The earliest of each also covers the time before it."""
        values: dict[str, float] = {}
        for row in self.rows:
            if row.since <= day or row.measure not in values:
                values[row.measure] = row.value
        return values


def describe(measure: str, value: float, athlete: Athlete) -> str:
    if measure == Measure.PACE:
        return units.pace(value, athlete.units)
    return f"{value:g} {'W' if measure == Measure.FTP else 'bpm'}"


def set_threshold(
    athlete: Athlete,
    measure: Measure,
    value: float,
    since: dt.date,
    origin: Origin,
    *,
    read_from: Service | None = None,
) -> None:
    with atomic_for(athlete, origin) as tx:
        low, high = LIMITS[measure]
        if not low <= value <= high:
            ends = [describe(measure, limit, athlete) for limit in (low, high)]
            raise Refused(f"{measure.label} must be between {ends[0]} and {ends[1]}.")
        values = {**History(athlete).on(since), measure.value: value}
        if values.get("lthr", 0) >= values.get("max_hr", 999):
            raise Refused("Threshold heart rate must be below maximum heart rate.")

        if athlete.thresholds.filter(measure=measure.value, since=since, value=value).exists():
            return
        row, _ = athlete.thresholds.update_or_create(
            measure=measure.value, since=since, defaults={"value": value}
        )
        if read_from:
            _log(tx, row, f"read from {read_from.label}", read_from.source)
        else:
            _log(tx, row, "set")


def remove_threshold(athlete: Athlete, threshold_id: int, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        if row := athlete.thresholds.filter(pk=threshold_id).first():
            row.delete()
            _log(tx, row, "removed")


def _log(tx: AthleteTransaction, row: Threshold, verb: str, source: str = "manual") -> None:
    label, value = Measure(row.measure).label, describe(row.measure, row.value, tx.athlete)
    text = f"{label} {verb}: {value} from {row.since.day} {row.since:%B %Y}."
    summary = Sentence(text, biometric=row.measure.endswith("hr"), sources=(source,))
    entry = tx.log(Kind.SETTINGS, Content(summary, f"{label} {verb}."))
    if tx.athlete.onboarded_at:
        tx.queue(JobKind.THRESHOLDS_CHANGED, entry)
