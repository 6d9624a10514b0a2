"""Settings and thresholds."""

from typing import Any

from django import forms

from agents.changes.times import TIMES
from athletes import profile
from athletes.models import Measure, Mode, Purpose, Sex, Units
from athletes.units import distance_unit, km_per_unit
from web.forms.rendering import ClockField, DayField
from web.pages.settings.profile_fields import PaceField, experience_field, within, zone_field


class SettingsForm(forms.Form):
    mode = forms.ChoiceField(
        label="When Soigneur wants to change a workout",
        choices=Mode.choices,
        widget=forms.RadioSelect,
    )
    morning_time = ClockField(label="Morning call")
    audit_time = ClockField(label="Evening audit")
    recheck_from = ClockField(label="Re-checks from")
    recheck_until = ClockField(label="Re-checks until")
    train_from = ClockField(label="Earliest start")
    train_until = ClockField(label="Latest finish")
    lead_minutes = forms.IntegerField(
        label="Minutes before an early workout",
        help_text="The call comes this long before a workout, if that is sooner.",
        **within(profile.LIMITS["lead_minutes"]),
    )
    form_threshold = forms.IntegerField(
        help_text="Form is fitness less fatigue. Below this, hard workouts become recovery: "
        "−20 eases off sooner, and −40 lets you dig deeper.",
        **within(profile.LIMITS["form_threshold"]),
    )
    veto_hours = forms.IntegerField(
        label="Hours that a rejection holds",
        help_text="For this long after you reject or undo a change, Soigneur offers no more of "
        "the same kind. 0 switches this off.",
        **within(profile.LIMITS["veto_hours"]),
    )
    ask_first_on = forms.MultipleChoiceField(
        label="In automatic mode, still ask me about workouts at these times",
        choices=[(time, time.capitalize()) for time in TIMES],
        widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
        required=False,
    )
    experience = experience_field()
    weekly_hours = forms.FloatField(
        label="Hours a week",
        help_text="Sets your fitness where your history begins.",
        required=False,
        **within(profile.LIMITS["weekly_hours"]),
    )
    starting_fitness = forms.FloatField(
        help_text="If you know your fitness (CTL) before your first activity, it is used instead.",
        required=False,
        **within(profile.LIMITS["starting_fitness"]),
    )
    email = forms.EmailField(max_length=254, required=False)
    timezone = zone_field()
    units = forms.ChoiceField(choices=Units.choices)
    sex = forms.ChoiceField(
        choices=[("", "Not given"), *Sex.choices],
        required=False,
        help_text="Used only in the formula for load from heart rate.",
    )
    cycle_allowance = forms.BooleanField(
        label="Allow for my menstrual cycle",
        help_text="HRV falls and heart rate rises before a period. Mark each first day in your "
        "check-in, and Soigneur will not take that for fatigue.",
        required=False,
    )
    automatic_changes = forms.BooleanField(
        label="Let Soigneur change workouts without asking",
        help_text="Needed for “Change it, and let me undo”. You can withdraw it under Privacy.",
        required=False,
    )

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
    value = forms.CharField(max_length=20)
    since = DayField(label="From", help_text="Activities from this day on are scored again.")

    def use_units(self, units: str) -> None:
        self.units = units
        pace = f"a pace such as 4:45 per {distance_unit(units)}"
        self.fields["value"].help_text = f"Watts, beats a minute, or {pace}."

    def clean_value(self) -> float:
        text = self.cleaned_data["value"]
        if self.cleaned_data.get("measure") != Measure.PACE:
            return float(forms.IntegerField().clean(text))
        field = PaceField()
        field.units = self.units
        return (field.clean(text) or 0) / km_per_unit(self.units)
