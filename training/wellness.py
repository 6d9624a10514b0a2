"""Daily wellness: one encrypted document for each athlete, day and source."""

import datetime as dt
from collections.abc import Mapping
from typing import Any

from athletes.consent import has_consent
from athletes.doors import Door, Refused
from athletes.models import Athlete, Purpose
from training.activities import Effect
from training.metrics.symptoms import CHECK_IN, Report, Symptoms, symptoms_on
from training.models import WellnessDay

BASELINE_DAYS = 60
# What the athlete says about these outranks a file. For everything else a measurement does.
FELT = ("soreness", "fatigue")


class NoConsent(Refused):
    def __init__(self) -> None:
        super().__init__(
            "Wellness data is stored only with your consent, which you can give in Settings."
        )


def require_consent(athlete: Athlete) -> None:
    if not has_consent(athlete, Purpose.BIOMETRICS):
        raise NoConsent


def merge(door: Door, date: dt.date, source: str, values: Mapping[str, Any]) -> Effect:
    """Values that are not given stay as they were."""
    day, created = door.athlete.wellness.get_or_create(
        date=date, source=source, defaults={"values": dict(values)}
    )
    merged = {**day.values, **values}
    if created or merged == day.values:
        return "added" if created else "skipped"
    day.values = merged
    day.save()
    return "updated"


def recent_reports(athlete: Athlete, day: dt.date) -> list[Report]:
    """What a call about this day may read, oldest first. Nothing, without consent."""
    if not has_consent(athlete, Purpose.BIOMETRICS):
        return []
    first = day - dt.timedelta(BASELINE_DAYS)
    rows = list(athlete.wellness.filter(date__range=(first, day)).order_by("date", "source"))
    if not any(row.source == CHECK_IN for row in rows):
        rows = _unanswered_illness(athlete, first) + rows
    return [Report(row.date, row.source, row.values) for row in rows]


def current_symptoms(athlete: Athlete, day: dt.date) -> Symptoms:
    return symptoms_on(day, recent_reports(athlete, day))


def preferred(reports: list[Report], measure: str) -> Report | None:
    """Which of these reports speaks for the measure: the latest, from the better source."""
    return max(
        (report for report in reports if measure in report.values),
        key=lambda report: (report.date, (report.source == CHECK_IN) == (measure in FELT)),
        default=None,
    )


def _unanswered_illness(athlete: Athlete, before: dt.date) -> list[WellnessDay]:
    """An illness outlasts the window if no report since has ended it."""
    older = athlete.wellness.filter(date__lt=before).order_by("date")
    last = older.filter(source=CHECK_IN).last()
    if not (last and last.values["sick"]):
        return []
    return [row for row in older.filter(date__gte=last.date) if "sick" in row.values]
