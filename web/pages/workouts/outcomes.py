"""The Done and Skipped buttons, and saying which workout an activity was."""

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from agents.ability import ratings
from agents.models import SessionRating
from agents.planning import outcomes
from athletes.access import own
from training.models import Activity, Workout
from web.access import AthleteRequest, athlete_page, go_back, origin_of
from web.forms.rendering import cleaned, refusals_as_messages
from web.pages.workouts.forms import DoneForm, StandInForm, WhatItWasForm

SKIPPED = "Marked as skipped. You can put it back from the workout’s page."


@require_POST
@athlete_page
def done(request: AthleteRequest, pk: int) -> HttpResponse:
    athlete, workout = request.user, own(request.user, Workout, pk=pk)
    with refusals_as_messages(request):
        data = cleaned(DoneForm(request.POST, workout))
        outcomes.mark_done(
            athlete, workout.pk, data["minutes"], data["rpe"], origin_of(athlete), was=data["was"]
        )
        messages.success(request, "Marked as done. With a recording, it counts once.")
    return go_back(request, "today")


@require_POST
@athlete_page
def skipped(request: AthleteRequest, pk: int) -> HttpResponse:
    athlete, workout = request.user, own(request.user, Workout, pk=pk)
    is_skipped = request.POST.get("skipped") != "false"
    with refusals_as_messages(request):
        outcomes.mark_skipped(athlete, workout.pk, is_skipped, origin_of(athlete))
        messages.success(request, SKIPPED if is_skipped else "Back on your plan.")
    return go_back(request, "today")


@require_POST
@athlete_page
def stand_in(request: AthleteRequest, pk: int) -> HttpResponse:
    athlete, workout = request.user, own(request.user, Workout, pk=pk)
    with refusals_as_messages(request):
        data = cleaned(StandInForm(request.POST))
        counts = data["counts"]
        outcomes.answer_stand_in(athlete, workout.pk, data["activity"], counts, origin_of(athlete))
        messages.success(request, "Marked as done." if counts else "The workout is still open.")
    return go_back(request, "today")


@require_POST
@athlete_page
def what_it_was(request: AthleteRequest, pk: int) -> HttpResponse:
    athlete, activity = request.user, own(request.user, Activity, pk=pk)
    with refusals_as_messages(request):
        was = cleaned(WhatItWasForm(request.POST))["was"]
        outcomes.say_what_it_was(athlete, activity.pk, was, origin_of(athlete))
        messages.success(request, "Saved. Soigneur is taking another look at your week.")
    # What Done added may just have become one with its recording.
    is_there = athlete.activities.filter(pk=pk).exists()
    return go_back(request, reverse("activity", args=[pk]) if is_there else "today")


@require_POST
@athlete_page
def felt(request: AthleteRequest, pk: int) -> HttpResponse:
    athlete, workout = request.user, own(request.user, Workout, pk=pk)
    reason = request.POST.get("reason")
    answer = SessionRating.Felt.FAILED if reason else request.POST.get("felt", "")
    with refusals_as_messages(request):
        ratings.rate(athlete, workout.pk, answer, reason, origin_of(athlete))
        messages.success(request, "Thank you. Your levels will allow for it.")
    return go_back(request, "today")
