"""Answering Soigneur's questions, on a page or from a message."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from agentlog.reading import read
from agents.models import Question
from agents.notify import advice, links
from agents.readiness.rules.questions import QUESTIONS
from athletes.access import own
from athletes.limits import BAD_LINKS
from athletes.transactions import Refused
from web.access import AthleteRequest, athlete_page, go_back, origin_of
from web.pages.answers.cards import asker_of
from web.pages.answers.views import audience_on, expired_link, invalid_link
from web.throttling import limit_guesses

THANKS = "Thank you. Soigneur is taking another look at today."


@require_POST
@athlete_page
def answer(request: AthleteRequest, pk: int) -> HttpResponse:
    asker = asker_of(own(request.user, Question, pk=pk))
    try:
        asker.answer(request.user, pk, request.POST.get("answer", ""), origin_of(request.user))
        messages.success(request, THANKS)
    except Refused as refusal:
        messages.warning(request, str(refusal))
    return go_back(request, "today")


# As with a change's link: the token is the secret, and only the page's button acts.
@csrf_exempt
@never_cache
@limit_guesses(BAD_LINKS)
def answer_link(request: HttpRequest, token: str) -> HttpResponse:
    link = links.open_question_link(token, timezone.now())
    if link is None:
        return invalid_link(request)
    if link.expired:
        return expired_link(request, "Log in to answer.")

    question, athlete, audience = link.question, link.question.athlete, audience_on(link.surface)
    origin, ask = origin_of(athlete, link.surface), QUESTIONS[link.question.topic]
    context: dict[str, Any] = {"question": ask.question, "answer": ask.answers[link.answer]}
    if request.method == "POST":
        try:
            asker_of(question).answer(athlete, question.pk, link.answer, origin)
            context["done"] = THANKS
        except Refused:
            # Its reason can name an illness, which not every channel may be told of.
            context["obstacle"] = "This can no longer be answered here. Log in to see why."
    context["reasoning"] = read(question.entry, audience).content.reasoning
    context["advice"] = advice.for_audience(athlete, athlete.day_at(origin.now), audience)
    return render(request, "question.html", context)
