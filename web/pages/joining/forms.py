"""Inviting someone, making an account, and the first questions."""

from typing import cast

from django import forms
from django.contrib.auth.password_validation import validate_password

from agents.ability.estimates_first_race import RaceResult
from athletes import profile, threshold_limits
from athletes.models import Measure, Units
from athletes.units import km_per_unit
from training.sports import CYCLING, PLANNED, RUNNING
from web.forms.durations import EventTimeField
from web.forms.rendering import Chips, DayField
from web.pages.connections.start import DevicesForm
from web.pages.settings.profile_fields import PaceField, experience_field, within, zone_field

RACE = ("race_distance", "race_time", "race_date")
SPORTS_ASKED_FOR = {"ftp": ("", CYCLING), "pace": (RUNNING,)} | dict.fromkeys(RACE, (RUNNING,))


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


class WelcomeForm(DevicesForm):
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
        **within(threshold_limits.LIMITS[Measure.FTP]),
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
        **within(threshold_limits.LIMITS[Measure.LTHR]),
    )
    race_distance = forms.FloatField(
        label="Or a recent race: its distance",
        help_text="In kilometres or miles, as you chose above. It gives a first threshold pace.",
        required=False,
        min_value=0.5,
        max_value=100,
    )
    race_time = EventTimeField("Your time", "Such as 48:30 or 1:45:00.")
    race_date = DayField(label="Its date", required=False)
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

    def clean_race_distance(self) -> float | None:
        """In kilometres. It tells whether 1:45 is hours or minutes."""
        distance = self.cleaned_data["race_distance"]
        km = distance and float(distance) * km_per_unit(self.data.get("units", ""))
        cast(EventTimeField, self.fields["race_time"]).expected = (km and 6 * km,)
        return km or None

    def clean(self) -> None:
        data = self.cleaned_data
        data["units"] = data.get("units") or Units.METRIC
        # The page hides these, so nobody could see or mend an error in one.
        for name, sports in SPORTS_ASKED_FOR.items():
            if data.get("main_sport", "") not in sports:
                self.errors.pop(name, None)
                data[name] = None
        for name in RACE:
            if any(map(data.get, RACE)) and not data.get(name) and name not in self.errors:
                self.add_error(name, "A race needs its distance, time and date.")

    def race(self) -> RaceResult | None:
        km, minutes, date = (self.cleaned_data[name] for name in RACE)
        return RaceResult(1000 * km, round(60 * minutes), date) if km else None

    def thresholds(self) -> dict[Measure, float | None]:
        data = self.cleaned_data
        pace = data["pace"] and data["pace"] / km_per_unit(data["units"])
        return {Measure.FTP: data["ftp"], Measure.LTHR: data["lthr"], Measure.PACE: pace}
