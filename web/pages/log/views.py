"""The Agent Log: `agentlog`'s timeline, with access control and live buttons."""

import datetime as dt
from functools import cache
from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html_join
from django.views.decorators.http import require_safe

from agentlog import timeline
from agentlog.kinds import LABELS
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, Reading, read
from agents.llm import rewording
from agents.readiness import neighbours
from agents.readiness.current import safety_advice
from athletes.access import own
from training.dates import DAY
from web.access import AthleteRequest, athlete_page
from web.forms.rendering import DayField
from web.pages.log import receipt_details
from web.pages.log.beside import card_of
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

    @classmethod
    def of(cls, request: AthleteRequest) -> dict[str, Any]:
        """Whatever is not valid is left out."""
        form = cls(request.GET)
        form.is_valid()
        return form.cleaned_data


@require_safe
@athlete_page
def log(request: AthleteRequest) -> HttpResponse:
    athlete, query = request.user, LogQuery.of(request) if request.GET else {}
    search, kind, before = query.get("q", ""), query.get("kind", ""), query.get("before")
    day, fold = query.get("day"), not (search or kind)
    page = timeline.page(
        athlete.chain_id,
        OWNER,
        before=before,
        until=athlete.instant(day + DAY, dt.time()) if day and not before else None,
        kind=kind,
        search=search,
        whole_days_in=athlete.zone if fold else None,
        in_brief=True,
    )
    overview, today = overview_of(athlete), timezone.localdate()
    days = days_of(athlete, overview, page, fold=fold)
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
    frame = overview.frame
    context |= {
        "frame": frame,
        "kinds": _kind_options(kind if kind in LABELS else ""),
        "check": overview.check,
        "advice": safety_advice(athlete, today, is_allowed=frame.has_consent),
    }
    return render(request, "log/log.html", context)


@cache
def _kind_options(chosen: str) -> str:
    options = ((key, " selected" * (key == chosen), label) for key, label in LABELS.items())
    return format_html_join("", '<option value="{}"{}>{}</option>', options)


@require_safe
@athlete_page
def entry(request: AthleteRequest, pk: int) -> HttpResponse:
    return _entry(request, read(own(request.user, AgentLogEntry, pk=pk), OWNER))


@require_safe
@athlete_page
def buttons(request: AthleteRequest, pk: int) -> HttpResponse:
    reading = read(own(request.user, AgentLogEntry, pk=pk), OWNER)
    if not request.htmx:
        return _entry(request, reading)
    context = {"card": card_of(request.user, reading), "back": reverse("log")}
    return render(request, "parts/answer_buttons.html", context)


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
    athlete = request.user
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
    context["card"] = card_of(athlete, reading)
    context["advice"] = safety_advice(athlete, timezone.localdate())
    return render(request, "log/entry.html", context)
