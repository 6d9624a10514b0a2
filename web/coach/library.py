"""Giving workouts from the coach's own library."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from agents.coaches import libraries
from agents.phrases import counted
from athletes.transactions import Refused
from web.coach.forms import GiveForm
from web.forms.rendering import submitted
from web.staff_site import StaffRequest, page


def library(request: StaffRequest) -> HttpResponse:
    form = GiveForm(submitted(request), request.user)
    if not form.is_valid():
        return page(request, "library", "Your library", form=form)
    workouts = form.chosen()
    for link in form.cleaned_data["athletes"]:
        name = link.athlete.username
        try:
            if given := libraries.give(link, workouts, timezone.now()):
                messages.success(request, f"Gave {name} {counted(given, 'workout')}.")
            else:
                messages.info(request, f"{name} has them all already.")
        except Refused as refusal:
            messages.warning(request, f"{name} got none. {refusal}")
    return redirect("coach:library")
