"""Joining, onboarding and settings."""

import re
from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password

from agents.rules.learning import TIMES
from agents.web.forms.goals import SPORTS
from agents.web.forms.rendering import Chips, ClockField, DayField
from athletes import profile, thresholds
from athletes.models import Experience, Measure, Mode, Purpose, Sex, Units
from athletes.units import distance_unit, km_per_unit

SPORTS_ASKED_FOR = {"ftp": ("", "cycling"), "pace": ("running",)}


def _zone() -> forms.ChoiceField:
    def choices() -> list[tuple[str, str]]:
        return [(name, name.replace("_", " ")) for name in profile.time_zones()]

    return forms.ChoiceField(label="Time zone", choices=choices)


def _experience() -> forms.ChoiceField:
    return forms.ChoiceField(
        label="How long have you trained regularly?",
        help_text="The newer you are, the sooner the coach eases off.",
        choices=Experience.choices,
        widget=Chips,
    )


def _within(limits: tuple[int, int]) -> dict[str, Any]:
    return {"min_value": limits[0], "max_value": limits[1]}


class PaceField(forms.CharField):
    """Typed as minutes and seconds, and cleaned to seconds."""

    def clean(self, value: Any) -> int | None:
        if not (text := super().clean(value)):
            return None
        if not (match := re.fullmatch(r"([0-9]{1,2}):([0-5][0-9])", text)):
            raise forms.ValidationError("Write a pace as minutes and seconds, such as 4:45.")
        return int(match[1]) * 60 + int(match[2])


class JoinForm(forms.Form):
    username = forms.CharField(
        max_length=150,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )
    email = forms.EmailField(
        max_length=254, required=False, help_text="For approving changes, and for password resets."
    )
    password = forms.CharField(
        strip=False,
        validators=[validate_password],
        help_text="At least 8 characters.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class InvitationForm(forms.Form):
    email = forms.EmailField(
        max_length=254, required=False, help_text="Optional. You always get a link to copy."
    )


class WelcomeForm(forms.Form):
    main_sport = forms.ChoiceField(
        label="What do you mostly train?", choices=SPORTS, required=False, widget=Chips
    )
    experience = _experience()
    weekly_hours = forms.FloatField(
        label="Hours a week, lately",
        help_text="Roughly. It sets your starting fitness.",
        **_within(profile.LIMITS["weekly_hours"]),
    )
    ftp = forms.IntegerField(
        label="FTP in watts",
        help_text="The power you can hold for about an hour.",
        required=False,
        **_within(thresholds.LIMITS[Measure.FTP]),
    )
    pace = PaceField(
        label="Threshold pace",
        help_text="What you could hold for about an hour, such as 5:30 a kilometre or mile.",
        required=False,
    )
    lthr = forms.IntegerField(
        label="Threshold heart rate",
        help_text="Your pulse in a hard effort of about an hour.",
        required=False,
        **_within(thresholds.LIMITS[Measure.LTHR]),
    )
    timezone = _zone()
    units = forms.ChoiceField(choices=Units.choices, required=False)
    biometrics = forms.BooleanField(
        label="Store and use my wellness data",
        help_text="Your daily check-in, and sleep or HRV if you have a wearable, encrypted on this "
        "server. Without it, calls rest on training load alone. You can withdraw this at any time.",
        required=False,
    )

    def clean(self) -> None:
        data = self.cleaned_data
        data["units"] = data.get("units") or Units.METRIC
        # The page hides these, so nobody could see or mend an error in one.
        for name, sports in SPORTS_ASKED_FOR.items():
            if data.get("main_sport", "") not in sports:
                self.errors.pop(name, None)
                data[name] = None

    def thresholds(self) -> dict[Measure, float | None]:
        data = self.cleaned_data
        pace = data["pace"] and data["pace"] / km_per_unit(data["units"])
        return {Measure.FTP: data["ftp"], Measure.LTHR: data["lthr"], Measure.PACE: pace}


class SettingsForm(forms.Form):
    mode = forms.ChoiceField(
        label="When the coach wants to change a workout",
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
        **_within(profile.LIMITS["lead_minutes"]),
    )
    form_threshold = forms.IntegerField(
        help_text="Form is fitness less fatigue. Below this, hard workouts become recovery: "
        "−20 eases off sooner, and −40 lets you dig deeper.",
        **_within(profile.LIMITS["form_threshold"]),
    )
    veto_hours = forms.IntegerField(
        label="Hours that a rejection holds",
        help_text="For this long after you reject or undo a change, the coach offers no more of "
        "the same kind. 0 switches this off.",
        **_within(profile.LIMITS["veto_hours"]),
    )
    ask_first_on = forms.MultipleChoiceField(
        label="In automatic mode, still ask me about workouts at these times",
        choices=[(time, time.capitalize()) for time in TIMES],
        widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
        required=False,
    )
    experience = _experience()
    weekly_hours = forms.FloatField(
        label="Hours a week",
        help_text="Sets your fitness where your history begins.",
        required=False,
        **_within(profile.LIMITS["weekly_hours"]),
    )
    starting_fitness = forms.FloatField(
        help_text="If you know your fitness (CTL) before your first activity, it is used instead.",
        required=False,
        **_within(profile.LIMITS["starting_fitness"]),
    )
    email = forms.EmailField(max_length=254, required=False)
    timezone = _zone()
    units = forms.ChoiceField(choices=Units.choices)
    sex = forms.ChoiceField(
        choices=[("", "Not given"), *Sex.choices],
        required=False,
        help_text="Used only in the formula for load from heart rate.",
    )
    cycle_allowance = forms.BooleanField(
        label="Allow for my menstrual cycle",
        help_text="HRV falls and heart rate rises before a period. Mark each first day in your "
        "check-in, and the coach will not take that for fatigue.",
        required=False,
    )
    automatic_changes = forms.BooleanField(
        label="Let the coach change workouts without asking",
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
            self.add_error("automatic_changes", "Tick this to let the coach change workouts.")

    def profile_values(self) -> dict[str, Any]:
        return {
            name: value for name, value in self.cleaned_data.items() if name not in Purpose.values
        }


class ThresholdForm(forms.Form):
    measure = forms.ChoiceField(label="Threshold", choices=Measure.choices)
    value = forms.CharField(max_length=10)
    since = DayField(label="From", help_text="Activities from this day on are scored again.")

    def use_units(self, units: str) -> None:
        self.units = units
        pace = f"a pace such as 4:45 per {distance_unit(units)}"
        self.fields["value"].help_text = f"Watts, beats a minute, or {pace}."

    def clean_value(self) -> float:
        text = self.cleaned_data["value"]
        if self.cleaned_data.get("measure") != Measure.PACE:
            return float(forms.IntegerField().clean(text))
        return (PaceField().clean(text) or 0) / km_per_unit(self.units)
