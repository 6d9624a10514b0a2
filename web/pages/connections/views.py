"""The Connections pages. Connecting itself is in `signing_in`."""

from functools import partial
from typing import Any, cast

from csp.decorators import csp_update
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from agents.account import service_data
from agents.notify.channels import CHANNELS
from agents.services.catalogue import INTEGRATIONS
from agents.services.tavily.service import Tavily
from athletes import connections
from athletes.clients import breaker
from config import address
from web.access import AthleteRequest, athlete_page, origin_of
from web.forms.rendering import refusals_shown_on, submitted
from web.pages.connections import forms
from web.pages.connections.statuses import Status


@require_safe
@athlete_page
def overview(request: AthleteRequest) -> HttpResponse:
    athlete, now = request.user, timezone.now()
    troubled = athlete.connections.exclude(problem="").order_by("pk")
    context = {
        "statuses": [Status(athlete, service, now) for service in INTEGRATIONS.values()],
        "channels": [each.name for each in CHANNELS.values() if each.reaches(athlete)],
        "failing_channels": [each for each in troubled if each.is_for_messages],
        "can_search": Tavily().is_set_up,
        "searches": athlete.routine_searches,
        "search_paused_until": breaker.paused_until(Tavily.key),
    }
    return render(request, "connections/overview.html", context)


@athlete_page
def connection(request: AthleteRequest, name: str) -> HttpResponse:
    athlete, status = request.user, Status(request.user, INTEGRATIONS[name], timezone.now())
    form = forms.options_form(status, submitted(request))
    if form.is_valid():
        with refusals_shown_on(form), transaction.atomic():
            origin, options = origin_of(athlete), forms.options_in(form.cleaned_data)
            forms.save_consents(athlete, form.cleaned_data, origin)
            connections.change_options(athlete, name, options, forms.in_words(form), origin)
            messages.success(request, "Saved.")
            return redirect("connection", name)
    return page(request, status, form=form)


def page(request: AthleteRequest, status: Status, **bound_forms: Any) -> HttpResponse:
    athlete, service, provider = request.user, status.service, status.service.provider
    context = {
        "status": status,
        "service": service,
        "form": forms.options_form(status),
        "key_form": service.key_form(),
        "has_left_data": not status.live and service_data.has_left_data(athlete, service),
        "site_url": settings.SOIGNEUR_URL,
        "is_public": address.is_public(settings.SOIGNEUR_URL),
        "refuses_address": provider and not provider.will_return_to(settings.SOIGNEUR_URL),
    }
    # Connect is a form that redirects to the vendor, and browsers hold every hop to `form-action`.
    allow_sign_in = csp_update({"form-action": provider.hops() if provider else []})
    show = partial(render, template_name="connections/service.html", context=context | bound_forms)
    return cast(HttpResponse, allow_sign_in(show)(request))


@require_POST
@athlete_page
def sync_now(request: AthleteRequest, name: str) -> HttpResponse:
    status = Status(request.user, INTEGRATIONS[name], timezone.now())
    label = status.service.label
    if not (working := connections.working(request.user, name)):
        messages.warning(request, f"{label} is not connected.")
    elif status.paused_until:
        messages.warning(request, f"Calls to {label} are paused. Syncing resumes by itself.")
    elif not status.is_busy:
        connections.sync_soon(working, "web", status.now)
    return redirect("connection", name)


@require_POST
@athlete_page
def disconnect(request: AthleteRequest, name: str) -> HttpResponse:
    athlete, service, delete = request.user, INTEGRATIONS[name], "delete_data" in request.POST
    connections.disconnect(athlete, name, origin_of(athlete), delete_data=delete)
    data = "What came from it is being deleted." if delete else "What came from it is kept."
    messages.success(request, f"{service.label} is disconnected. {data}")
    return redirect("connection", name)


@csrf_exempt
def webhook(request: HttpRequest, name: str) -> HttpResponse:
    # Anyone could sign with an empty secret.
    if not INTEGRATIONS[name].is_set_up:
        raise Http404
    return INTEGRATIONS[name].webhook(request)
