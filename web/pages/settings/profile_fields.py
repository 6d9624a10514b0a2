"""Fields that both the welcome page and Settings ask for."""

import re
from typing import Any

from django import forms

from athletes import profile
from athletes.models import Experience, Units
from athletes.units import km_per_unit
from web.forms.durations import in_words, readings
from web.forms.rendering import Chips

PER = {
    "": None,
    "km": Units.METRIC,
    "k": Units.METRIC,
    "mi": Units.IMPERIAL,
    "mile": Units.IMPERIAL,
}


def zone_field() -> forms.ChoiceField:
    def choices() -> list[tuple[str, str]]:
        return [(name, name.replace("_", " ")) for name in profile.time_zones()]

    return forms.ChoiceField(label="Time zone", choices=choices)


def experience_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        label="How long have you trained regularly?",
        help_text="The newer you are, the sooner Soigneur eases off.",
        choices=Experience.choices,
        widget=Chips,
    )


def within(limits: tuple[int, int]) -> dict[str, Any]:
    return {"min_value": limits[0], "max_value": limits[1]}


class PaceField(forms.CharField):
    """Typed as minutes and seconds, and cleaned to seconds for each of the athlete's `units`."""

    units: str = Units.METRIC

    def clean(self, value: Any) -> float | None:
        if not (text := super().clean(value)):
            return None
        time, per = (part.strip() for part in re.split(r"/|per|$", text.lower())[:2])
        possible = sorted({minutes for minutes in readings(time) if minutes < 60})
        # A whole number may be a treadmill's speed.
        if not possible or time.isdecimal() or per not in PER:
            raise forms.ValidationError("Write a pace as minutes and seconds, such as 4:45.")
        if possible[1:]:
            options = " or ".join(map(in_words, possible))
            raise forms.ValidationError(f"Is that {options}? Write it with a colon, as in 4:45.")
        typed_in = PER[per] or self.units
        return round(60 * possible[0]) * km_per_unit(self.units) / km_per_unit(typed_in)
