from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from agents.web.access import AthleteRequest, athlete_page
from training import history
from training.metrics.fitness import Day

SPANS = {"quarter": ("3 months", 92), "year": ("A year", 366), "all": ("Everything", None)}
TABLE_DAYS = 14


@require_safe
@athlete_page
def fitness(request: AthleteRequest) -> HttpResponse:
    span = request.GET.get("span", "")
    span = span if span in SPANS else "all"
    days, limit = history.curve(request.user, timezone.localdate()), SPANS[span][1]
    context = {
        "chart": chart(days[-limit:] if limit else days),
        "spans": {key: label for key, (label, _) in SPANS.items()},
        "span": span,
        "recent": days[: -TABLE_DAYS - 1 : -1],
    }
    return render(request, "fitness.html", context)


def chart(days: Sequence[Day]) -> dict[str, Any] | None:
    if not days:
        return None
    # Until today has a load, end on this morning's values: they are the ones the call shows.
    trained_today = days[-1].load > 0 or len(days) == 1
    days = days if trained_today else days[:-1]
    series = {
        name: [round(getattr(day, name), 3) for day in days]
        for name in ("load", "fitness", "fatigue", "form")
    }
    data = {"from": days[0].date, **series}
    return {"latest": days[-1], "first": days[0], "trained_today": trained_today, "data": data}
