from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from athletes import api_tokens
from athletes.access import own
from athletes.consent import has_consent
from athletes.models import ApiToken, Purpose, Scope
from web.access import AthleteRequest, athlete_page, origin_of
from web.forms.rendering import refusals_as_messages, refusals_shown_on, submitted
from web.forms.submissions import once, with_secret


class TokenForm(forms.Form):
    name = forms.CharField(max_length=60, help_text="What will use it, such as “Phone”")
    scopes = forms.MultipleChoiceField(
        label="It may",
        choices=[(each.value, each.label) for each in Scope if each != Scope.ASSISTANT],
        initial=[Scope.READ],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one."},
    )


@athlete_page
@once
def tokens(request: AthleteRequest) -> HttpResponse:
    athlete, secret, for_assistant = request.user, None, "assistant" in request.POST
    form = TokenForm(None if for_assistant else submitted(request))
    if for_assistant:
        with refusals_as_messages(request):
            secret = api_tokens.make(athlete, "Assistant", [Scope.ASSISTANT], origin_of(athlete))
    elif form.is_valid():
        with refusals_shown_on(form):
            secret = api_tokens.make(athlete, **form.cleaned_data, origin=origin_of(athlete))
            form = TokenForm()
    context = {
        "form": form,
        "secret": secret,
        "for_assistant": for_assistant,
        "allows_a_model": has_consent(athlete, Purpose.LANGUAGE_MODEL),
        "tokens": api_tokens.live(athlete),
        "site_url": settings.SOIGNEUR_URL,
    }
    page = render(request, "api_tokens.html", context)
    return with_secret(page, afterwards="api_tokens") if secret else page


@require_POST
@athlete_page
def revoke(request: AthleteRequest, pk: int) -> HttpResponse:
    token = own(request.user, ApiToken, pk=pk)
    api_tokens.revoke(request.user, token.pk, origin_of(request.user))
    messages.success(request, f"“{token.name}” no longer works.")
    return redirect("api_tokens")
