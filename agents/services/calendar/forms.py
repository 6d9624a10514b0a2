from django import forms

from agents.services import blocks


class AddressForm(forms.Form):
    key = forms.CharField(
        label="Calendar address",
        help_text="It starts with https:// or webcal://.",
        max_length=2000,
        widget=forms.PasswordInput({"autocomplete": "off"}),
    )


class OptionsForm(forms.Form):
    adopt = blocks.titles_field("and no guests is time for training, and does not make you busy")
