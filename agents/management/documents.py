"""The public JSON shapes of `show`, and the same rows as a table for people."""

import datetime as dt
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django.db.models import F, QuerySet

from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from athletes.models import Athlete
from training import history, plan, wellness
from training.metrics.symptoms import Report

Row = dict[str, Any]
WELLNESS_COLUMNS = ("hrv", "hrv_sdnn", "resting_hr", "sleep_hours", "readiness")


def activities(athlete: Athlete, today: dt.date) -> list[Row]:
    return [
        {
            "start": activity.start and activity.start.astimezone(athlete.zone).isoformat(),
            "date": activity.date.isoformat(),
            "sport": activity.sport,
            "name": activity.name or None,
            "moving_s": activity.moving_s,
            "normalized_power": activity.normalized_power,
            "load": activity.load,
            "load_source": activity.load_source,
        }
        for activity in athlete.activities.order_by("date", F("start").asc(nulls_last=True), "pk")
    ]


def wellness_days(athlete: Athlete, today: dt.date) -> list[Row]:
    rows = []
    for date, documents in groupby(athlete.wellness.order_by("date"), key=lambda day: day.date):
        reports = [Report(date, day.source, day.values) for day in documents]
        best = {column: wellness.preferred(reports, column) for column in WELLNESS_COLUMNS}
        values = {column: report and report.values[column] for column, report in best.items()}
        rows.append({"date": date.isoformat(), **values})
    return rows


def fitness(athlete: Athlete, today: dt.date) -> list[Row]:
    return [
        {
            "date": d.date.isoformat(),
            "load": d.load,
            "ctl": d.fitness,
            "atl": d.fatigue,
            "tsb": d.form,
        }
        for d in history.curve(athlete, today)
    ]


def planned(athlete: Athlete, today: dt.date) -> list[Row]:
    return [
        {
            "date": w.date.isoformat(),
            "workout": w.kind,
            "minutes": w.minutes,
            "load": w.current.load,
            "sport": w.sport or None,
            "name": w.name or None,
        }
        for w in plan.workouts(athlete)
    ]


def log(athlete: Athlete, today: dt.date) -> list[Row]:
    return entries(athlete, AgentLogEntry.objects.all())


def entries(athlete: Athlete, among: QuerySet[AgentLogEntry]) -> list[Row]:
    own = among.filter(chain_id=athlete.chain_id).select_related("stored").order_by("seq")
    return [read(entry, OWNER).as_json(athlete.zone) for entry in own.iterator(500)]


def table(rows: list[Row]) -> Iterator[str]:
    if not rows:
        yield "Nothing to show."
        return
    columns = [column for column in rows[0] if column not in ("hash", "detail")]
    lines = [columns, *([_cell(row[column]) for column in columns] for row in rows)]
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    for line in lines:
        yield "  ".join(map(str.ljust, line, widths)).rstrip()


def _cell(value: Any) -> str:
    if value is None:
        return "-"
    return f"{value:.1f}" if isinstance(value, float) else str(value)
