from typing import Any

from allauth.account.adapter import get_adapter
from django import forms

from agents.account import closing
from athletes import profile
from athletes.models import Athlete, Purpose

SHORTEST, LONGEST = profile.LIMITS["retention_days"]


class ConsentForm(forms.Form):
    purpose = forms.TypedChoiceField(choices=Purpose.choices, coerce=Purpose)
    answer = forms.ChoiceField(choices=[("give", "Give"), ("withdraw", "Withdraw")])


class PrivacyForm(forms.Form):
    routine_searches = forms.BooleanField(
        label="Search the web for my recovery routines",
        help_text="If this site uses Tavily, it is sent the kind of routine, its length, your "
        "equipment and any access needs, but not your name. Otherwise you get a built-in one.",
        required=False,
    )
    retention_days = forms.IntegerField(
        label="Days to keep my health data",
        help_text="Leave it empty to keep everything. Older wellness, second-by-second data, chat "
        "and log entries are deleted for good, starting now. Your activities and fitness curve "
        f"stay. At least {SHORTEST}, so that Soigneur still knows what is normal for you.",
        required=False,
        min_value=SHORTEST,
        max_value=LONGEST,
    )


class CloseForm(forms.Form):
    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    even_if_last_operator = forms.BooleanField(
        label="Close it although I am the only operator",
        help_text="Nobody will be able to invite people or open the operator’s pages, until "
        "someone with access to the server makes a new operator.",
    )

    def __init__(self, data: Any, athlete: Athlete) -> None:
        super().__init__(data)
        self.athlete = athlete
        if not closing.is_last_operator(athlete):
            del self.fields["even_if_last_operator"]

    def clean_password(self) -> None:
        # Through allauth, so that guesses are throttled as they are at login.
        if not get_adapter().reauthenticate(self.athlete, self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")
