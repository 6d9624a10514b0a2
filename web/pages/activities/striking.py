"""Striking out a false best effort, and putting it back."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from athletes.access import own
from athletes.transactions import Refused
from training import bests
from training.models import Activity
from web.access import AthleteRequest, athlete_page, origin_of
from web.forms.rendering import refusals_as_messages
from web.forms.submissions import once


@require_POST
@athlete_page
@once
def strike(request: AthleteRequest, pk: int) -> HttpResponse:
    own(request.user, Activity, pk=pk)
    with refusals_as_messages(request, messages.ERROR):
        bests.strike(request.user, pk, _chosen(request, "seconds"), origin_of(request.user))
        messages.success(request, "That effort is struck out.")
    return redirect("activity", pk)


@require_POST
@athlete_page
def put_back(request: AthleteRequest, pk: int) -> HttpResponse:
    own(request.user, Activity, pk=pk)
    with refusals_as_messages(request, messages.ERROR):
        bests.put_back(request.user, pk, _chosen(request, "number"), origin_of(request.user))
        messages.success(request, "That effort counts again.")
    return redirect("activity", pk)


def _chosen(request: AthleteRequest, name: str) -> int:
    try:
        return int(forms.IntegerField().clean(request.POST.get(name)))
    except forms.ValidationError:
        raise Refused("Choose one of the efforts.") from None
