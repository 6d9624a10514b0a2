"""The cut-offs that an athlete may move."""

from typing import Any

from django import forms

from agents.readiness.inputs.policies import choices_of, policy_of
from agents.readiness.rules.sensitivity import CUT_OFFS, Choices
from athletes import profile
from athletes.models import Athlete, Style
from web.forms.rendering import Chips


def _slider(label: str, help_text: str, low: float, high: float, step: float) -> forms.FloatField:
    widget = forms.NumberInput({"type": "range", "step": step})
    return forms.FloatField(
        label=label, help_text=help_text, min_value=low, max_value=high, widget=widget
    )


class SensitivityForm(forms.Form):
    style = forms.ChoiceField(
        label="How readily should Soigneur ease a day?", choices=Style.choices, widget=Chips
    )
    # The style that the sliders were drawn for. Choosing another puts them where it has them.
    drawn_for = forms.ChoiceField(choices=Style.choices, widget=forms.HiddenInput)
    # Days that the saved settings ease. A moving slider sends it back, to spare a second backtest.
    eased_now = forms.IntegerField(required=False, min_value=0)

    def __init__(self, athlete: Athlete, data: Any = None, shown: Choices | None = None) -> None:
        shown, self.athlete = shown or choices_of(athlete), athlete
        initial = {
            **vars(policy_of(athlete, shown)),
            "style": shown.style,
            "drawn_for": shown.style,
        }
        super().__init__(data, initial=initial)
        for key, cut_off in CUT_OFFS.items():
            self.fields[key] = _slider(
                cut_off.label, cut_off.help, cut_off.low, cut_off.high, cut_off.step
            )
        self.fields["form_threshold"] = _slider(
            "Form",
            "Below this, hard workouts become recovery.",
            *profile.LIMITS["form_threshold"],
            1,
        )

    def sliders(self) -> list[forms.BoundField]:
        return [self[key] for key in (*CUT_OFFS, "form_threshold")]

    def choices(self) -> Choices:
        data = self.cleaned_data
        plain = Choices(data["style"], round(data["form_threshold"]))
        if data["style"] != data["drawn_for"]:
            return plain
        usual = vars(policy_of(self.athlete, plain))
        moved = {key: round(data[key], 2) for key in CUT_OFFS if abs(data[key] - usual[key]) > 0.01}
        return Choices(plain.style, plain.form_threshold, moved)
