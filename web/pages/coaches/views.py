"""An athlete's coaches: inviting one, accepting an invitation, and deciding what they see."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from athletes import coach_links
from athletes.access import own
from athletes.coaches import links_to, supervisors
from athletes.limits import BAD_LINKS
from athletes.models import CoachInvitation, CoachLink
from athletes.transactions import Refused
from web.access import AthleteRequest, athlete_page, go_back, origin_of
from web.forms.rendering import cleaned, refusals_as_messages, refusals_shown_on, submitted
from web.forms.submissions import once, once_per_page, with_secret
from web.throttling import limit_guesses


class SharingForm(forms.Form):
    sees = forms.TypedChoiceField(
        label="What they see",
        choices=[
            ("calls", "Calls only: each day’s call, your plan, load and form"),
            ("biometrics", "Biometrics too: HRV, sleep, check-ins, illness, debriefs and ability"),
        ],
        coerce=lambda choice: choice == "biometrics",
        initial="calls",
        widget=forms.RadioSelect,
    )


@athlete_page
@once
def coaches(request: AthleteRequest) -> HttpResponse:
    athlete, form, url = request.user, SharingForm(submitted(request)), None
    if form.is_valid():
        token = coach_links.invite_coach(athlete, form.cleaned_data["sees"], origin_of(athlete))
        url = settings.SOIGNEUR_URL + reverse("coach_invitation", args=[token])
    unused = coach_links.unused_invitations(athlete, timezone.now())
    context = {
        "form": form,
        "url": url,
        "links": links_to(athlete).select_related("coach").order_by("coach__username"),
        "past": athlete.coach_links.exclude(revoked_at=None)
        .select_related("coach")
        .order_by("-pk"),
        "unused": unused.filter(seeks_coach=True),
        "supervisors": supervisors(athlete),
    }
    page = render(request, "coaches/coaches.html", context)
    return with_secret(page, afterwards="coaches") if url else page


@require_POST
@athlete_page
def share(request: AthleteRequest, pk: int) -> HttpResponse:
    link = own(request.user, CoachLink, pk=pk, revoked_at=None)
    with refusals_as_messages(request):
        sees = cleaned(SharingForm(request.POST))["sees"]
        coach_links.share(link, sees, origin_of(request.user))
        messages.success(request, f"{link.coach.username} now sees {coach_links.SHARED[sees]}.")
    return redirect("coaches")


@require_POST
@athlete_page
def revoke(request: AthleteRequest, pk: int) -> HttpResponse:
    coach = own(request.user, CoachLink, pk=pk).coach
    # By the coach, since a page left open may name a period that another has followed.
    for link in request.user.coach_links.filter(coach=coach, revoked_at=None):
        coach_links.part(link, origin_of(request.user))
    messages.success(request, f"{coach.username} can no longer see anything of yours.")
    return redirect("coaches")


@require_POST
@login_required
def withdraw(request: AthleteRequest, pk: int) -> HttpResponse:
    coach_links.withdraw(own(request.user, CoachInvitation, pk=pk), origin_of(request.user))
    messages.success(request, "That link no longer works.")
    return go_back(request, "coaches")


@never_cache
@login_required
@limit_guesses(BAD_LINKS)
@once_per_page
def invitation(request: AthleteRequest, token: str) -> HttpResponse:
    guest, now = request.user, timezone.now()
    try:
        invitation = coach_links.open_invitation(token, guest, now)
    except Refused as refusal:
        return render(request, "dead_link.html", {"problem": str(refusal)}, status=410)
    name = invitation.athlete.username
    form = (forms.Form if invitation.seeks_coach else SharingForm)(submitted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            if invitation.seeks_coach:
                coach_links.accept_athlete(invitation, guest, now)
                messages.success(request, f"You now coach {name}.")
                return redirect("coach:index")
            coach_links.accept_coach(invitation, guest, form.cleaned_data["sees"], origin_of(guest))
            messages.success(request, f"{name} is now your coach.")
            return redirect("coaches")
    context = {"form": form, "invitation": invitation, "name": name}
    return render(request, "coaches/invitation.html", context)
