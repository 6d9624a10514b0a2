"""Goals, commitments, time off and restrictions. Each change rebuilds a plan of Soigneur's."""

from copy import copy

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from agents.planning import goals
from athletes import units
from athletes.access import own
from athletes.ownership import values_of
from training import plan
from training.models import Commitment, Goal
from web.access import AthleteRequest, athlete_page, origin_of
from web.forms.rendering import refusals_as_messages, refusals_shown_on, submitted
from web.forms.submissions import once
from web.pages.goals.forms import CommitmentForm, GoalForm, RestrictionForm, TimeOffForm
from web.pages.season.views import back_to_setup, time_as_read


@athlete_page
@once
def add_goal(request: AthleteRequest) -> HttpResponse:
    return _goal_form(request, None)


@athlete_page
def edit_goal(request: AthleteRequest, pk: int) -> HttpResponse:
    return _goal_form(request, own(request.user, Goal, pk=pk))


def _goal_form(request: AthleteRequest, goal: Goal | None) -> HttpResponse:
    athlete, pk = request.user, goal.pk if goal else None
    initial = {"target_ftp": round(goal.target_ftp)} if goal and goal.target_ftp else {}
    sport = plan.preferences_of(athlete).main_sport
    form = GoalForm(
        submitted(request),
        instance=copy(goal),
        initial=initial,
        main_sport=sport,
        units=athlete.units,
    )
    if form.is_valid():
        with refusals_shown_on(form):
            km = goals.save_goal(athlete, form.cleaned_data, origin_of(athlete), pk).distance_km
            distance = f" The distance is {units.distance(1000 * km, athlete.units)}." if km else ""
            return back_to_setup(request, f"Goal saved.{time_as_read(form)}{distance}")
    return render(request, "plan/goal.html", {"form": form, "goal": goal})


@athlete_page
@once
def add_commitment(request: AthleteRequest) -> HttpResponse:
    return _commitment_form(request, None)


@athlete_page
def edit_commitment(request: AthleteRequest, pk: int) -> HttpResponse:
    return _commitment_form(request, own(request.user, Commitment, pk=pk))


def _commitment_form(request: AthleteRequest, row: Commitment | None) -> HttpResponse:
    athlete, pk, names = request.user, row.pk if row else None, list(CommitmentForm.base_fields)
    initial = values_of(row, names) if row else {"sport": plan.main_sport(athlete)}
    form = CommitmentForm(submitted(request), initial=initial)
    if form.is_valid():
        with refusals_shown_on(form):
            goals.save_commitment(athlete, form.cleaned_data, origin_of(athlete), pk)
            return back_to_setup(request, "Commitment saved.")
    return render(request, "plan/commitment.html", {"form": form, "commitment": row})


@athlete_page
@once
def add_time_off(request: AthleteRequest) -> HttpResponse:
    athlete, form = request.user, TimeOffForm(submitted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            data = form.cleaned_data
            days = data["first"], data["last"] or data["first"]
            goals.add_time_off(athlete, *days, data["minutes"], data["name"], origin_of(athlete))
            return back_to_setup(request, "Saved.")
    return render(request, "plan/time_off.html", {"form": form})


@athlete_page
@once
def add_restriction(request: AthleteRequest) -> HttpResponse:
    form = RestrictionForm(submitted(request), initial={"first": timezone.localdate()})
    if form.is_valid():
        with refusals_shown_on(form):
            goals.add_restriction(request.user, **form.cleaned_data, origin=origin_of(request.user))
            return back_to_setup(request, "Restriction saved.")
    return render(request, "plan/restriction.html", {"form": form})


@require_POST
@athlete_page
@once
def remove(request: AthleteRequest, model: type[goals.Removable], pk: int) -> HttpResponse:
    row = own(request.user, model, pk=pk)
    with refusals_as_messages(request):
        goals.remove(request.user, row, origin_of(request.user))
        messages.success(request, f"Removed {goals.describe(row)}.")
    return redirect("plan_setup")
