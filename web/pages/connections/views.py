"""The Connections pages. Connecting itself is in `signing_in`."""

import ipaddress
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from agents.account import service_data
from agents.notify.channels import CHANNELS
from athletes import connections
from athletes.clients import breaker
from athletes.models import Service
from config import address
from web.access import AthleteRequest, athlete_page, origin_of
from web.forms.rendering import refusals_shown_on, submitted
from web.pages.connections import forms
from web.pages.connections.statuses import PURPOSES, Status


@require_safe
@athlete_page
def overview(request: AthleteRequest) -> HttpResponse:
    athlete, now = request.user, timezone.now()
    troubled = athlete.connections.exclude(problem="").order_by("pk")
    context = {
        "statuses": [Status(athlete, service, now) for service in PURPOSES],
        "channels": [each.name for each in CHANNELS.values() if each.reaches(athlete)],
        "failing_channels": [each for each in troubled if each.is_for_messages],
        "can_search": bool(settings.SERVICE_KEYS["TAVILY_API_KEY"]),
        "searches": athlete.routine_searches,
        "search_paused_until": breaker.paused_until(Service.TAVILY),
    }
    return render(request, "connections/overview.html", context)


@athlete_page
def connection(request: AthleteRequest, name: str) -> HttpResponse:
    athlete, service = request.user, Service(name)
    status = Status(athlete, service, timezone.now())
    form = forms.options_form(athlete, service, status.connection, submitted(request))
    if form.is_valid():
        with refusals_shown_on(form), transaction.atomic():
            origin, options = origin_of(athlete), forms.options_in(form.cleaned_data)
            forms.save_consents(athlete, form.cleaned_data, origin)
            connections.change_options(athlete, service, options, form.in_words(), origin)
            messages.success(request, "Saved.")
            return redirect("connection", name)
    return page(request, status, form=form)


def page(request: AthleteRequest, status: Status, **bound_forms: Any) -> HttpResponse:
    athlete, service = request.user, status.service
    context = {
        "status": status,
        "form": forms.options_form(athlete, service, status.connection),
        "key_form": forms.KeyForm(),
        "has_left_data": not status.live and service_data.has_left_data(athlete, service),
        "site_url": settings.SOIGNEUR_URL,
        "is_public": address.is_public(settings.SOIGNEUR_URL),
        "refuses_address": _refuses(service, settings.SOIGNEUR_URL),
    }
    return render(request, "connections/service.html", context | bound_forms)


@require_POST
@athlete_page
def sync_now(request: AthleteRequest, name: str) -> HttpResponse:
    status = Status(request.user, Service(name), timezone.now())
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
    athlete, service, delete = request.user, Service(name), "delete_data" in request.POST
    connections.disconnect(athlete, service, origin_of(athlete), delete_data=delete)
    data = "What came from it is being deleted." if delete else "What came from it is kept."
    messages.success(request, f"{service.label} is disconnected. {data}")
    return redirect("connection", name)


def _refuses(service: Service, url: str) -> bool:
    """Google and Oura send people back only to their own computer, or over HTTPS.

    For Google, that must be to a public name.
    """
    if service != Service.GOOGLE and (service != Service.OURA or url.startswith("https:")):
        return False
    host = urlsplit(url).hostname or ""
    try:
        return not ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host != "localhost" and not address.is_public(url)
