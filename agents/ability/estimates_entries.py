"""The reasons that a proposed threshold gives, and its receipt."""

from typing import Any, Literal

from pydantic import TypeAdapter

from agentlog.content import Sentence
from agentlog.reading import Reading
from agents.ability.rules.estimates import (
    ESTIMATES_VERSION,
    PACE_METRES,
    Estimate,
    Training,
    estimate,
)
from agents.ability.rules.estimates_efforts import Effort
from agents.phrases import day_name
from athletes import thresholds
from athletes.models import Athlete, Measure

TRAINING = TypeAdapter(Training)


def reasons_for(athlete: Athlete, measure: Measure, found: Estimate) -> list[Sentence]:
    low, high = (thresholds.describe(measure, round(x), athlete) for x in (found.low, found.high))
    texts = [
        f"You held {describe_effort(athlete, measure, each)} on {day_name(each.date)}."
        for each in sorted(found.efforts, key=lambda each: (each.date, each.seconds))
    ]
    texts.append(f"That puts it between {low} and {high}.")
    if not found.is_tested:
        texts.append("If you had more to give, it is better still.")
    return [Sentence(text, biometric=measure.endswith("hr")) for text in texts]


def describe_effort(athlete: Athlete, measure: str, effort: Effort) -> str:
    value = PACE_METRES[measure] / effort.value if measure in PACE_METRES else effort.value
    length = f"{effort.seconds} s" if effort.seconds < 90 else f"{effort.seconds / 60:.0f} min"
    return f"{thresholds.describe(measure, round(value), athlete)} for {length}"


def receipt_of(training: Training) -> dict[str, Any]:
    return {
        "estimates_version": ESTIMATES_VERSION,
        "training": TRAINING.dump_python(training, mode="json"),
        "estimates": _figures(training),
    }


def replay(stored: dict[str, Any]) -> Literal["same", "differs", "older_rules"]:
    if stored["estimates_version"] != ESTIMATES_VERSION:
        return "older_rules"
    again = _figures(TRAINING.validate_python(stored["training"]))
    return "same" if again == stored["estimates"] else "differs"


def _figures(training: Training) -> dict[str, float]:
    return {str(name): round(each.value, 1) for name, each in estimate(training).items()}


def training_in(entry: Reading) -> Training | None:
    """What the model read, so that it can be run again."""
    stored = entry.content.receipt.get("training")
    return TRAINING.validate_python(stored) if stored else None


def activities_behind(entry: Reading) -> set[int]:
    training = training_in(entry)
    return {each.activity_id for each in training.performances} if training else set()
