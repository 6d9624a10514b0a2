"""A plan as it was understood, before it is imported."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from agents.imports import lifecycle, previews
from training.readers.plans.options import UNITS, NeedsDates, NeedsUnit, PlanOptions
from training.sports import ENDURANCE
from web.access import AthleteRequest, athlete_page, origin_of
from web.forms.rendering import DayField, refusals_as_messages
from web.forms.submissions import once


class OptionsForm(forms.Form):
    start_date = DayField(required=False)
    race_date = DayField(label="Or race date", required=False)
    unit = forms.ChoiceField(
        label="Bare numbers are",
        choices={"": "Not said", **{key: words.capitalize() for key, words in UNITS.items()}},
        required=False,
    )
    sport = forms.ChoiceField(
        label="Sport, if unnamed",
        choices={"": "Not said", **ENDURANCE},
        required=False,
    )
    keep = forms.BooleanField(label="Keep these too: this is a second plan", required=False)

    def clean(self) -> None:
        if self.cleaned_data.get("start_date") and self.cleaned_data.get("race_date"):
            raise forms.ValidationError("Give a start date or a race date, and not both.")

    @property
    def options(self) -> PlanOptions | None:
        return PlanOptions(**self.cleaned_data) if self.is_valid() else None


@athlete_page
@once
def preview(request: AthleteRequest) -> HttpResponse:
    """The address holds the choices that are on show, and only those are ever imported."""
    if not (upload := previews.held(request.user, key := request.GET.get("file", ""))):
        messages.info(request, "That plan is no longer waiting. Choose its file again.")
        return redirect("upload")
    form = OptionsForm(request.GET)
    if request.method == "POST":
        options = OptionsForm(request.POST).options
        if "import" in request.POST and options and options == form.options:
            with refusals_as_messages(request):
                origin = origin_of(request.user)
                batch = lifecycle.queue_uploads(request.user, [upload], origin, options=options)
                previews.let_go(request.user)
                return redirect("import_report", batch.pk)
        elif "import" in request.POST:
            messages.info(request, "Nothing is imported yet. This is the plan with your changes.")
        said = {name: value for name in form.fields if (value := request.POST.get(name))}
        return redirect(reverse("import_plan", query={"file": key, **said}))

    context: dict[str, Any] = {"form": form, "name": upload.name, "asks_dates": bool(form.errors)}
    if options := form.options:
        found = previews.preview(request.user, upload, options)
        has_dates = options.start_date or options.race_date
        context |= {
            "preview": found,
            "check": found.matches and previews.check(request.user, found, keep=options.keep),
            "counts": {effect: found.count(effect) for effect in ("added", "updated", "skipped")},
            "asks_dates": has_dates or isinstance(found.error, NeedsDates),
            "is_asking": isinstance(found.error, NeedsDates | NeedsUnit),
        }
    return render(request, "import/plan.html", context)
