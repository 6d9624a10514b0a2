from typing import Any

from django import forms

from agents.readiness import wording
from agents.readiness.rules import what_if
from agents.readiness.rules.receipts import Inputs, Receipt
from agents.readiness.rules.signals import SYMPTOMS
from athletes.models import Units

STATE_NAMES = {
    "well": "Not ill",
    "ill": "Ill, no fever",
    "fever": "Ill, with fever",
    "none": "None",
    "niggle": "A niggle",
    "acute": "Sharp",
    "off": "Off",
    "over": "Over",
}


class WhatIfForm(forms.Form):
    """A field for each signal that the call had. One left blank keeps its exact value."""

    def __init__(self, data: Any, receipt: Receipt, units: str, entry_id: int) -> None:
        # Several rows of the log may be open at once.
        super().__init__(data, auto_id=f"what-if-{entry_id}-%s", label_suffix="")
        self.receipt, self.scales = receipt, {}
        for seen in receipt.decision.signals:
            fact = wording.fact(seen, units)
            if seen.key in what_if.SCALES and seen.source:
                scale = what_if.scale_of(seen.key, fahrenheit=units == Units.IMPERIAL)
                self.scales[seen.key] = scale
                self.fields[seen.key] = _number(fact.label, fact.value, scale)
            elif seen.key in SYMPTOMS or (seen.key in what_if.STATES and seen.value):
                states = [(state, STATE_NAMES[state]) for state in what_if.STATES[seen.key]]
                self.fields[seen.key] = forms.ChoiceField(
                    label=fact.label, choices=[("", "As it was"), *states], required=False
                )

    def supposed(self) -> Inputs:
        snapshot = self.receipt.snapshot
        for seen in self.receipt.decision.signals:
            value = self.cleaned_data.get(seen.key)
            if isinstance(value, float):
                value = self.scales[seen.key].stored(value)
                snapshot = what_if.with_number(snapshot, seen, value)
            elif value:
                snapshot = what_if.with_state(snapshot, seen.key, value)
        return Inputs(snapshot, self.receipt.policy)


def _number(label: str, was: str | None, scale: what_if.Scale) -> forms.FloatField:
    return forms.FloatField(
        label=f"{label} ({scale.unit})" if scale.unit else label,
        min_value=scale.low,
        max_value=scale.high,
        required=False,
        widget=forms.NumberInput(attrs={"placeholder": f"was {was}" if was else "no data"}),
    )
