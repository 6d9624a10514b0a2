from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from athletes import units
from athletes.access import own
from athletes.models import Athlete
from training import duplicates, manual, plan
from training.metrics.thresholds import Thresholds
from training.metrics.timeline import recorded_seconds
from training.models import Activity
from training.scoring import Scorer, what_counts
from training.sports import get_sport
from web.access import AthleteRequest, athlete_page, origin_of
from web.forms.rendering import refusals_shown_on, submitted
from web.forms.submissions import once
from web.pages.activities.forms import ActivityForm, ActivityQuery, EditForm
from web.pages.activities.panels import (
    debrief,
    efforts,
    heartbeats,
    left_out,
    pairing,
    traces,
    zones,
)
from web.pages.waiting import is_thinking, waiting_since

PAGE_SIZE = 30


@require_safe
@athlete_page
def activities(request: AthleteRequest) -> HttpResponse:
    athlete, form = request.user, ActivityQuery(request.GET)
    form.is_valid()
    search, sport = form.cleaned_data.get("q", ""), form.cleaned_data.get("sport", "")
    sports = athlete.activities.order_by("sport").values_list("sport", flat=True).distinct()
    pages = Paginator(_matching(athlete, search, sport), PAGE_SIZE)
    context = {
        "page": pages.get_page(request.GET.get("page")),
        "search": search,
        "sport": sport,
        "sports": {each: get_sport(each).label for each in sports},
    }
    return render(request, "activities.html", context)


@require_safe
@athlete_page
def activity(request: AthleteRequest, pk: int) -> HttpResponse:
    athlete, now = request.user, timezone.now()
    shown = own(athlete, Activity, pk=pk)
    thinking = is_thinking(waiting_since(athlete, now), now)
    thresholds = Scorer(athlete).thresholds(shown.date, shown.sport)
    paired = pairing.panel(shown)
    samples = {recording: recording.samples() for recording in shown.recordings.all()}
    context = {
        "activity": shown,
        "sport": get_sport(shown.sport).label,
        "pairing": paired,
        "thinking": thinking,
        "debrief": debrief.panel(athlete.debriefs.filter(activity=paired["session"].pk).first()),
        **_figures(shown, thresholds, athlete.units),
        "left_out": left_out.panel(shown),
        "matches": duplicates.questions(athlete).filter(
            Q(activity=shown) | Q(possible_match=shown)
        ),
        "efforts": efforts.panel(shown, athlete.units),
        "recordings": [(each, traces.sensors(held)) for each, held in samples.items()],
        "same_day": athlete.activities.filter(date=shown.date).exclude(pk=pk).order_by("start"),
    }
    if streams := next(iter(samples.values()), None):
        counted = what_counts(shown, list(samples), streams).streams
        shading = left_out.shading(shown)
        context["traces"] = traces.panel(streams, counted, shown.sport, athlete.units, shading)
        context["trim"] = left_out.trim(shown, recorded_seconds(streams.time))
        context["heartbeats"] = heartbeats.panel(streams)
        if counted:
            context["zones"] = zones.panel(counted, shown.sport, thresholds)
    return render(request, "activity.html", context)


@athlete_page
@once
def add_activity(request: AthleteRequest) -> HttpResponse:
    initial = {"date": timezone.localdate(), "sport": plan.main_sport(request.user)}
    form = ActivityForm(submitted(request), initial=initial)
    form.use_units(request.user.units)
    if form.is_valid():
        with refusals_shown_on(form):
            added = manual.add_activity(request.user, form.record(), origin_of(request.user))
            if duplicates.questions(request.user).filter(activity=added).exists():
                messages.info(request, "Saved, but it may be one that you already have.")
            else:
                messages.success(request, "Activity saved.")
            return redirect("activity", added.pk)
    return render(request, "add_activity.html", {"form": form})


@athlete_page
def edit_activity(request: AthleteRequest, pk: int) -> HttpResponse:
    edited = own(request.user, Activity, pk=pk)
    form = EditForm(submitted(request), edited)
    if form.is_valid():
        with refusals_shown_on(form):
            manual.edit_activity(request.user, pk, form.edit(), origin_of(request.user))
            messages.success(request, "Activity saved.")
            return redirect("activity", pk)
    return render(request, "activity/edit.html", {"form": form, "activity": edited})


@require_POST
@athlete_page
@once
def delete_activity(request: AthleteRequest, pk: int) -> HttpResponse:
    manual.delete_activity(
        request.user, own(request.user, Activity, pk=pk).pk, origin_of(request.user)
    )
    messages.success(request, "Activity deleted.")
    return redirect("activities")


def _matching(athlete: Athlete, search: str, sport: str) -> QuerySet[Activity]:
    found = athlete.activities.defer("best_efforts", "best_heart_rates", "notes")
    if sport:
        found = found.filter(sport=sport)
    for word in search.split():
        # One without a name is listed under its sport.
        found = found.filter(Q(name__icontains=word) | Q(name="", sport__icontains=word))
    return found.order_by("-date", F("start").desc(nulls_last=True), "-pk")


def _figures(shown: Activity, thresholds: Thresholds, system: str) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    if shown.normalized_power and thresholds.ftp:
        figures["intensity"] = shown.normalized_power / thresholds.ftp
    if get_sport(shown.sport).shows_pace and shown.moving_s and shown.distance_m:
        figures["pace"] = units.pace(1000 * shown.moving_s / shown.distance_m, system)
    return figures
