import re
from typing import Any

from django import forms

from agents.services.google.blocks import USUAL_TITLES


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
