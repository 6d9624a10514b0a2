"""Overruling how recordings were put together into activities."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from athletes.access import own
from training import manual
from training.models import Activity, Recording
from web.access import AthleteRequest, athlete_page, go_back, origin_of
from web.forms.rendering import refusals_as_messages
from web.forms.submissions import once


@require_POST
@athlete_page
def choose(request: AthleteRequest, pk: int) -> HttpResponse:
    recording = own(request.user, Recording, pk=pk)
    with refusals_as_messages(request, messages.ERROR):
        manual.choose_recording(request.user, pk, origin_of(request.user))
        messages.success(request, "That recording is now the one that is used.")
    return redirect("activity", recording.activity_id)


@require_POST
@athlete_page
def split(request: AthleteRequest, pk: int) -> HttpResponse:
    recording = own(request.user, Recording, pk=pk)
    with refusals_as_messages(request, messages.ERROR):
        apart = manual.split_recording(request.user, pk, origin_of(request.user))
        messages.success(request, "This is now an activity of its own, and both count.")
        return redirect("activity", apart.pk)
    return redirect("activity", recording.activity_id)


@require_POST
@athlete_page
@once
def merge(request: AthleteRequest, pk: int, other: int) -> HttpResponse:
    kept = own(request.user, Activity, pk=pk)
    own(request.user, Activity, pk=other, date=kept.date)
    with refusals_as_messages(request, messages.ERROR):
        manual.merge_activities(request.user, pk, other, origin_of(request.user))
        messages.success(request, "Merged. The two now count once.")
    return redirect("activity", pk)


@require_POST
@athlete_page
def answer_match(request: AthleteRequest, pk: int) -> HttpResponse:
    recording, is_same = own(request.user, Recording, pk=pk), "same" in request.POST
    with refusals_as_messages(request, messages.ERROR):
        settled = manual.answer_match(request.user, pk, is_same, origin_of(request.user))
        if recording.possible_match_id:
            messages.success(request, "They count once." if is_same else "Both count.")
        return go_back(request, reverse("activity", args=[settled.pk]))
    return redirect("activity", recording.activity_id)
