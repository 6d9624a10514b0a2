from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from agents.phrases import listed
from training import check_in as check_ins
from training import mistakes, wellness
from training.metrics.symptoms import CHECK_IN, SYMPTOMS, Report, Symptoms
from web.access import AthleteRequest, athlete_page, origin_of
from web.forms.rendering import cleaned, refusals_as_messages, refusals_shown_on
from web.forms.submissions import once_per_page
from web.pages.check_in.forms import CheckInForm, MistakeForm, carried_over, filled_in


@athlete_page
@once_per_page
def check_in(request: AthleteRequest) -> HttpResponse:
    athlete, day = request.user, timezone.localdate()
    diary = wellness.Diary(athlete, day, day)
    symptoms = diary.symptoms_on(day)
    form = _form(request, diary.check_in_on(day), symptoms)
    reported = mistakes.still_counting(athlete, day)
    # Today's symptoms are kept whatever is sent. An earlier day's would end.
    at_stake = [each for each in symptoms.listed() if each not in reported.get(day, ())]
    if form.is_valid() and (unseen := form.unseen(at_stake)):
        form = form.asking_about(unseen)
        form.add_error(
            None,
            f"Since you opened this form, you reported {_named(unseen)}. Untick "
            "what has passed, and check in again.",
        )
    elif form.is_valid():
        with refusals_shown_on(form):
            answers, origin = form.answers(symptoms.illness), origin_of(athlete)
            if kept := check_ins.check_in(athlete, answers, origin, unticked=form.unticked()):
                messages.info(
                    request,
                    f"Checked in. What you reported earlier today still counts: "
                    f"{_named(kept)}. If that was a mistake, take it back below.",
                )
                return redirect("check_in")
            messages.success(request, "Checked in.")
            return redirect("today")
    context = {
        "form": form,
        "illness": symptoms.illness,
        "day": day,
        "reported": [(on, [(key, SYMPTOMS[key]) for key in keys]) for on, keys in reported.items()],
    }
    return render(request, "check_in.html", context)


@require_POST
@athlete_page
def withdraw(request: AthleteRequest) -> HttpResponse:
    with refusals_as_messages(request):
        data = cleaned(MistakeForm(request.POST))
        mistakes.withdraw(request.user, data["day"], data["symptom"], origin_of(request.user))
        messages.success(request, f"Your report of {SYMPTOMS[data['symptom']]} is taken back.")
    return redirect("check_in")


def _form(request: AthleteRequest, earlier: Report | None, symptoms: Symptoms) -> CheckInForm:
    has_cycle = request.user.cycle_allowance
    has_wearable = request.user.wellness.exclude(source=CHECK_IN).exists()
    if request.method == "POST":
        return CheckInForm(request.POST, has_cycle=has_cycle, has_wearable=has_wearable)
    answers = check_ins.answers_from(earlier.values) if earlier else carried_over(symptoms)
    return filled_in(answers, has_cycle=has_cycle, has_wearable=has_wearable)


def _named(symptoms: list[str]) -> str:
    return listed([SYMPTOMS[each] for each in symptoms])
