"""Train Now: ask for a workout, read the choice, and put it on the plan."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, Reading, read
from agents.planning import selecting
from agents.readiness.current import safety_advice
from athletes.access import own
from training.metrics.workouts import Prescription
from web.access import AthleteRequest, athlete_page, origin_of
from web.forms.rendering import refusals_as_messages, refusals_shown_on, submitted
from web.forms.submissions import once
from web.pages.workouts.forms import TrainNowForm
from web.workout_steps import instructions_for


@athlete_page
@once
def ask(request: AthleteRequest) -> HttpResponse:
    athlete, form = request.user, TrainNowForm(submitted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            data = form.cleaned_data
            entry = selecting.train_now(athlete, data["minutes"], data["place"], origin_of(athlete))
            return redirect("train_now_choice", entry.pk)
    advice = safety_advice(athlete, timezone.localdate())
    return render(request, "workouts/train_now.html", {"form": form, "advice": advice})


@require_safe
@athlete_page
def choice(request: AthleteRequest, pk: int) -> HttpResponse:
    athlete, today, entry = request.user, timezone.localdate(), _choice(request, pk)
    context: dict[str, Any] = {
        "entry": entry,
        "today": today,
        "advice": safety_advice(athlete, today),
    }
    if "winner" in entry.outcome:
        winner = Prescription(**entry.outcome["winner"])
        context |= {
            "winner": winner,
            "instructions": instructions_for(athlete, winner.session, entry.about),
            "alternatives": [_loser(**each) for each in entry.outcome["alternatives"]],
            "replaced": selecting.replaceable(athlete, timezone.now()),
        }
    return render(request, "workouts/choice.html", context)


@require_POST
@athlete_page
def adopt(request: AthleteRequest, pk: int) -> HttpResponse:
    entry = _choice(request, pk)
    with refusals_as_messages(request):
        workout = selecting.adopt(request.user, entry.id, origin_of(request.user))
        messages.success(request, "It is on today’s plan.")
        return redirect("workout", workout.pk)
    return redirect("train_now")


def _choice(request: AthleteRequest, pk: int) -> Reading:
    entry = read(own(request.user, AgentLogEntry, pk=pk, kind=Kind.WORKOUT_SELECTION), OWNER)
    if entry.outcome.get("asked_by") != "train_now":
        raise Http404
    return entry


def _loser(lost_because: str, **workout: Any) -> tuple[Prescription, str]:
    return Prescription(**workout), lost_because
