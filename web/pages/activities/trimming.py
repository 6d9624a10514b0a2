"""Choosing which parts of an activity count."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from athletes.access import own
from athletes.transactions import Refused
from training import trimming
from training.metrics.cleaning.reasons import TRIMMED
from training.models import Activity
from web.access import AthleteRequest, athlete_page, origin_of
from web.forms.rendering import refusals_as_messages


class TrimForm(forms.Form):
    first = forms.IntegerField(min_value=0)
    last = forms.IntegerField(min_value=0)


@require_POST
@athlete_page
def trim(request: AthleteRequest, pk: int) -> HttpResponse:
    own(request.user, Activity, pk=pk)
    form = TrimForm(request.POST)
    with refusals_as_messages(request, messages.ERROR):
        if not form.is_valid():
            raise Refused("Choose where the activity starts and ends.")
        first, last = form.cleaned_data["first"], form.cleaned_data["last"]
        trimming.trim(request.user, pk, first, last, origin_of(request.user))
        messages.success(request, "Scored from the part that you kept.")
    return redirect("activity", pk)


@require_POST
@athlete_page
def count(request: AthleteRequest, pk: int) -> HttpResponse:
    own(request.user, Activity, pk=pk)
    reason, counted = request.POST.get("reason", ""), "leave_out" not in request.POST
    with refusals_as_messages(request, messages.ERROR):
        if reason == TRIMMED:
            trimming.undo_trim(request.user, pk, origin_of(request.user))
        else:
            trimming.count(request.user, pk, reason, counted, origin_of(request.user))
        messages.success(request, "That part counts." if counted else "That part is left out.")
    return redirect("activity", pk)
