"""Checking the log against a hash that the athlete was sent earlier."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from agentlog import verify
from web.access import AthleteRequest, athlete_page


class HashForm(forms.Form):
    hash = forms.RegexField(
        r"^[0-9a-fA-F]{64}$",
        strip=True,
        error_messages={"invalid": "A hash has 64 characters, each 0 to 9 or a to f."},
    )


@require_safe
@athlete_page
def find(request: AthleteRequest) -> HttpResponse:
    chain, form = request.user.chain, HashForm(request.GET or None)
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        context["entry"] = chain.entries.filter(hash=form.cleaned_data["hash"].lower()).first()
        context["fault"] = verify.first_fault(chain)
    return render(request, "log/hash.html", context)
