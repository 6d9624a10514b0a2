"""Having Soigneur write the plan: starting, steering and stopping it."""

from functools import partial

from django.contrib import messages
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from agents.ability import predictions
from agents.planning import goals, previews, seasons
from agents.planning.inputs.commitments import cost_of
from training import plan
from training.dates import DAY
from training.sports import SWIMMING
from web.access import AthleteRequest, athlete_page, origin_of
from web.forms.durations import in_words
from web.forms.rendering import refusals_as_messages, refusals_shown_on, submitted
from web.forms.submissions import once
from web.pages.season.forms import WEEKDAYS, HoursForm, PreferencesForm, StartForm
from web.pages.season.recent_training import RecentTrainingForm, unrecorded_sports


@athlete_page
@once
def start(request: AthleteRequest) -> HttpResponse:
    athlete = request.user
    if plan.season_of(athlete):
        return redirect("plan")
    today, origin, preview = timezone.localdate(), origin_of(athlete), None
    form = StartForm(submitted(request), athlete)
    recent = RecentTrainingForm(submitted(request), athlete, today, form.sports())

    def save() -> None:
        settings = form.settings_values() | recent.settings_values()
        goals.change_plan_settings(athlete, settings, origin)
        if goal := form.goal_values():
            goals.save_goal(athlete, goal, origin)

    is_valid = all([form.is_valid(), recent.is_valid()])
    if is_valid and "preview" in request.POST:
        with refusals_shown_on(form):
            preview = previews.preview(athlete, save, origin)
    elif is_valid:
        with refusals_shown_on(form), transaction.atomic():
            save()
            seasons.build_plan(athlete, origin)
            messages.success(
                request, f"Your plan is ready. It starts tomorrow.{time_as_read(form)}"
            )
            return redirect(reverse("plan_month", query={"day": today + DAY}))
    goal = plan.next_goal(athlete, today)
    context = {"form": form, "recent": recent, "preview": preview, "goal": goal}
    return render(request, "plan/start.html", context)


@require_safe
@athlete_page
def setup(request: AthleteRequest) -> HttpResponse:
    athlete, today = request.user, timezone.localdate()
    settings = plan.settings_of(athlete)
    times, evenings = settings.weekly_times or [None] * 7, settings.evening_minutes or [0] * 7
    sports = plan.preferences_of(athlete).sports
    commitments = athlete.commitments.order_by("weekday", "time", "pk")
    ahead = list(athlete.goals.filter(date__gte=today).order_by("date"))
    progress = predictions.progress(athlete, ahead, today)
    context = {
        "season": plan.season_of(athlete),
        "settings": settings,
        "sports": sports,
        "unrecorded": [sport for sport in unrecorded_sports(athlete, today) if sport in sports],
        "pool_days": [WEEKDAYS[n] for n in settings.pool_days if SWIMMING in sports],
        "commitments": [(row, WEEKDAYS[row.weekday], cost_of(row, today)) for row in commitments],
        "weekdays": list(zip(WEEKDAYS, settings.weekly_minutes, times, evenings, strict=False)),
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
def recent_training(request: AthleteRequest) -> HttpResponse:
    form = RecentTrainingForm(submitted(request), request.user, timezone.localdate())
    return _settings_page(request, form, "plan/recent.html")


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
    request: AthleteRequest, form: HoursForm | PreferencesForm | RecentTrainingForm, template: str
) -> HttpResponse:
    athlete, origin, preview = request.user, origin_of(request.user), None
    if form.is_valid():
        save = partial(goals.change_plan_settings, athlete, form.settings_values(), origin)
        with refusals_shown_on(form):
            if "preview" not in request.POST:
                save()
                return back_to_setup(request, "Saved.")
            preview = previews.preview(athlete, save, origin)
    return render(request, template, {"form": form, "preview": preview})
