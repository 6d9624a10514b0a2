"""Inviting athletes, and the two settings of a coach who is not an athlete here."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone

from athletes import coach_links, coaches, profile
from web.access import origin_of
from web.coach.access import CoachRequest
from web.coach.forms import DigestForm
from web.forms.rendering import refusals_shown_on, submitted
from web.forms.submissions import with_secret


def account(request: CoachRequest) -> HttpResponse:
    coach = request.user
    form = DigestForm(submitted(request), initial=_settings(request))
    if form.is_valid():
        with refusals_shown_on(form):
            profile.change_settings(coach, form.cleaned_data, origin_of(coach))
            messages.success(request, "Saved.")
            return redirect("coach:account")
    return _page(request, form)


def invite(request: CoachRequest) -> HttpResponse:
    token = coach_links.invite_athlete(request.user, timezone.now())
    url = settings.SOIGNEUR_URL + reverse("coach_invitation", args=[token])
    page = _page(request, DigestForm(initial=_settings(request)), url)
    return with_secret(page, afterwards="coach:account")


def _settings(request: CoachRequest) -> dict[str, str]:
    return {name: getattr(request.user, name) for name in DigestForm.base_fields}


def _page(request: CoachRequest, form: DigestForm, url: str = "") -> HttpResponse:
    unused = coach_links.unused_invitations(request.user, timezone.now())
    context = {
        "title": "Invite and set up",
        "form": form,
        "url": url,
        "unused": unused.filter(seeks_coach=False),
        "back": reverse("coach:account"),
        "digest_time": coaches.DIGEST_TIME,
    }
    return TemplateResponse(request, "coach/account.html", context)
