"""From an invitation to the first call."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from agents.ability.estimates_first_race import add_first_race
from agents.account.onboarding import onboard
from agents.jobs.schedule import queue_due_calls
from agents.notify import mail
from agents.planning.goals import change_plan_settings
from athletes import accounts
from athletes.limits import BAD_LINKS
from athletes.transactions import Refused
from web.access import AthleteRequest, origin_of
from web.forms.rendering import refusals_shown_on, submitted
from web.forms.submissions import once, with_secret
from web.pages.joining.forms import InvitationForm, JoinForm, WelcomeForm
from web.throttling import limit_guesses


@never_cache
@login_required
@once
def invitations(request: AthleteRequest) -> HttpResponse:
    if not request.user.is_staff:
        raise Http404
    form, link = InvitationForm(submitted(request)), None
    if form.is_valid():
        with refusals_shown_on(form):
            email = form.cleaned_data["email"]
            accounts.check_email_is_free(email)
            token = accounts.invite(timezone.now(), email=email, by=request.user)
            link = settings.SOIGNEUR_URL + reverse("join", args=[token])
            if email and not settings.MAIL_FOLDER:
                _mail_invitation(request, email, link)
            form = InvitationForm()
    page = render(request, "invitations.html", {"form": form, "link": link})
    return with_secret(page, afterwards="invitations") if link else page


@sensitive_post_parameters()
@never_cache
@limit_guesses(BAD_LINKS)
def join(request: HttpRequest, token: str) -> HttpResponse:
    try:
        invitation = accounts.open_invitation(token, timezone.now())
    except Refused as refusal:
        return render(request, "dead_link.html", {"problem": str(refusal)}, status=410)
    form = JoinForm(submitted(request), initial={"email": invitation.email})
    if form.is_valid():
        with refusals_shown_on(form):
            name, email, password = (form.cleaned_data[field] for field in form.fields)
            login(request, accounts.accept_invitation(token, name, email, password, timezone.now()))
            return redirect("welcome")
    return render(request, "join.html", {"form": form, "invitation": invitation})


@login_required
def welcome(request: AthleteRequest) -> HttpResponse:
    athlete = request.user
    if athlete.onboarded_at:
        return redirect("today")
    form = WelcomeForm(submitted(request), initial={"timezone": athlete.timezone})
    if form.is_valid():
        data, origin = form.cleaned_data, origin_of(athlete)
        profile = {name: data[name] for name in ("timezone", "units", "experience", "weekly_hours")}
        with refusals_shown_on(form), transaction.atomic():
            if data["main_sport"]:
                change_plan_settings(athlete, {"sports": [data["main_sport"]]}, origin)
            onboard(athlete, profile, form.thresholds(), origin, biometrics=data["biometrics"])
            if race := form.race():
                add_first_race(athlete, race, origin)
            # The first call should not have to wait for the next tick.
            queue_due_calls(athlete, origin.now)
            if devices := form.answers():
                return redirect(reverse("start_connecting", query=devices))
            return redirect("today")
    return render(request, "welcome.html", {"form": form})


def _mail_invitation(request: AthleteRequest, email: str, link: str) -> None:
    context = {"link": link, "sender": request.user.username}
    try:
        mail.deliver(email, "You are invited to Soigneur", "invitation", context)
        messages.success(request, f"Invitation sent to {email}.")
    except OSError as problem:
        messages.warning(
            request, f"The email could not be sent ({problem}). Copy the link instead."
        )
