"""Choosing another slot for a workout: from a page, or from a link in a message."""

import datetime as dt
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from agentlog.content import Origin
from agents.notify import advice, links
from agents.planning import rescheduling
from agents.planning.workouts import Details
from athletes import connections, services
from athletes.access import own
from athletes.limits import BAD_LINKS
from athletes.transactions import Refused
from training.models import Workout
from web.access import AthleteRequest, athlete_page, origin_of
from web.pages.answers.views import audience_on, expired_link, invalid_link
from web.throttling import limit_guesses


@athlete_page
def reschedule(request: AthleteRequest, pk: int) -> HttpResponse:
    workout = own(request.user, Workout, pk=pk)
    revision = request.POST.get("revision", "")
    shown = int(revision) if revision.isdecimal() and len(revision) < 10 else workout.revision
    context = _offer_or_move(request, workout, shown, origin_of(request.user))
    if "done" in context:
        messages.success(request, context["done"])
        return redirect("workout", pk)
    return render(request, "reschedule.html", context)


# As with an answer, the token is the secret, and only a button acts.
@csrf_exempt
@never_cache
@limit_guesses(BAD_LINKS)
def reschedule_link(request: HttpRequest, token: str) -> HttpResponse:
    if not (link := links.open_reschedule_link(token, timezone.now())):
        return invalid_link(request)
    if link.expired:
        return expired_link(request, "Log in to move the workout.")
    origin = origin_of(link.workout.athlete, link.surface)
    context = _offer_or_move(request, link.workout, link.revision, origin)
    return render(request, "reschedule.html", context)


def _offer_or_move(
    request: HttpRequest, workout: Workout, revision: int, origin: Origin
) -> dict[str, Any]:
    athlete, audience = workout.athlete, audience_on(origin.surface)
    today = athlete.day_at(origin.now)
    context: dict[str, Any] = {"advice": advice.for_audience(athlete, today, audience)}
    if request.method == "POST":
        try:
            slot = dt.datetime.fromisoformat(request.POST.get("slot", ""))
            time = dt.time(slot.hour, slot.minute)
        except ValueError:
            raise BadRequest from None
        try:
            rescheduling.reschedule(
                athlete, workout.pk, slot.date(), time, origin, revision=revision
            )
            workout.refresh_from_db()
            return {**context, "done": f"Your plan now has {Details.of(workout)}."}
        except Refused as refusal:
            context["refusal"] = str(refusal)
    if obstacle := rescheduling.why_not(workout, revision):
        return {**context, "obstacle": obstacle}
    return {
        **context,
        "workout": workout,
        "offers": rescheduling.offers_for(workout, origin.now),
        "athlete": athlete,
        "knows_calendar": any(connections.working(athlete, c.key) for c in services.calendars()),
    }
