"""The Agent Log: `agentlog`'s timeline, with access control and live buttons."""

import datetime as dt
from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from agentlog import timeline
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, Reading, read
from agents.llm import rewording
from agents.readiness import neighbours
from agents.readiness.current import advice_on, safety_advice
from athletes.access import own
from training import wellness
from training.dates import DAY
from web.access import AthleteRequest, athlete_page
from web.forms.rendering import DayField
from web.pages.answers import cards
from web.pages.log import receipt_details
from web.pages.log.days import days_of
from web.pages.log.overview import overview_of


class LogQuery(forms.Form):
    q = forms.CharField(required=False)
    kind = forms.CharField(required=False)
    before = forms.IntegerField(min_value=1, max_value=2**62, required=False)
    # To jump to.
    day = DayField(required=False)
    # The day whose heading is already on the page, when scrolling goes on within it.
    within = DayField(required=False)


@require_safe
@athlete_page
def log(request: AthleteRequest) -> HttpResponse:
    athlete, form = request.user, LogQuery(request.GET)
    form.is_valid()
    query = form.cleaned_data
    search, kind, before = query.get("q", ""), query.get("kind", ""), query.get("before")
    if (day := query.get("day")) and not before:
        before = timeline.first_at(athlete.chain_id, athlete.instant(day + DAY, dt.time()))
    page = timeline.page(athlete.chain_id, OWNER, before=before, kind=kind, search=search)
    if fold := not (search or kind):
        page = page.to_whole_days(athlete.zone)

    days, today = days_of(athlete, page, fold=fold), timezone.localdate()
    continued = query.get("within") if request.htmx else None
    context = {
        "page": page,
        "days": days,
        "continued": continued,
        "last_day": days[-1].date if days else continued,
        "search": search,
        "kind": kind,
        "before": before,
        "day": day,
        "today": today,
    }
    if request.htmx:
        return render(request, "log/rows.html", context)
    frame, check = overview_of(athlete)
    diary = wellness.Diary(athlete, today, today, is_allowed=frame.has_consent)
    context |= {
        "frame": frame,
        "kinds": Kind.choices,
        "check": check,
        "advice": advice_on(athlete, diary.symptoms_on(today), today),
    }
    return render(request, "log/log.html", context)


@require_safe
@athlete_page
def entry(request: AthleteRequest, pk: int) -> HttpResponse:
    return _entry(request, read(own(request.user, AgentLogEntry, pk=pk), OWNER))


@require_safe
@athlete_page
def what_if(request: AthleteRequest, pk: int) -> HttpResponse:
    reading = read(own(request.user, AgentLogEntry, pk=pk), OWNER)
    if not neighbours.is_call(reading):
        raise Http404
    if request.htmx:
        details = receipt_details.panel(request.user, reading, request.GET)
        return render(request, "log/what_if.html", {"details": details})
    return _entry(request, reading, request.GET)


def _entry(request: AthleteRequest, reading: Reading, supposed: Any = None) -> HttpResponse:
    athlete, pk = request.user, reading.id
    context: dict[str, Any] = {"entry": reading}
    if seq := reading.outcome.get("refers_to"):
        context["earlier"] = read(own(athlete, AgentLogEntry, seq=seq), OWNER)
    if neighbours.is_call(reading):
        context["details"] = receipt_details.panel(athlete, reading, supposed)
    else:
        context["call_behind"] = neighbours.call_behind(athlete, context.get("earlier", reading))
    context["wording"] = rewording.of(athlete, reading.seq)
    if request.htmx:
        return render(request, "log/receipt.html", context)
    context["card"] = cards.by_entry(athlete, [reading]).get(pk)
    context["advice"] = safety_advice(athlete, timezone.localdate())
    return render(request, "log/entry.html", context)
