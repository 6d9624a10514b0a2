"""The check of the whole plan."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from agents.models.changes import PLAN_CHECK
from agents.planning import plan_check
from web.access import AthleteRequest, athlete_page, origin_of
from web.forms.rendering import refusals_as_messages
from web.forms.submissions import once
from web.pages.answers.cards import change_cards

MOST_SHOWN = 5


@require_http_methods(["GET", "HEAD", "POST"])
@athlete_page
@once
def check(request: AthleteRequest) -> HttpResponse:
    athlete = request.user
    if request.method == "POST":
        with refusals_as_messages(request):
            change = plan_check.repair(athlete, request.POST.get("repair", ""), origin_of(athlete))
            messages.success(request, "Repaired." if change.took_effect else "Sent to your coach.")
        return redirect("check_plan")
    latest = athlete.changes.filter(entry__key__startswith=PLAN_CHECK).order_by("-pk")
    made = athlete.changes.filter(pk__in=list(latest.values_list("pk", flat=True)[:MOST_SHOWN]))
    context = {
        "check": plan_check.check_plan(athlete, timezone.localdate()),
        "made": [card for card in change_cards(athlete, made) if card.open_to],
    }
    return render(request, "plan/check.html", context)
