from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from agents import memory
from agents.models import Memory
from agents.planning import goals, memories
from athletes.access import own
from training.models import Goal, Restriction, TimeOff
from web.access import AthleteRequest, athlete_page, origin_of
from web.forms.rendering import Chips, refusals_as_messages, refusals_shown_on, submitted
from web.forms.submissions import once

Category = Memory.Category


class CorrectionForm(forms.Form):
    text = forms.CharField(
        label="What to remember", max_length=memory.LONGEST, widget=forms.Textarea({"rows": 2})
    )


class MemoryForm(CorrectionForm):
    category = forms.ChoiceField(
        label="It is",
        choices=[("goal", "A goal"), ("constraint", "A constraint"), ("note", "A note")],
        initial="note",
        widget=Chips,
    )


@athlete_page
@once
def listing(request: AthleteRequest) -> HttpResponse:
    athlete, form = request.user, MemoryForm(submitted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            memories.add(athlete, origin=origin_of(athlete), **form.cleaned_data)
            effect = memories.effect_of(athlete, form.cleaned_data["text"])
            messages.success(request, f"Soigneur will remember that. {effect}")
            return redirect("memory")

    known, today = list(memory.remembered(athlete)), timezone.localdate()
    # Read from the plan itself, so that the two can never disagree.
    from_plan: dict[str, list[Goal | Restriction | TimeOff]] = {
        Category.GOAL: [*athlete.goals.filter(date__gte=today).order_by("date")],
        Category.CONSTRAINT: [
            *athlete.restrictions.filter(last__gte=today).order_by("first"),
            *athlete.time_off.filter(last__gte=today).order_by("first"),
        ],
    }
    groups = [
        {
            "title": category.label,
            "from_plan": [goals.describe(row) for row in from_plan.get(category, ())],
            "memories": [(each, _effect(each)) for each in known if each.category == category],
        }
        for category in Category
    ]
    shown = [group for group in groups if group["from_plan"] or group["memories"]]
    return render(request, "memory/memory.html", {"form": form, "groups": shown})


def _effect(known: Memory) -> str:
    is_learnt = known.source == Memory.Source.DEBRIEF
    return "" if is_learnt else memories.effect_of(known.athlete, known.text)


@athlete_page
def correct(request: AthleteRequest, pk: int) -> HttpResponse:
    known = own(request.user, Memory, pk=pk)
    if known.text is None:
        raise Http404
    form = CorrectionForm(submitted(request), initial={"text": known.text})
    if form.is_valid():
        with refusals_shown_on(form):
            memories.correct(request.user, pk, form.cleaned_data["text"], origin_of(request.user))
            effect = memories.effect_of(request.user, form.cleaned_data["text"])
            messages.success(request, f"Corrected. {effect}")
            return redirect("memory")
    return render(request, "memory/correct.html", {"form": form, "memory": known})


@require_POST
@athlete_page
def delete(request: AthleteRequest, pk: int) -> HttpResponse:
    known = own(request.user, Memory, pk=pk)
    with refusals_as_messages(request):
        memories.forget(request.user, known.pk, origin_of(request.user))
        messages.success(request, "Deleted. Soigneur will not learn it again.")
    return redirect("memory")
