from typing import Any

from django import forms

from agents.web.forms.rendering import Chips
from athletes.models import Athlete
from training.check_in import CheckIn
from training.metrics.symptoms import CHECK_IN, RED_FLAGS, Illness, Symptoms


def _scale(label: str, ends: str) -> forms.TypedChoiceField:
    choices = [(n, str(n)) for n in range(1, 6)]
    return forms.TypedChoiceField(
        label=label,
        help_text=ends,
        choices=choices,
        coerce=int,
        empty_value=None,
        required=False,
        widget=Chips,
    )


class CheckInForm(forms.Form):
    sleep_hours = forms.TypedChoiceField(
        label="Hours of sleep",
        help_text="A wearable’s figure comes first",
        choices=[(4, "≤4"), *((n, str(n)) for n in range(5, 9)), (9, "9+")],
        coerce=int,
        empty_value=None,
        required=False,
        widget=Chips,
    )
    soreness = _scale("Soreness", "1 is none, 5 is severe")
    fatigue = _scale("Fatigue", "1 is fresh, 5 is exhausted")
    pain = forms.ChoiceField(
        choices=[("none", "None"), ("niggle", "A niggle"), ("acute", "Sharp")],
        initial="none",
        widget=Chips,
    )
    sick = forms.BooleanField(label="I am ill or unwell", required=False)
    fever = forms.BooleanField(label="Fever, chills, general aches or a bad cough", required=False)
    red_flags = forms.MultipleChoiceField(
        label="Any of these?",
        choices=[(key, words.capitalize()) for key, words in RED_FLAGS.items()],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    period_start = forms.BooleanField(label="My period started today", required=False)
    new_device = forms.BooleanField(
        label="Last night was my first with a new wearable",
        help_text="Devices read differently, so your baselines start again.",
        required=False,
    )

    def __init__(self, athlete: Athlete, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not athlete.cycle_allowance:
            del self.fields["period_start"]
        if not athlete.wellness.exclude(source=CHECK_IN).exists():
            del self.fields["new_device"]
            self.fields["sleep_hours"].help_text = ""

    def answers(self, illness: Illness | None) -> CheckIn:
        data: dict[str, Any] = {**self.cleaned_data}
        data["red_flags"] = tuple(data["red_flags"])
        # A newly ticked symptom means ill even if the box above it was missed. One that came
        # ticked does not, or unticking that box would not be enough to say that one is well.
        ticked = {*data["red_flags"], *(["fever"] if data["fever"] else [])}
        data["sick"] = data["sick"] or bool(ticked - set(Symptoms(illness).listed()))
        return CheckIn(**data)
