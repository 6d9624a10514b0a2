"""Settings and thresholds."""

import re
from typing import Any

from django import forms
from django.db import models

from agents.changes.times import TIMES
from athletes import profile
from athletes.models import Athlete, Measure, Mode, Purpose, Sex
from athletes.units import distance_unit, km_per_unit
from training.sports import COMMON_ENDURANCE
from web.forms.rendering import ClockField, DayField
from web.pages.settings.profile_fields import PaceField, experience_field, within, zone_field


def _form_field(field: Any, **options: Any) -> Any:
    if isinstance(field, models.TimeField):
        options["form_class"] = ClockField
    if field.name in profile.LIMITS:
        options |= within(profile.LIMITS[field.name])
    return field.formfield(**options)


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    """It only checks. `profile.change_settings` saves, so that the change is logged."""

    ask_first_on = forms.MultipleChoiceField(
        label="In automatic mode, still ask me about workouts at these times",
        choices=[(time, time.capitalize()) for time in TIMES],
        widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
        required=False,
    )
    experience = experience_field()
    timezone = zone_field()
    sex = forms.ChoiceField(
        choices=[("", "Not given"), *Sex.choices],
        required=False,
        help_text="Used only in the formula for load from heart rate.",
    )
    # Not one of the model's, whose error for an address in use names only a constraint.
    email = forms.EmailField(max_length=254, required=False)
    automatic_changes = forms.BooleanField(
        label="Let Soigneur change workouts without asking",
        help_text="Needed for “Change it, and let me undo”. You can withdraw it under Privacy.",
        required=False,
    )

    class Meta:
        model = Athlete
        fields = (
            *("mode", "morning_time", "audit_time", "recheck_from", "recheck_until", "train_from"),
            *("train_until", "lead_minutes", "form_threshold", "veto_hours", "ask_first_on"),
            *("experience", "weekly_hours", "starting_fitness", "timezone", "units", "sex"),
            "cycle_allowance",
        )
        formfield_callback = _form_field
        widgets = {"mode": forms.RadioSelect}
        labels = {
            "mode": "When Soigneur wants to change a workout",
            "weekly_hours": "Hours a week",
            "cycle_allowance": "Allow for my menstrual cycle",
        }
        help_texts = {
            "lead_minutes": "The call comes this long before a workout, if that is sooner.",
            "form_threshold": "Form is fitness less fatigue. Below this, hard workouts become "
            "recovery: −20 eases off sooner, and −40 lets you dig deeper.",
            "veto_hours": "For this long after you reject or undo a change, Soigneur offers no "
            "more of the same kind. 0 switches this off.",
            "weekly_hours": "Sets your fitness where your history begins.",
            "starting_fitness": "If you know your fitness (CTL) before your first activity, it "
            "is used instead.",
            "cycle_allowance": "HRV falls and heart rate rises before a period. Mark each first "
            "day in your check-in, and Soigneur will not take that for fatigue.",
        }

    def clean(self) -> None:
        data = self.cleaned_data
        for (earlier, later), problem in profile.IN_ORDER.items():
            if earlier in data and later in data and data[later] <= data[earlier]:
                self.add_error(later, problem)
        choosing_auto = "mode" in self.changed_data and data.get("mode") == Mode.AUTO
        if choosing_auto and not data.get("automatic_changes", True):
            self.add_error("automatic_changes", "Tick this to let Soigneur change workouts.")

    def profile_values(self) -> dict[str, Any]:
        return {
            name: value for name, value in self.cleaned_data.items() if name not in Purpose.values
        }


class ThresholdForm(forms.Form):
    measure = forms.ChoiceField(label="Threshold", choices=Measure.choices)
    sport = forms.ChoiceField(
        choices={"": "All sports"} | COMMON_ENDURANCE,
        required=False,
        help_text="A sport’s own heart rate is used in place of the one for all sports.",
    )
    value = forms.CharField(max_length=20)
    since = DayField(label="From", help_text="Activities from this day on are scored again.")

    def use_units(self, units: str) -> None:
        self.units = units
        pace = f"a pace such as 4:45 per {distance_unit(units)}"
        self.fields["value"].help_text = f"Watts, beats a minute, or {pace}. Swimming is per 100 m."

    def clean_value(self) -> float:
        text = self.cleaned_data["value"]
        if self.cleaned_data.get("measure") == Measure.SWIM_PACE:
            return PaceField().clean(re.sub(r"(/|per) ?100 ?m?$", "", text)) or 0
        if self.cleaned_data.get("measure") != Measure.PACE:
            return float(forms.IntegerField().clean(text))
        field = PaceField()
        field.units = self.units
        return (field.clean(text) or 0) / km_per_unit(self.units)
