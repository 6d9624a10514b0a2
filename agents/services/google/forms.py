import re

from django import forms

from agents.services.blocks import ListField, titles_field


class OptionsForm(forms.Form):
    calendar_writes = forms.BooleanField(
        label="Let Soigneur write workouts to my Google Calendar",
        help_text="Without this, the calendar is only read for busy times.",
        required=False,
    )
    adopt = titles_field("becomes that day’s workout, instead of a new event")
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
