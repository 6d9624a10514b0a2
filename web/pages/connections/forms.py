"""What an athlete chooses about each outside service."""

from typing import Any

from django import forms

from agentlog.content import Origin
from athletes.consent import has_consent, set_consent
from athletes.models import Athlete, Purpose
from web.pages.connections.statuses import Status


def options_form(status: Status, data: Any = None) -> forms.Form:
    athlete, form, connection = status.athlete, status.service.options_form, status.connection
    consents = {p.value: has_consent(athlete, p) for p in Purpose if p in form.base_fields}
    return form(data, initial={**(connection.options if connection else {}), **consents})


def options_in(choices: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in choices.items() if name not in Purpose.values}


def in_words(form: forms.Form) -> str:
    def said(value: bool | list[str]) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return ", ".join(value) or "none"

    options = options_in(form.cleaned_data).items()
    return " ".join(f"{form[name].label}: {said(value)}." for name, value in options)


def save_consents(athlete: Athlete, choices: dict[str, Any], origin: Origin) -> None:
    for purpose in Purpose:
        if purpose in choices:
            set_consent(athlete, purpose, choices[purpose], origin)
