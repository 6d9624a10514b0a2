"""The sheet for a goal's race: the plan beforehand, and the result afterwards."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from agents.ability.race_day import race_plan, rehearsals
from agents.ability.race_results import result_of
from athletes.access import own
from training import plan
from training.models import Goal
from web.access import AthleteRequest, athlete_page


@require_safe
@athlete_page
def race_day(request: AthleteRequest, pk: int) -> HttpResponse:
    goal, today = own(request.user, Goal, pk=pk), timezone.localdate()
    if not goal.event_label:
        messages.info(request, "Pick the type of race first, and Soigneur will plan the day.")
        return redirect("edit_goal", pk)
    result = result_of(goal, today)
    context = {
        "goal": goal,
        "goal_s": goal.minutes and 60 * goal.minutes,
        "result": result,
        "race": None if result else race_plan(goal, today),
        "rehearsals": rehearsals(goal, today),
        "has_weight": bool(plan.settings_of(request.user).weight_kg),
    }
    return render(request, "race_day/page.html", context)
