"""The scorecard, and the thumbs that it counts."""

import datetime as dt

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from agentlog.models import AgentLogEntry
from agents.ability import outlooks
from agents.ability.predictions_log import race_scores
from agents.feedback import ratings
from agents.feedback import scorecard as scores
from agents.feedback.tallies import ENOUGH
from athletes.access import own
from web.access import AthleteRequest, athlete_page, origin_of
from web.forms.rendering import refusals_as_messages

# By their days.
PERIODS = {"28": "4 weeks", "91": "3 months", "365": "A year"}
USUAL_PERIOD = "91"
THUMBS = {"up": True, "down": False, "none": None}


@require_safe
@athlete_page
def scorecard(request: AthleteRequest) -> HttpResponse:
    period = request.GET.get("days", "")
    period = period if period in PERIODS else USUAL_PERIOD
    today = request.user.day_at(timezone.now())
    first = today - dt.timedelta(int(period) - 1)
    card = scores.scorecard(request.user, first, today, today=today)
    context = {
        "card": card,
        "groups": (card.followed, card.overrode, card.go),
        "outlooks": outlooks.scores(request.user, first, today),
        "race_scores": race_scores(request.user, first, today),
        "first": first,
        "period": period,
        "periods": PERIODS,
        "enough": ENOUGH,
    }
    return render(request, "scorecard/scorecard.html", context)


@require_POST
@athlete_page
def rate(request: AthleteRequest, pk: int) -> HttpResponse:
    entry, thumb = own(request.user, AgentLogEntry, pk=pk), request.POST.get("thumb", "")
    if thumb not in THUMBS:
        raise BadRequest
    with refusals_as_messages(request):
        ratings.rate(request.user, entry.pk, THUMBS[thumb], origin_of(request.user))
    if request.htmx:
        return render(request, "log/rating.html", {"entry": entry})
    return redirect("entry", entry.pk)
