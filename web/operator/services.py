"""How each outside service stands, for the whole site."""

import datetime as dt
from collections.abc import Iterator
from typing import Any

from django.db.models import Avg, Count, Q, Sum
from django.http import HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from agents.models import ModelCall
from athletes.clients import quotas
from athletes.models import Breaker, Connection, Quota
from athletes.services import Service, registry
from web.operator import costs
from web.staff_site import StaffRequest, page

USAGE_DAYS = 30


@require_safe
def services(request: StaffRequest) -> HttpResponse:
    now = timezone.now()
    return page(
        request,
        "services",
        "Services",
        services=list(_statuses()),
        budget=quotas.fresh(now).filter(pk=quotas.MODEL_BUDGET).first(),
        usage=list(_model_use(now)),
        days=USAGE_DAYS,
    )


def _statuses() -> Iterator[dict[str, Any]]:
    links = Connection.objects.values_list("service", "state").annotate(Count("pk"))
    counts = {(service, state): count for service, state, count in links}
    failing, known = list(Breaker.objects.filter(failures__gt=0)), Quota.objects.in_bulk()
    for service in registry().values():
        # Push has a breaker for each browser's maker, and Oura another for its webhooks.
        breakers = [each for each in failing if each.name.startswith(service.key)]
        state, tone = _state(service, breakers)
        by_state = {each.label: counts.get((service.key, each), 0) for each in Connection.State}
        yield {
            "label": service.label,
            "state": state,
            "tone": tone,
            "breakers": breakers,
            "connections": {label: count for label, count in by_state.items() if count},
            "quota": known.get(service.key),
        }


def _state(service: Service, failing: list[Breaker]) -> tuple[str, str]:
    if any(each.open_until for each in failing):
        return "Paused", "error"
    if failing:
        return "Failing", "warning"
    return ("No failures", "success") if service.is_set_up else ("Not set up", "")


def _model_use(now: dt.datetime) -> Iterator[dict[str, Any]]:
    groups = ("provider", "model", "purpose")
    calls = ModelCall.objects.filter(at__gte=now - dt.timedelta(USAGE_DAYS))
    totals = calls.values(*groups).annotate(
        calls=Count("pk"),
        failed=Count("pk", filter=~Q(failure="")),
        sent=Sum("prompt_tokens"),
        received=Sum("completion_tokens"),
        latency=Avg("latency_ms"),
    )
    for row in totals.order_by(*groups):
        cost = costs.cost(row["model"], row["sent"], row["received"])
        yield {**row, "cost": costs.in_words(cost)}
