import datetime as dt
from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from athletes.consent import has_consent
from athletes.models import Athlete, Purpose
from training import history, plan, projection
from training.metrics.fitness import Day
from training.sports import get_sport
from training.weeks import weekly_loads
from web.access import AthleteRequest, athlete_page
from web.pages.fitness.panels import power_curve, sports, trends, weeks
from web.pages.fitness.panels.time_axis import time_axis

SPANS = {"quarter": ("3 months", 92), "year": ("A year", 366), "all": ("Everything", None)}
TABLE_DAYS = 14
BEGINNING = dt.date(1900, 1, 1)


@require_safe
@athlete_page
def fitness(request: AthleteRequest) -> HttpResponse:
    athlete, today = request.user, timezone.localdate()
    span = request.GET.get("span", "")
    span = span if span in SPANS else _default_span(athlete, today)
    since = _first_day(span, today)
    may_see_wellness = has_consent(athlete, Purpose.BIOMETRICS)
    context = {
        "spans": {key: label for key, (label, _) in SPANS.items()},
        "span": span,
        **_training(athlete, since, today),
        "power": power_curve.panel(athlete, today),
        "trains_by_power": get_sport(plan.main_sport(athlete)).effort == "power",
        "may_see_wellness": may_see_wellness,
        "trends": trends.panel(athlete, since, today) if may_see_wellness else [],
    }
    return render(request, "fitness.html", context)


def chart(days: Sequence[Day], projected: Sequence[Day] = ()) -> dict[str, Any] | None:
    if not days:
        return None
    # Until today has a load, end on this morning's values: they are the ones the call shows.
    trained_today = days[-1].load > 0 or len(days) == 1
    days = days if trained_today else days[:-1]
    drawn = [*days, *(day for day in projected if day.date > days[-1].date)]
    series = {
        name: [round(getattr(day, name), 3) for day in drawn]
        for name in ("load", "fitness", "fatigue", "form")
    }
    data = {**time_axis([day.date for day in drawn]), "latest": len(days) - 1, **series}
    return {"latest": days[-1], "first": days[0], "trained_today": trained_today, "data": data}


def _training(athlete: Athlete, since: dt.date, today: dt.date) -> dict[str, Any]:
    days = history.curve(athlete, today)
    if not days:
        return {}
    projected = projection.through_plan(athlete, days[-1])
    return {
        "chart": chart([day for day in days if day.date >= since], projected),
        "recent": days[: -TABLE_DAYS - 1 : -1],
        "projected": projected[:TABLE_DAYS],
        "plan_end": projected[-1] if projected else None,
        "deepest": min(projected, key=lambda day: day.form, default=None),
        # Like the chart, it ends on this morning until today has a load.
        "sports": sports.panel(athlete, days if days[-1].load or not days[1:] else days[:-1]),
        "weeks": weeks.panel(weekly_loads(athlete, days, since)),
    }


def _default_span(athlete: Athlete, today: dt.date) -> str:
    """A history that ended long ago would otherwise open as a flat line."""
    active = athlete.activities.filter(date__gte=_first_day("year", today)).exists()
    return "year" if active else "all"


def _first_day(span: str, today: dt.date) -> dt.date:
    length = SPANS[span][1]
    return today - dt.timedelta(length - 1) if length else BEGINNING
