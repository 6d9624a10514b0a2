"""Approve, reject and undo: from a page, or from a link in a message."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from agentlog.content import Origin, Surface
from agentlog.reading import OWNER, Audience, read
from agents.changes import changes
from agents.feedback import ratings
from agents.models import Change
from agents.notify import advice, channels, links, taps
from agents.readiness import adapt
from athletes.access import own
from athletes.limits import BAD_LINKS
from athletes.transactions import Refused
from training.models import Workout
from web.access import AthleteRequest, athlete_page, go_back, origin_of
from web.forms.rendering import refusals_as_messages
from web.pages.answers.cards import ACTIONS, ChangeCard
from web.throttling import limit_guesses

DONE = {
    "approve": "Your plan is updated.",
    "reject": "Your workout stays as it was.",
    "undo": "Your workout is back as it was.",
}
OUTCOMES = {"approve": "Approved", "reject": "Rejected", "undo": "Undone"}
REASON_SAVED = "Thank you. Your reason is saved."


@require_POST
@athlete_page
def answer(request: AthleteRequest, pk: int) -> HttpResponse:
    change = own(request.user, Change, pk=pk)
    action = next((a for a in ACTIONS if a == request.POST.get("action")), None)
    if action is None:
        raise BadRequest
    with refusals_as_messages(request):
        changes.answer(request.user, change.pk, action, origin_of(request.user))
        done = f"{OUTCOMES[action]}. {DONE[action]}"
        if action != "approve":
            url = reverse("veto_reason", args=[change.pk])
            done = format_html('{} <a href="{}">Say why</a>, if you like.', done, url)
        messages.success(request, done)
    return go_back(request, "today")


@athlete_page
def veto_reason(request: AthleteRequest, pk: int) -> HttpResponse:
    change = own(request.user, Change, pk=pk, vetoed_at__isnull=False)
    context = _ask_why(request, change, origin_of(request.user))
    if context["explained"]:
        messages.success(request, REASON_SAVED)
        return redirect("today")
    context["card"] = ChangeCard(change, list(change.items.select_related("workout")), [])
    return render(request, "veto_reason.html", context)


@require_POST
@athlete_page
def take_advice(request: AthleteRequest, pk: int) -> HttpResponse:
    workout, wanted = own(request.user, Workout, pk=pk), request.POST.get("workout", "")
    with refusals_as_messages(request):
        adapt.take_advice(request.user, workout.pk, wanted, origin_of(request.user))
        messages.success(request, "Your plan is updated.")
    return go_back(request, "today")


# The token is the secret that a forged request lacks, and mail apps' browsers may drop cookies.
@csrf_exempt
@never_cache
@limit_guesses(BAD_LINKS)
def answer_link(request: HttpRequest, token: str) -> HttpResponse:
    """Mail scanners open every link, so only the page's button acts."""
    link = links.open_link(token, timezone.now())
    if link is None:
        return invalid_link(request)

    change, athlete = link.change, link.change.athlete
    origin = origin_of(athlete, link.surface)
    if request.method == "POST" and links.TAP in request.GET and link.surface == "ntfy":
        return _tapped(link, origin)
    obstacle = changes.why_not(change, link.action, athlete, origin)
    if link.expired:
        return expired_link(request, obstacle or "Log in to answer.")

    outcome = OUTCOMES[link.action]
    context: dict[str, Any] = {"action": link.action, "outcome": outcome, "obstacle": obstacle}
    if request.method == "POST" and "reason" not in request.POST:
        try:
            change = changes.answer(athlete, change.pk, link.action, origin)
            context["done"] = DONE[link.action]
        except Refused as refusal:
            context["obstacle"] = str(refusal)
            change.refresh_from_db()
    if link.action != "approve" and change.vetoed_at:
        context |= _ask_why(request, change, origin)
        if context["explained"]:
            context["done"] = REASON_SAVED
    if link.action != "undo" and not changes.why_not(change, "undo", athlete, origin):
        context["undo"] = links.path(change, "undo", origin.now, link.surface)
    items = change.items.all()
    if change.state == Change.State.PENDING and len(items) == 1 and items[0].new.minutes:
        context["reschedule"] = links.reschedule_path(items[0].workout, origin.now, link.surface)
    audience = audience_on(link.surface)
    context["change"] = change
    context["reasoning"] = read(change.entry, audience).content.reasoning
    context["advice"] = advice.for_audience(athlete, athlete.day_at(origin.now), audience)
    return render(request, "answer.html", context)


def _tapped(link: links.Link, origin: Origin) -> HttpResponse:
    """The app reads only the status, and clears the notification if that is a success."""
    try:
        taps.answer(link, origin)
        said, status = DONE[link.action], 200
    except Refused as refusal:
        said, status = str(refusal), 409
    # ntfy's web app posts from its own site. No cookie plays a part.
    headers = {"Access-Control-Allow-Origin": "*"}
    return HttpResponse(said, "text/plain; charset=utf-8", status, headers=headers)


def audience_on(surface: Surface) -> Audience:
    """Whoever can read a message can open its links, so their pages say no more than it may."""
    found = (each.audience for each in channels.CHANNELS.values() if each.surface == surface)
    return next(found, OWNER)


def _ask_why(request: HttpRequest, change: Change, origin: Origin) -> dict[str, Any]:
    """Saves a reason if one was sent, and returns what parts/veto_reasons.html shows."""
    context = {
        "reasons": Change.Reason.choices,
        "longest_note": ratings.LONGEST_NOTE,
        "note": (note := request.POST.get("note", "")),
        "explained": False,
    }
    if "reason" in request.POST:
        try:
            ratings.explain_veto(change.athlete, change.pk, request.POST["reason"], note, origin)
            context["explained"] = True
        except Refused as refusal:
            context["problem"] = str(refusal)
    return context


def invalid_link(request: HttpRequest) -> HttpResponse:
    problem = "This link is not valid. Check that you copied all of it."
    return render(request, "dead_link.html", {"problem": problem}, status=404)


def expired_link(request: HttpRequest, instead: str) -> HttpResponse:
    problem = f"This link has expired. {instead}"
    return render(request, "dead_link.html", {"problem": problem}, status=410)
