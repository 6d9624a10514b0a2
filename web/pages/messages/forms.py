"""Which messages an athlete gets, when, and where."""

from typing import Any

from django import forms

from web.forms.rendering import ClockField


class ChoicesForm(forms.Form):
    by_email = forms.BooleanField(label="Email", required=False)
    by_push = forms.BooleanField(label="Push", required=False)
    by_ntfy = forms.BooleanField(label="ntfy", required=False)
    by_slack = forms.BooleanField(label="Slack", required=False)
    by_sms = forms.BooleanField(label="SMS", required=False)
    review_message = forms.BooleanField(
        label="A weekly review",
        help_text="On Sunday evening: how the week went, and what is ahead.",
        required=False,
    )
    morning_message = forms.BooleanField(
        label="A morning message",
        help_text="Each day’s call and session, even when nothing changes.",
        required=False,
    )
    quiet_from = ClockField(label="Quiet from", required=False)
    quiet_until = ClockField(label="Quiet until", required=False)
    reminder_time = ClockField(
        label="Remind me to check in at",
        help_text="Only on days when you have not checked in yet. Leave it empty for no reminder.",
        required=False,
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        start, end = data.get("quiet_from"), data.get("quiet_until")
        if not self.errors and (start is None) != (end is None):
            missing = "quiet_from" if start is None else "quiet_until"
            self.add_error(missing, "Give both times, or clear both for no quiet hours.")
        elif start is not None and start == end:
            self.add_error("quiet_until", "Quiet hours must end at another time than they begin.")
        return data


class DeviceForm(forms.Form):
    """Filled in by push.js, from the browser's subscription."""

    name = forms.CharField(label="Device name", max_length=60, widget=forms.HiddenInput)
    endpoint = forms.CharField(label="Push address", widget=forms.HiddenInput)
    p256dh = forms.CharField(label="Push key", max_length=100, widget=forms.HiddenInput)
    auth = forms.CharField(label="Push secret", max_length=100, widget=forms.HiddenInput)


class NtfyForm(forms.Form):
    topic = forms.CharField(
        label="Topic’s address",
        max_length=400,
        widget=forms.TextInput(
            {"autocomplete": "off", "inputmode": "url", "placeholder": "https://ntfy.sh/…"}
        ),
    )
    token = forms.CharField(
        label="Access token",
        help_text="Optional. Only for a protected topic.",
        required=False,
        widget=forms.PasswordInput({"autocomplete": "off"}),
    )


class SlackForm(forms.Form):
    address = forms.CharField(
        label="Webhook address",
        widget=forms.URLInput({"autocomplete": "off", "placeholder": "https://hooks.slack.com/…"}),
    )


class NumberForm(forms.Form):
    number = forms.CharField(
        label="Mobile number",
        help_text="With + and the country code.",
        max_length=40,
        widget=forms.TextInput({"type": "tel", "autocomplete": "tel"}),
    )


class CodeForm(forms.Form):
    code = forms.CharField(
        label="Six-digit code",
        max_length=20,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "one-time-code"}),
    )
