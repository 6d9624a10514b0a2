from django import forms


class OptionsForm(forms.Form):
    send_workouts = forms.BooleanField(
        label="Send my workouts to intervals.icu",
        help_text="It passes them on to Garmin, Wahoo and Zwift.",
        required=False,
    )
    read_plan = forms.BooleanField(
        label="Add the workouts that I plan there to my plan here", required=False
    )
    read_thresholds = forms.BooleanField(
        label="Take my FTP and other thresholds from there", required=False
    )


class KeyForm(forms.Form):
    key = forms.CharField(
        label="API key",
        help_text="In intervals.icu, under Settings, Developer Settings.",
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "off"}),
    )
