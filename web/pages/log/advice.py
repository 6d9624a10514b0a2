"""The safety advice above the log, from only the reports that can bear on it."""

import datetime as dt

from django.db.models import F, Q, Subquery

from agents.readiness.current import advice_on
from agents.readiness.inputs.policies import policy_of
from athletes.models import Athlete
from config.queries import compiled_values
from training.dates import DAY
from training.metrics.symptoms import CHECK_IN, LAPSES_AFTER_DAYS, Report, symptoms_on
from training.models import WellnessDay
from web.pages.athlete_row import Rows


def advice_for(athlete: Athlete, today: dt.date) -> list[str]:
    """The same as `safety_advice`, which decrypts two months of nights. Check consent first."""
    # Far enough to tell whether an illness that files report has lasted long enough for a doctor.
    first = today - (policy_of(athlete).doctor_after_days + LAPSES_AFTER_DAYS) * DAY
    reports = [Report(*row.values()) for row in _reports(athlete.pk, first, today)]
    return advice_on(athlete, symptoms_on(today, reports), today)


@compiled_values
def _reports(athlete_id: int, first: dt.date, last: dt.date) -> Rows:
    own = Q(athlete=athlete_id)
    # An illness lasts until a check-in ends it.
    older = WellnessDay.objects.filter(own, date__lt=first, source=CHECK_IN).order_by("-date")
    latest = Q(date=Subquery(older.values("date")[:1]), source=CHECK_IN)
    # The athlete on both sides, or SQLite would go through all of their nights.
    rows = WellnessDay.objects.filter(own & Q(date__range=(first, last)) | own & latest)
    return rows.order_by("date", "source").values(day=F("date"), by=F("source"), said=F("values"))
