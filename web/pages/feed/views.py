"""The calendar feed, and the page that turns it on and off."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from agents.planning import goals
from athletes.limits import BAD_FEEDS
from athletes.models import Athlete
from training import plan
from web.access import AthleteRequest, athlete_page, origin_of
from web.pages.feed.ical import address_of, calendar_of
from web.throttling import limit_guesses


@athlete_page
def manage(request: AthleteRequest) -> HttpResponse:
    if request.method == "POST":
        enabled = request.POST.get("enabled") == "true"
        goals.set_feed(request.user, enabled, origin_of(request.user))
        messages.success(request, "Here is your new address." if enabled else "The feed is off.")
        return redirect("manage_feed")
    return render(request, "plan/feed.html", {"address": address_of(request.user)})


@require_safe
@never_cache
@limit_guesses(BAD_FEEDS)
def feed(request: HttpRequest, token: str, pk: int) -> HttpResponse:
    """Calendar apps cannot log in. The secret is stored encrypted, so the id says whose it is."""
    athlete = Athlete.objects.filter(pk=pk, is_active=True).first()
    secret = plan.settings_of(athlete).feed_secret if athlete else None
    if not (athlete and secret and constant_time_compare(token, secret)):
        raise Http404
    calendar = calendar_of(athlete, athlete.day_at(timezone.now()))
    return HttpResponse(calendar, content_type="text/calendar; charset=utf-8")
