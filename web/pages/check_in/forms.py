from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from django import forms

from training.check_in import CheckIn
from training.metrics.symptoms import RED_FLAGS, SYMPTOMS, Illness, Symptoms
from web.forms.rendering import Chips, DayField

OTHER_BOXES = ("period_start", "new_device")
POINTS = {n: str(n) for n in range(1, 6)}
HOURS = {4: "≤4", 5: "5", 6: "6", 7: "7", 8: "8", 9: "9+"}


def ticked_in(answers: Mapping[str, Any]) -> list[str]:
    """Never empty, since it always names the answer about pain."""
    boxes = [name for name in ("fever", *OTHER_BOXES) if answers.get(name)]
    return [f"pain:{answers['pain']}", *["ill"] * answers["sick"], *answers["red_flags"], *boxes]


def _scale(label: str, hint: str, choices: Mapping[int, str] = POINTS) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        help_text=hint,
        choices=choices,
        coerce=int,
        empty_value=None,
        required=False,
        widget=Chips,
    )


class CheckInForm(forms.Form):
    template_name = "forms/check_in.html"

    sleep_hours = _scale("Hours of sleep", "A wearable’s figure comes first", HOURS)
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
    # A form that was left open may not have shown all that has been reported.
    came_ticked = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, has_cycle: bool, has_wearable: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.has_cycle, self.has_wearable = has_cycle, has_wearable
        if not has_cycle:
            del self.fields["period_start"]
        if not has_wearable:
            del self.fields["new_device"]
            self.fields["sleep_hours"].help_text = ""

    def answers(self, illness: Illness | None) -> CheckIn:
        data: dict[str, Any] = {**self.cleaned_data}
        data["red_flags"] = tuple(data["red_flags"])
        came_ticked = data.pop("came_ticked").split() or Symptoms(illness).listed()
        # A newly ticked symptom means ill even if the box above it was missed. One that came
        # ticked does not, or unticking that box would not be enough to say that one is well.
        ticked = {*data["red_flags"], *(["fever"] if data["fever"] else [])}
        data["sick"] = data["sick"] or bool(ticked - set(came_ticked))
        return CheckIn(**data)

    def unticked(self) -> list[str]:
        data = self.cleaned_data
        return [box for box in OTHER_BOXES if box in data["came_ticked"] and not data.get(box)]

    def unseen(self, symptoms: Sequence[str]) -> list[str]:
        """Those that this form would end without ever having shown them."""
        shown = self.cleaned_data["came_ticked"].split()
        known = {*shown, *ticked_in(self.cleaned_data)}
        return [each for each in symptoms if each not in known] if shown else []

    def asking_about(self, symptoms: Sequence[str]) -> "CheckInForm":
        """The same answers, with these ticked too."""
        data = {**self.cleaned_data}
        data["red_flags"] = [*data["red_flags"], *(each for each in symptoms if each in RED_FLAGS)]
        data["fever"] = data["fever"] or "fever" in symptoms
        data["sick"] = data["sick"] or any(not each.startswith("pain:") for each in symptoms)
        data["pain"] = "acute" if "pain:acute" in symptoms else data["pain"]
        data["came_ticked"] = " ".join([data["came_ticked"], *symptoms])
        return CheckInForm(data, has_cycle=self.has_cycle, has_wearable=self.has_wearable)


def carried_over(symptoms: Symptoms) -> CheckIn:
    """An illness and sharp pain come ticked, so that it takes the athlete's word to end them."""
    illness = symptoms.illness
    return CheckIn(
        pain="acute" if symptoms.pain == "acute" else "none",
        sick=illness is not None,
        fever=bool(illness and illness.fever),
        red_flags=tuple(illness.red_flags) if illness else (),
    )


def filled_in(answers: CheckIn, *, has_cycle: bool, has_wearable: bool) -> CheckInForm:
    initial = asdict(answers)
    initial["came_ticked"] = " ".join(ticked_in(initial))
    return CheckInForm(initial=initial, has_cycle=has_cycle, has_wearable=has_wearable)


class MistakeForm(forms.Form):
    day = DayField()
    symptom = forms.ChoiceField(choices=list(SYMPTOMS.items()))
