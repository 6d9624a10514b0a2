import datetime as dt

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from agents.feedback import backtests
from agents.feedback.rules.backtest import (
    DAYS_BEFORE_ILLNESS,
    backtest,
    share_eased_before,
    summarise,
)
from agents.readiness.inputs.policies import policy_of
from agents.readiness.rules.signals import SIGNALS
from training import history
from web.access import AthleteRequest, athlete_page
from web.pages.backtest import heat_map


@require_safe
@athlete_page
def history_tested(request: AthleteRequest) -> HttpResponse:
    athlete = request.user
    if not (spans := backtests.spans_of(athlete, timezone.localdate())):
        return render(request, "backtest/backtest.html")

    everything = backtest(backtests.history_of(athlete, spans), policy_of(athlete))
    years = [str(year) for year in sorted({day.date.year for day in everything}, reverse=True)]
    year = request.GET.get("year") if request.GET.get("year") in years else None
    first, last = spans[-1]
    since = dt.date(int(year), 1, 1) if year else max(first, last - backtests.YEAR)
    days = [day for day in everything if since <= day.date and year in (None, str(day.date.year))]
    summary, whole = summarise(days), summarise(everything)
    context = {
        "years": years if len(days) < len(everything) else [],
        "year": year,
        "summary": summary,
        "heat_map": heat_map.panel(days, history.curve(athlete, days[-1].date)),
        "signals": [
            (SIGNALS[key].label, count, 100 * count / summary.days)
            for key, count in summary.signals.items()
        ],
        "silent": [each.label for key, each in SIGNALS.items() if key not in summary.signals],
        "illnesses": whole.illnesses,
        "foreseen": sum(onset.was_eased for onset in whole.illnesses),
        "chance": 100 * share_eased_before(everything),
        "days_before": DAYS_BEFORE_ILLNESS,
    }
    return render(request, "backtest/backtest.html", context)
