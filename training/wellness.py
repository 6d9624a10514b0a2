"""Daily wellness: one encrypted document for each athlete, day and source."""

import datetime as dt
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from django.db.models import F, Q, QuerySet, Subquery

from athletes.consent import has_consent
from athletes.models import Athlete, Purpose
from athletes.transactions import Refused
from config.queries import compiled_values
from training import undo
from training.activities import Effect
from training.metrics.symptoms import CHECK_IN, Report, Symptoms, added_to, symptoms_on
from training.models import Import, WellnessDay
from training.readers.wellness_sources import SOURCES, place

# How long a report of illness, pain or a period bears on a call.
WINDOW = dt.timedelta(60)
# What the athlete says about these outranks a file. For everything else a measurement does.
FELT = ("soreness", "fatigue")
# A row names the last request that changed it. Under this key, its document holds the time and
# request id of each value that an earlier request brought.
OLDER_FETCHES = "older_fetches"
# Under this one, the symptoms that a service goes on sending and the athlete has called mistakes.
MISTAKES = "mistakes"
BOOKKEEPING = {OLDER_FETCHES, MISTAKES}


class NoConsent(Refused):
    def __init__(self) -> None:
        super().__init__(
            "Wellness data is stored only with your consent, which you can give under Privacy."
        )


def merge(batch: Import, date: dt.date, source: str, values: Mapping[str, Any]) -> Effect:
    """For use inside a transaction. Values that are not given stay as they were."""
    day = batch.athlete.wellness.filter(date=date, source=source).first()
    day = day or WellnessDay(athlete=batch.athlete, date=date, source=source, values={})
    before = day.values
    # A later "no" does not take back that day's symptom.
    merged = added_to(before, values)
    values = {name: merged[name] for name, value in values.items() if value or not merged[name]}
    changed = {name: value for name, value in values.items() if before.get(name) != value}
    if changed:
        day.values = before | changed
        day.save()
    if brought := {name: day.values[name] for name in values if name in day.values}:
        undo.note(batch, day, before, brought)
    if not changed:
        return "skipped"
    return "updated" if before else "added"


class Diary:
    """All the wellness that calls about a span of days may read. Nothing, without consent."""

    def __init__(
        self,
        athlete: Athlete,
        first: dt.date,
        last: dt.date,
        back: dt.timedelta = WINDOW,
        *,
        is_allowed: bool | None = None,
    ) -> None:
        """`is_allowed` is their consent, if that has just been read."""
        self.first, self.last = first - back, last
        self.is_allowed = (
            has_consent(athlete, Purpose.BIOMETRICS) if is_allowed is None else is_allowed
        )
        rows = _rows(athlete.pk, self.first, last) if self.is_allowed else []
        self.reports = [Report(row["day"], row["by"], row["said"]) for row in rows]
        # Of the last day's values, by source.
        self.fetches = {
            row["by"]: fetches(
                WellnessDay(values=row["said"], fetched_at=row["at"], request_id=row["request"])
            )
            for row in rows
            if row["day"] == last
        }
        self.check_ins = [report for report in self.reports if report.source == CHECK_IN]
        self.of_health = self.saying("sick", "injured")

    def saying(self, *names: str) -> list[Report]:
        return [report for report in self.reports if not report.values.keys().isdisjoint(names)]

    def check_in_on(self, day: dt.date) -> Report | None:
        return next((report for report in self.check_ins if report.date == day), None)

    def symptoms_on(self, day: dt.date) -> Symptoms:
        return symptoms_on(day, self.health_up_to(day))

    def health_up_to(self, day: dt.date) -> list[Report]:
        """The reports of illness and pain that bear on a day, oldest first."""
        if not self.of_health:
            return []
        made = bisect_right(self.check_ins, day, key=attrgetter("date"))
        latest = self.check_ins[max(0, made - 1) : made]
        unanswered = [each for each in latest if each.date < day - WINDOW and each.values["sick"]]
        return unanswered + in_window(self.of_health, day)


@compiled_values
def _rows(athlete_id: int, first: dt.date, last: dt.date) -> QuerySet[WellnessDay, Any]:
    own = Q(athlete=athlete_id)
    # An illness outlasts the window until a check-in ends it.
    older = WellnessDay.objects.filter(own, date__lt=first, source=CHECK_IN).order_by("-date")
    latest = Q(date=Subquery(older.values("date")[:1]), source=CHECK_IN)
    # The athlete on both sides, or SQLite would go through all of their nights.
    rows = WellnessDay.objects.filter(own & Q(date__range=(first, last)) | own & latest)
    return rows.order_by("date", "source").values(
        day=F("date"), by=F("source"), said=F("values"), at=F("fetched_at"), request=F("request_id")
    )


def in_window(reports: list[Report], day: dt.date) -> list[Report]:
    """Of reports in date order."""
    start = bisect_left(reports, day - WINDOW, key=attrgetter("date"))
    return reports[start : bisect_right(reports, day, key=attrgetter("date"))]


def fetches(day: WellnessDay) -> dict[str, tuple[dt.datetime, str]]:
    """When each value was fetched from its service, and the service's id for that request."""
    if day.fetched_at is None:
        return {}
    found = dict.fromkeys(day.values.keys() - BOOKKEEPING, (day.fetched_at, day.request_id))
    for name, (at, request_id) in day.values.get(OLDER_FETCHES, {}).items():
        found[name] = (dt.datetime.fromisoformat(at), request_id)
    return found


def current_symptoms(athlete: Athlete, day: dt.date) -> Symptoms:
    return Diary(athlete, day, day).symptoms_on(day)


def preferred(reports: list[Report], measure: str) -> Report | None:
    """Which of these reports speaks for the measure: the latest, from the better source."""
    return max(
        (report for report in reports if measure in report.values),
        key=lambda report: (report.date, rank(report.source, measure)),
        default=None,
    )


def rank(source: str, measure: str) -> float:
    if source == CHECK_IN:
        return 1 if measure in FELT else -len(SOURCES) - 1
    return -place(source)
