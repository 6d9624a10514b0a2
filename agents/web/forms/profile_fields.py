"""Fields that both the welcome page and Settings ask for."""

import re
from typing import Any

from django import forms

from agents.web.forms.rendering import Chips
from athletes import profile
from athletes.models import Experience


def zone_field() -> forms.ChoiceField:
    def choices() -> list[tuple[str, str]]:
        return [(name, name.replace("_", " ")) for name in profile.time_zones()]

    return forms.ChoiceField(label="Time zone", choices=choices)


def experience_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        label="How long have you trained regularly?",
        help_text="The newer you are, the sooner the coach eases off.",
        choices=Experience.choices,
        widget=Chips,
    )


def within(limits: tuple[int, int]) -> dict[str, Any]:
    return {"min_value": limits[0], "max_value": limits[1]}


class PaceField(forms.CharField):
    """Typed as minutes and seconds, and cleaned to seconds."""

    def clean(self, value: Any) -> int | None:
        if not (text := super().clean(value)):
            return None
        if not (match := re.fullmatch(r"([0-9]{1,2}):([0-5][0-9])", text)):
            raise forms.ValidationError("Write a pace as minutes and seconds, such as 4:45.")
        return int(match[1]) * 60 + int(match[2])
