"""Having Soigneur write the plan: starting, steering and stopping it."""

from django.contrib import messages
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from agents.ability import predictions
from agents.planning import goals, seasons
from training import plan
from web.access import AthleteRequest, athlete_page, origin_of
from web.forms.durations import in_words
from web.forms.rendering import refusals_as_messages, refusals_shown_on, submitted
from web.forms.submissions import once
from web.pages.season.forms import WEEKDAYS, HoursForm, PreferencesForm, StartForm


@athlete_page
@once
def start(request: AthleteRequest) -> HttpResponse:
    athlete = request.user
    if plan.season_of(athlete):
        return redirect("plan")
    form = StartForm(submitted(request), athlete)
    if form.is_valid():
        with refusals_shown_on(form), transaction.atomic():
            origin = origin_of(athlete)
            goals.change_plan_settings(athlete, form.settings_values(), origin)
            if goal := form.goal_values():
                goals.save_goal(athlete, goal, origin)
            seasons.build_plan(athlete, origin)
            messages.success(
                request, f"Your plan is ready. It starts tomorrow.{time_as_read(form)}"
            )
            return redirect("plan_month")
    context = {"form": form, "goal": plan.next_goal(athlete, timezone.localdate())}
    return render(request, "plan/start.html", context)


@require_safe
@athlete_page
def setup(request: AthleteRequest) -> HttpResponse:
    athlete, today = request.user, timezone.localdate()
    settings = plan.settings_of(athlete)
    times = settings.weekly_times or [None] * 7
    ahead = list(athlete.goals.filter(date__gte=today).order_by("date"))
    progress = predictions.progress(athlete, ahead, today)
    context = {
        "season": plan.season_of(athlete),
        "settings": settings,
        "sports": plan.preferences_of(athlete).sports,
        "weekdays": list(zip(WEEKDAYS, settings.weekly_minutes, times, strict=False)),
        "weekly_seconds": 60 * sum(settings.weekly_minutes),
        "goals": [(goal, progress.get(goal.pk)) for goal in ahead],
        "time_off": athlete.time_off.filter(last__gte=today).order_by("first"),
        "restrictions": athlete.restrictions.filter(last__gte=today).order_by("first"),
    }
    return render(request, "plan/setup.html", context)


@athlete_page
def hours(request: AthleteRequest) -> HttpResponse:
    return _settings_page(request, HoursForm(submitted(request), request.user), "plan/hours.html")


@athlete_page
def preferences(request: AthleteRequest) -> HttpResponse:
    form = PreferencesForm(submitted(request), request.user)
    return _settings_page(request, form, "plan/preferences.html")


@require_POST
@athlete_page
def build(request: AthleteRequest) -> HttpResponse:
    with refusals_as_messages(request):
        if seasons.build_plan(request.user, origin_of(request.user)):
            messages.success(request, "Your plan is built afresh from tomorrow.")
        else:
            messages.info(request, "Nothing changed: the plan still fits you and your settings.")
        return redirect("plan_month")
    return redirect("plan_setup")


@require_POST
@athlete_page
def stop(request: AthleteRequest) -> HttpResponse:
    seasons.stop_planning(request.user, origin_of(request.user))
    messages.success(request, "Soigneur has stopped planning. Your own workouts stay.")
    return redirect("plan")


def back_to_setup(request: AthleteRequest, saved: str) -> HttpResponse:
    replanned = " Your plan takes it into account." if plan.season_of(request.user) else ""
    messages.success(request, saved + replanned)
    return redirect("plan_setup")


def time_as_read(form: BaseForm) -> str:
    minutes = form.cleaned_data["minutes"]
    return f" The finishing time is {in_words(minutes)}." if minutes else ""


def _settings_page(
    request: AthleteRequest, form: HoursForm | PreferencesForm, template: str
) -> HttpResponse:
    if form.is_valid():
        with refusals_shown_on(form):
            goals.change_plan_settings(
                request.user, form.settings_values(), origin_of(request.user)
            )
            return back_to_setup(request, "Saved.")
    return render(request, template, {"form": form})
