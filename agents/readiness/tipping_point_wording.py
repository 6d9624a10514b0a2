"""What would have changed a call, in the athlete's own units."""

from dataclasses import replace

from agents.phrases import true_minus
from agents.readiness import wording
from agents.readiness.rules import what_if
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.tipping_points import TippingPoint, tipping_points
from athletes.models import Units

# In the past tense, so that none reads as something to try today.
WITHOUT = {
    "illness": "had you not been ill",
    "pain": "had you been free of pain",
    "rest_mode": "had rest mode been off",
    "comeback": "had your return to training been over",
}
WITH = {"ill": "any illness", "fever": "a fever", "niggle": "a niggle", "acute": "sharp pain"}


def lines(receipt: Receipt, units: str) -> list[tuple[str, str]]:
    """Each a verdict, and the rest of the sentence that it begins."""
    found: list[tuple[str, str]] = []
    symptoms: dict[str, list[str]] = {}
    for point in tipping_points(receipt, fahrenheit=units == Units.IMPERIAL):
        if isinstance(point.value, float):
            found.append((point.verdict, _number(point, units)))
        elif point.value in WITH:
            symptoms.setdefault(point.verdict, []).append(WITH[point.value])
        else:
            found.append((point.verdict, WITHOUT[point.seen.key]))
    return found + [(verdict, f"with {' or '.join(each)}") for verdict, each in symptoms.items()]


def _number(point: TippingPoint, units: str) -> str:
    seen = point.seen
    assert isinstance(seen.value, float) and isinstance(point.value, float)
    needed = wording.fact(replace(seen, value=point.value), units)
    name = needed.label if needed.label.startswith("HRV") else needed.label.lower()
    # Its value is how far efficiency fell, so more of it is not more efficiency.
    name = "a fall in aerobic efficiency" if seen.key == "efficiency" else name
    text = f"with {name} of {needed.value} or {'more' if point.value > seen.value else 'less'}"
    if needed.value != wording.fact(seen, units).value:
        return text
    scale = what_if.scale_of(seen.key, fahrenheit=units == Units.IMPERIAL)
    exactly = true_minus(f"{round(seen.value * scale.factor, 4):g}")
    return f"{text} (before rounding, yours was {exactly})"
