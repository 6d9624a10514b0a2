"""Thresholds by date, so that each activity is scored as the athlete was on its day."""

import datetime as dt
from typing import Any

from agentlog.content import Content, Origin, Sentence
from agentlog.kinds import Kind
from athletes import services, units
from athletes.jobs import JobKind
from athletes.models import Athlete, Measure, Threshold
from athletes.threshold_limits import LIMITS
from athletes.transactions import AthleteTransaction, Refused, atomic_for

FROM_TRAINING = (Threshold.Source.DEBRIEF, Threshold.Source.ESTIMATED)
# The athlete chooses the sport for the others.
FIXED_SPORTS = {
    Measure.FTP: "cycling",
    Measure.PACE: "running",
    Measure.SWIM_PACE: "swimming",
    Measure.RESTING_HR: "",
}
# For these, less is better.
PACES = (Measure.PACE, Measure.SWIM_PACE)


class History:
    def __init__(self, athlete: Athlete) -> None:
        self.rows = list(athlete.thresholds.all())

    def on(self, day: dt.date, sport: str) -> dict[str, float]:
        """The values in force, by measure. A sport's own wins over the one for all sports.

        The earliest of each measure also covers the time before it.
        """
        found: dict[str, Threshold] = {}
        for row in sorted(self.rows, key=lambda row: (row.since, not row.sport)):
            if row.sport in ("", sport):
                held = found.setdefault(row.measure, row)
                if row.since <= day and (row.sport or not held.sport):
                    found[row.measure] = row
        return {measure: row.value for measure, row in found.items()}


def describe(measure: str, value: float, athlete: Athlete) -> str:
    if measure == Measure.PACE:
        return units.pace(value, athlete.units)
    if measure == Measure.SWIM_PACE:
        return units.swim_pace(value)
    return f"{value:g} {'W' if measure == Measure.FTP else 'bpm'}"


def describe_source(source: str) -> str:
    if service := services.registry().get(source):
        return f"Read from {service.label}"
    return dict(Threshold.Source.choices).get(source, "")


def set_threshold(
    athlete: Athlete,
    measure: Measure,
    value: float,
    since: dt.date,
    origin: Origin,
    *,
    sport: str = "",
    source: str = Threshold.Source.TYPED,
    low: float | None = None,
    high: float | None = None,
) -> None:
    with atomic_for(athlete, origin) as tx:
        sport = FIXED_SPORTS.get(measure, sport)
        key: dict[str, Any] = {"measure": measure.value, "sport": sport, "since": since}
        check(athlete, Threshold(**key, value=value))
        if athlete.thresholds.filter(**key, value=value).exists():
            return
        row, _ = athlete.thresholds.update_or_create(
            **key, defaults={"value": value, "source": source, "low": low, "high": high}
        )
        if service := services.registry().get(source):
            _log(tx, row, f"read from {service.label}", service.source)
        else:
            _log(tx, row, "set", "activities" if source in FROM_TRAINING else "manual")


def check(athlete: Athlete, new: Threshold) -> None:
    """Raises Refused if it could not be set."""
    measure = Measure(new.measure)
    least, most = LIMITS[measure]
    if not least <= new.value <= most:
        ends = [describe(measure, limit, athlete) for limit in (least, most)]
        raise Refused(f"{measure.label} must be between {ends[0]} and {ends[1]}.")
    if measure not in FIXED_SPORTS:
        _check_heart_rates(athlete, new)


def _check_heart_rates(athlete: Athlete, new: Threshold) -> None:
    history = History(athlete)
    history.rows.append(new)
    for sport in [new.sport] if new.sport else sorted({row.sport for row in history.rows}):
        values = history.on(new.since, sport)
        if values.get("lthr", 0) >= values.get("max_hr", 999):
            which = f" for {sport}" if sport else ""
            raise Refused(f"Threshold heart rate must be below maximum heart rate{which}.")


def remove_threshold(athlete: Athlete, threshold_id: int, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        if row := athlete.thresholds.filter(pk=threshold_id).first():
            row.delete()
            _log(tx, row, "removed")


def _log(tx: AthleteTransaction, row: Threshold, verb: str, source: str = "manual") -> None:
    label, value = Measure(row.measure).label, describe(row.measure, row.value, tx.athlete)
    if row.sport and row.measure not in FIXED_SPORTS:
        label += f" for {row.sport}"
    text = f"{label} {verb}: {value} from {row.since.day} {row.since:%B %Y}."
    summary = Sentence(text, biometric=row.measure.endswith("hr"), sources=(source,))
    entry = tx.log(Kind.SETTINGS, Content(summary, f"{label} {verb}."))
    if tx.athlete.onboarded_at:
        tx.queue(JobKind.THRESHOLDS_CHANGED, entry)
