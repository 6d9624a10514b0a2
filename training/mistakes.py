"""A symptom counts for the day on which it was reported, until the athlete calls it a mistake."""

import datetime as dt

from agentlog.content import Content, Origin, Sentence
from agentlog.kinds import Kind
from athletes.jobs import JobKind
from athletes.models import Athlete
from athletes.transactions import atomic_for
from training import wellness
from training.dates import DAY, day_and_month
from training.metrics.symptoms import (
    CHECK_IN,
    LONGEST_RETURN_DAYS,
    SYMPTOMS,
    reported_in,
    without,
)


def still_counting(athlete: Athlete, today: dt.date) -> dict[dt.date, list[str]]:
    """The symptoms that today's call may rest on, by day and newest first."""
    illness = wellness.current_symptoms(athlete, today).illness
    first = min(today - LONGEST_RETURN_DAYS * DAY, illness.reported_on if illness else today)
    found: dict[dt.date, list[str]] = {}
    for report in reversed(wellness.Diary(athlete, today, today).health_up_to(today)):
        if report.date >= first and (named := reported_in(report.values)):
            found[report.date] = list(dict.fromkeys([*found.get(report.date, ()), *named]))
    return found


def withdraw(athlete: Athlete, day: dt.date, symptom: str, origin: Origin) -> None:
    """From every report of that day, whatever brought it."""
    with atomic_for(athlete, origin) as tx:
        rows = [r for r in athlete.wellness.filter(date=day) if symptom in reported_in(r.values)]
        if not rows:
            return
        for row in rows:
            row.values = without(row.values, symptom)
            if row.fetched_at:
                mistakes = row.values.get(wellness.MISTAKES, [])
                row.values[wellness.MISTAKES] = [*mistakes, symptom]
            row.save(update_fields=["values"])
        if symptom == "ill":
            _begin_illness_later(athlete, day)
        text = f"You said that your report of {SYMPTOMS[symptom]} on {day_and_month(day)} was a "
        summary = Sentence(f"{text}mistake.", True, tuple(sorted(row.source for row in rows)))
        entry = tx.log(Kind.CHECK_IN, Content(summary, "Corrected a check-in."))
        tx.queue(JobKind.INPUTS_CHANGED, entry)


def _begin_illness_later(athlete: Athlete, day: dt.date) -> None:
    """Each check-in of an illness names its first day."""
    later = athlete.wellness.filter(source=CHECK_IN, date__gt=day).order_by("date")
    rows = [row for row in later if row.values.get("ill_since") == day.isoformat()]
    for row in rows:
        row.values["ill_since"] = rows[0].date.isoformat()
        row.save(update_fields=["values"])
