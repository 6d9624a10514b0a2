from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from agents.chat import conversation, safety
from agents.models import Turn
from agents.readiness.current import safety_advice
from athletes import limits
from athletes.access import own
from athletes.consent import has_consent
from athletes.models import Athlete, Purpose
from web.access import AthleteRequest, athlete_page, origin_of
from web.forms.rendering import refusals_shown_on, submitted
from web.forms.submissions import once
from web.pages.answers.cards import action_cards

PAGE_SIZE = 20


class QuestionForm(forms.Form):
    question = forms.CharField(
        label="Your message",
        max_length=conversation.LONGEST_QUESTION,
        widget=forms.Textarea({"rows": 2, "data-send-on-enter": True}),
    )


class EarlierForm(forms.Form):
    before = forms.IntegerField(min_value=1, max_value=2**62)


@athlete_page
@once
def chat(request: AthleteRequest) -> HttpResponse:
    athlete, form = request.user, QuestionForm(submitted(request))
    refusal = _over_the_limit(athlete, form)
    if form.is_valid():
        with refusals_shown_on(form):
            conversation.ask(athlete, form.cleaned_data["question"], origin_of(athlete, "chat"))
            return redirect(reverse("chat") + "#id_question")

    turns, earlier = athlete.turns.order_by("-pk"), EarlierForm(request.GET)
    if earlier.is_valid():
        turns = turns.filter(pk__lt=earlier.cleaned_data["before"])
    latest = list(turns.prefetch_related("actions__athlete")[: PAGE_SIZE + 1])
    context = {
        "form": form,
        "turns": [_shown(each) for each in reversed(latest[:PAGE_SIZE])],
        "before": latest[PAGE_SIZE - 1].pk if len(latest) > PAGE_SIZE else None,
        "has_model": bool(settings.MODEL_NAME),
        "has_consent": has_consent(athlete, Purpose.LANGUAGE_MODEL),
        "advice": safety_advice(athlete, timezone.localdate()),
    }
    page = render(request, "chat/chat.html", context)
    return HttpResponse(page.content, status=429, headers=refusal.headers) if refusal else page


def _over_the_limit(athlete: Athlete, form: QuestionForm) -> limits.TooMany | None:
    """The message stays in the form. One that needs safety advice is never held back."""
    if form.is_valid() and not safety.has_red_flag(form.cleaned_data["question"]):
        try:
            limits.CHAT.spend(athlete.pk)
        except limits.TooMany as refusal:
            form.add_error(None, str(refusal))
            return refusal
    return None


@require_safe
@athlete_page
def turn(request: AthleteRequest, pk: int) -> HttpResponse:
    return render(request, "chat/turn.html", {"shown": _shown(own(request.user, Turn, pk=pk))})


@require_POST
@athlete_page
def clear(request: AthleteRequest) -> HttpResponse:
    conversation.clear(request.user, origin_of(request.user))
    return redirect("chat")


def _shown(turn: Turn) -> dict[str, Any]:
    is_thinking = turn.state == Turn.State.THINKING
    entries = AgentLogEntry.objects.filter(pk__in=turn.shown_entries).order_by("seq")
    return {
        "turn": turn,
        "is_thinking": is_thinking,
        "is_stalled": is_thinking and timezone.now() - turn.at > conversation.PATIENCE,
        "cards": action_cards(turn.athlete, sorted(turn.actions.all(), key=lambda a: a.pk)),
        "entries": [read(entry, OWNER) for entry in entries.select_related("stored")],
    }
