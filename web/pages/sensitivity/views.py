"""Trying a sensitivity on one's own history before living with it."""

from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from agents.feedback import backtests
from agents.feedback.rules.backtest import backtest, summarise
from agents.readiness import shadows
from agents.readiness.inputs.policies import choices_of, policy_of
from agents.readiness.rules.sensitivity import Choices
from athletes import profile
from athletes.models import Athlete
from web.access import AthleteRequest, athlete_page, origin_of
from web.pages.backtest import heat_map
from web.pages.sensitivity.forms import SensitivityForm

SAVED = {
    "save": "Saved. Soigneur uses these from now on.",
    "trial": "These now run beside your live settings. The Agent Log will say what they would do.",
}


@athlete_page
def sensitivity(request: AthleteRequest) -> HttpResponse:
    athlete, shown = request.user, choices_of(request.user)
    form = SensitivityForm(athlete, request.POST if request.method == "POST" else None)
    eased_now = None
    if form.is_valid():
        eased_now = form.cleaned_data["eased_now"]
        shown, wanted = form.choices(), request.POST.get("do")
        if wanted in SAVED:
            values = {"shadow": asdict(shown)} if wanted == "trial" else asdict(shown)
            profile.change_settings(athlete, values, origin_of(athlete))
            messages.success(request, SAVED[wanted])
            return redirect("tuning")
    elif "trial" in request.GET and athlete.shadow:
        shown = Choices(**athlete.shadow)
    context = {
        "form": form if form.errors else SensitivityForm(athlete, shown=shown),
        "is_changed": shown != choices_of(athlete),
        "trial": athlete.shadow and shadows.tally(athlete),
        **_effect(athlete, shown, eased_now),
    }
    return render(request, "backtest/sensitivity.html", context)


@require_POST
@athlete_page
def end_trial(request: AthleteRequest) -> HttpResponse:
    profile.change_settings(request.user, {"shadow": None}, origin_of(request.user))
    messages.success(request, "The trial has ended.")
    return redirect("tuning")


def _effect(athlete: Athlete, shown: Choices, eased_now: int | None) -> dict[str, Any]:
    if not (year := backtests.last_year(athlete, timezone.localdate())):
        return {}
    policy, saved = policy_of(athlete, shown), policy_of(athlete)
    tried = backtest(year, policy)
    if policy == saved:
        eased_now = summarise(tried).eased
    elif eased_now is None:
        eased_now = summarise(backtest(year, saved)).eased
    return {
        "tried": summarise(tried),
        "eased_now": eased_now,
        "heat_map": heat_map.panel(tried),
        "last": tried[-1].date,
    }
