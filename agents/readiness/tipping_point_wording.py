"""What would have changed a call, in the athlete's own units."""

from dataclasses import replace

from agents.phrases import true_minus
from agents.readiness import wording
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.signals import SIGNALS
from agents.readiness.rules.tipping_points import TippingPoint, tipping_points
from athletes.models import Units


def lines(receipt: Receipt, units: str) -> list[tuple[str, str]]:
    """Each a verdict, and the rest of the sentence that it begins."""
    found: list[tuple[str, str]] = []
    symptoms: dict[str, list[str]] = {}
    for point in tipping_points(receipt, imperial=units == Units.IMPERIAL):
        states = SIGNALS[point.seen.key].states
        if isinstance(point.value, float):
            found.append((point.verdict, _number(point, units)))
        elif point.value == next(iter(states)):
            found.append((point.verdict, states[point.value].phrase))
        else:
            symptoms.setdefault(point.verdict, []).append(states[point.value].phrase)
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
    possible = SIGNALS[seen.key].range_in(units == Units.IMPERIAL)
    assert possible
    exactly = true_minus(f"{round(seen.value * possible.factor, 4):g}")
    return f"{text} (before rounding, yours was {exactly})"
