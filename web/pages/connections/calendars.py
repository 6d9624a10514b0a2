"""Removing one of an athlete's calendar addresses. Adding one is connecting."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from agents.services.calendar import addresses
from agents.services.calendar.client import KEY
from web.access import AthleteRequest, athlete_page, origin_of


class RemovalForm(forms.Form):
    number = forms.IntegerField()


@require_POST
@athlete_page
def remove_calendar(request: AthleteRequest) -> HttpResponse:
    if (form := RemovalForm(request.POST)).is_valid():
        addresses.remove(request.user, form.cleaned_data["number"], origin_of(request.user))
        messages.success(request, "That calendar’s address and busy times are forgotten.")
    return redirect("connection", KEY)
