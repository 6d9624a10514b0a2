import datetime as dt
from dataclasses import asdict

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from agents.web.access import AthleteRequest, athlete_page, origin_of
from agents.web.forms.check_in import CheckInForm
from agents.web.forms.rendering import refusals_shown_on
from athletes.consent import has_consent
from athletes.models import Athlete, Purpose
from training import check_in as check_ins
from training import wellness


@athlete_page
def check_in(request: AthleteRequest) -> HttpResponse:
    athlete, day = request.user, timezone.localdate()
    posted = request.method == "POST"
    form = CheckInForm(athlete, request.POST) if posted else blank_form(athlete, day)
    illness = wellness.current_symptoms(athlete, day).illness
    if form.is_valid():
        with refusals_shown_on(form):
            check_ins.check_in(athlete, form.answers(illness), origin_of(athlete))
            messages.success(request, "Checked in.")
            return redirect("today")
    return render(request, "check_in.html", {"form": form, "illness": illness})


def blank_form(athlete: Athlete, day: dt.date) -> CheckInForm:
    """An illness and sharp pain come ticked, so that it takes the athlete's word to end them."""
    earlier = wellness.check_in_of(athlete, day)
    if earlier and has_consent(athlete, Purpose.BIOMETRICS):
        answers = check_ins.answers_from(earlier.values)
    else:
        symptoms = wellness.current_symptoms(athlete, day)
        illness = symptoms.illness
        answers = check_ins.CheckIn(
            pain="acute" if symptoms.pain == "acute" else "none",
            sick=illness is not None,
            fever=bool(illness and illness.fever),
            red_flags=illness.red_flags if illness else (),
        )
    return CheckInForm(athlete, initial=asdict(answers))
