"""What an athlete chooses about each outside service."""

import re
from typing import Any

from django import forms

from agentlog.content import Origin
from agents.services.google.blocks import USUAL_TITLES
from athletes.consent import has_consent, set_consent
from athletes.models import Athlete, Connection, Purpose, Service


class ListField(forms.CharField):
    """A few names, with commas between them."""

    MOST = 20

    def __init__(self, **arguments: Any) -> None:
        super().__init__(required=False, max_length=2000, **arguments)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> list[str]:
        names = (name.strip() for name in super().clean(value).split(","))
        distinct = list(dict.fromkeys(filter(None, names)))
        if len(distinct) > self.MOST:
            raise forms.ValidationError(f"Name at most {self.MOST}.")
        return distinct


class OptionsForm(forms.Form):
    """A field that is named after a purpose is a consent. The others are options."""

    def in_words(self) -> str:
        def said(value: bool | list[str]) -> str:
            if isinstance(value, bool):
                return "yes" if value else "no"
            return ", ".join(value) or "none"

        options = options_in(self.cleaned_data).items()
        return " ".join(f"{self[name].label}: {said(value)}." for name, value in options)


class GoogleForm(OptionsForm):
    calendar_writes = forms.BooleanField(
        label="Let Soigneur write workouts to my Google Calendar",
        help_text="Without this, the calendar is only read for busy times.",
        required=False,
    )
    adopt = ListField(
        label="Titles of your training blocks",
        help_text="An event with one of these titles becomes that day’s workout, instead of "
        "a new event. Put commas between them, or leave this empty.",
        initial=USUAL_TITLES,
    )
    other_calendars = ListField(
        label="Other calendars that make you busy",
        help_text="Optional. Their ids, with commas between them. Google shows each under "
        "Settings, Integrate calendar.",
        widget=forms.TextInput({"autocapitalize": "none"}),
    )

    def clean_other_calendars(self) -> list[str]:
        names: list[str] = self.cleaned_data["other_calendars"]
        for name in names:
            if not re.fullmatch(r"[^\s@/]+@[^\s@/]+", name):
                raise forms.ValidationError(
                    f"“{name}” is not a calendar’s id. An id looks like an email address."
                )
        return names


class IntervalsForm(OptionsForm):
    send_workouts = forms.BooleanField(
        label="Send my workouts to intervals.icu",
        help_text="It passes them on to Garmin, Wahoo and Zwift.",
        required=False,
    )
    read_plan = forms.BooleanField(
        label="Add the workouts that I plan there to my plan here", required=False
    )
    read_thresholds = forms.BooleanField(
        label="Take my FTP and other thresholds from there", required=False
    )


class KeyForm(forms.Form):
    key = forms.CharField(
        label="API key",
        help_text="In intervals.icu, under Settings, Developer Settings.",
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "off"}),
    )


FORMS = {Service.GOOGLE: GoogleForm, Service.INTERVALS: IntervalsForm}


def options_form(
    athlete: Athlete, service: Service, connection: Connection | None, data: Any = None
) -> OptionsForm:
    form = FORMS.get(service, OptionsForm)
    consents = {p.value: has_consent(athlete, p) for p in Purpose if p in form.base_fields}
    return form(data, initial={**(connection.options if connection else {}), **consents})


def options_in(choices: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in choices.items() if name not in Purpose.values}


def save_consents(athlete: Athlete, choices: dict[str, Any], origin: Origin) -> None:
    for purpose in Purpose:
        if purpose in choices:
            set_consent(athlete, purpose, choices[purpose], origin)
