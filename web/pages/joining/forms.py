"""Inviting someone, making an account, and the first questions."""

from typing import cast

from django import forms
from django.contrib.auth.password_validation import validate_password

from athletes import profile, thresholds
from athletes.models import Measure, Units
from athletes.units import km_per_unit
from training.sports import CYCLING, PLANNED, RUNNING
from web.forms.rendering import Chips
from web.pages.settings.profile_fields import PaceField, experience_field, within, zone_field

SPORTS_ASKED_FOR = {"ftp": ("", CYCLING), "pace": (RUNNING,)}


class JoinForm(forms.Form):
    username = forms.CharField(
        max_length=150,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )
    email = forms.EmailField(
        max_length=254,
        required=False,
        help_text="Optional. For password resets, and for approving changes. "
        "Those emails give the reason, which can be a reading such as your HRV.",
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
        label="What do you mostly train?", choices=PLANNED, required=False, widget=Chips
    )
    experience = experience_field()
    weekly_hours = forms.FloatField(
        label="Hours a week, lately",
        help_text="Roughly. It sets your starting fitness.",
        **within(profile.LIMITS["weekly_hours"]),
    )
    ftp = forms.IntegerField(
        label="FTP in watts",
        help_text="The power you can hold for about an hour.",
        required=False,
        **within(thresholds.LIMITS[Measure.FTP]),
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
        **within(thresholds.LIMITS[Measure.LTHR]),
    )
    timezone = zone_field()
    units = forms.ChoiceField(choices=Units.choices, required=False)
    biometrics = forms.BooleanField(
        label="Store and use my wellness data",
        help_text="Your daily check-in, and sleep or HRV if you have a wearable, encrypted on this "
        "server. Without it, calls rest on training load alone. You can withdraw this at any time.",
        required=False,
    )

    def full_clean(self) -> None:
        field = cast(PaceField, self.fields["pace"])
        field.units = self.data.get("units") or Units.METRIC
        super().full_clean()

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
