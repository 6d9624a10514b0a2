"""Who may open a page, and who is then acting."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django_htmx.middleware import HtmxDetails

from agentlog.content import Actor, Origin, Surface
from athletes.coaches import roster_of
from athletes.models import Athlete

View = Callable[..., HttpResponseBase]


class AthleteRequest(HttpRequest):
    user: Athlete
    htmx: HtmxDetails


def account_page(view: View) -> View:
    """For anyone who is logged in, which includes a coach who does not train."""
    return login_required(never_cache(view))


def athlete_page(view: View) -> View:
    """For logged-in athletes who have been through onboarding."""

    @login_required
    @wraps(view)
    def guarded(request: AthleteRequest, **arguments: Any) -> HttpResponseBase:
        if not request.user.onboarded_at:
            return redirect("coach:index" if _coaches_others(request.user) else "welcome")
        response = view(request, **arguments)
        add_never_cache_headers(response)
        return response

    return guarded


def _coaches_others(person: Athlete) -> bool:
    has_offered = person.coach_invitations.filter(seeks_coach=False)
    return roster_of(person).exists() or has_offered.exists()


def origin_of(athlete: Athlete, surface: Surface = "web") -> Origin:
    return Origin(Actor("athlete", athlete.pk), surface, timezone.now())


def operator_origin(request: HttpRequest) -> Origin:
    return Origin(Actor("operator", request.user.pk), "web", timezone.now())


def go_back(request: HttpRequest, otherwise: str) -> HttpResponse:
    """To the page that the form names, if it is one of ours."""
    target = request.POST.get("next", "")
    ours = target.startswith("/") and url_has_allowed_host_and_scheme(target, allowed_hosts=None)
    return redirect(target if ours else otherwise)
