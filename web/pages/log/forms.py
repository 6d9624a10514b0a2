from typing import Any

from django import forms

from agents.readiness import wording
from agents.readiness.rules.receipts import Inputs, Receipt
from agents.readiness.rules.signals import SIGNALS, SYMPTOMS
from agents.readiness.rules.signals.base import Range
from athletes.models import Units


class WhatIfForm(forms.Form):
    """A field for each signal that the call had. One left blank keeps its exact value."""

    def __init__(self, data: Any, receipt: Receipt, units: str, entry_id: int) -> None:
        # Several rows of the log may be open at once.
        super().__init__(data, auto_id=f"what-if-{entry_id}-%s", label_suffix="")
        self.receipt, self.ranges = receipt, {}
        for seen in receipt.decision.signals:
            signal, fact = SIGNALS[seen.key], wording.fact(seen, units)
            if (possible := signal.range_in(units == Units.IMPERIAL)) and seen.source:
                self.ranges[seen.key] = possible
                self.fields[seen.key] = _number(fact.label, fact.value, possible)
            elif seen.key in SYMPTOMS or (signal.states and seen.value):
                states = [(key, state.label) for key, state in signal.states.items()]
                self.fields[seen.key] = forms.ChoiceField(
                    label=fact.label, choices=[("", "As it was"), *states], required=False
                )

    def supposed(self) -> Inputs:
        snapshot = self.receipt.snapshot
        for seen in self.receipt.decision.signals:
            value = self.cleaned_data.get(seen.key)
            if isinstance(value, float):
                value = self.ranges[seen.key].stored(value)
                snapshot = SIGNALS[seen.key].with_number(snapshot, seen, value)
            elif value:
                snapshot = SIGNALS[seen.key].with_state(snapshot, value)
        return Inputs(snapshot, self.receipt.policy)


def _number(label: str, was: str | None, possible: Range) -> forms.FloatField:
    return forms.FloatField(
        label=f"{label} ({possible.unit})" if possible.unit else label,
        min_value=possible.low,
        max_value=possible.high,
        required=False,
        widget=forms.NumberInput(attrs={"placeholder": f"was {was}" if was else "no data"}),
    )
