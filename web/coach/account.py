"""Inviting athletes, and the two settings of a coach who is not an athlete here."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from athletes import coach_links, coaches, profile
from athletes.ownership import values_of
from web.access import origin_of
from web.coach.forms import DigestForm
from web.forms.rendering import refusals_shown_on, submitted
from web.forms.submissions import with_secret
from web.staff_site import StaffRequest, page


def account(request: StaffRequest) -> HttpResponse:
    coach = request.user
    form = DigestForm(submitted(request), initial=values_of(request.user, DigestForm.base_fields))
    if form.is_valid():
        with refusals_shown_on(form):
            profile.change_settings(coach, form.cleaned_data, origin_of(coach))
            messages.success(request, "Saved.")
            return redirect("coach:account")
    return _page(request, form)


def invite(request: StaffRequest) -> HttpResponse:
    token = coach_links.invite_athlete(request.user, timezone.now())
    url = settings.SOIGNEUR_URL + reverse("coach_invitation", args=[token])
    form = DigestForm(initial=values_of(request.user, DigestForm.base_fields))
    return with_secret(_page(request, form, url), afterwards="coach:account")


def _page(request: StaffRequest, form: DigestForm, url: str = "") -> HttpResponse:
    unused = coach_links.unused_invitations(request.user, timezone.now())
    return page(
        request,
        "account",
        "Invite and set up",
        form=form,
        url=url,
        unused=unused.filter(seeks_coach=False),
        back=reverse("coach:account"),
        digest_time=coaches.DIGEST_TIME,
    )
