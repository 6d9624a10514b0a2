"""What the log says about levels, and the receipt from which they can be worked out again."""

import datetime as dt
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import TypeAdapter

from agentlog.content import Content, Fact, Sentence
from agents.ability.rules.levels import LEVELS_VERSION, Event, Levels, Result, levels_after
from agents.phrases import day_name, listed
from training.metrics.workouts import KINDS
from training.sports import get_sport

HISTORY = TypeAdapter(list[Event])
ACTIVITIES = ("activities",)
WENT = {
    "easy": "felt easy",
    "moderate": "felt moderate",
    "done": "was done",
    "hard": "felt hard",
    "very_hard": "was very hard",
    "failed": "was too much to finish",
}
# Less than this is no news.
LEAST_CHANGE = 0.2


def changes_between(before: Levels, after: Levels) -> list[tuple[str, str, float | None, float]]:
    """Sport, kind, old and new, the greatest change first."""
    found = [
        (sport, kind, old, level)
        for sport, own in after.items()
        for kind, level in own.items()
        if (old := before.get(sport, {}).get(kind)) is None
        or abs(level - old) >= LEAST_CHANGE - 1e-9
    ]
    return sorted(found, key=lambda each: -abs(each[3] - (each[2] or 0)))


def content_of(before: Levels, after: Levels, history: Sequence[Event]) -> Content:
    facts = [
        Fact(_name(sport, kind), f"{old:g} → {new:g}" if old else f"{new:g}", biometric=False)
        for sport, kind, old, new in changes_between(before, after)
    ]
    moves = listed([f"{fact.label} {fact.value}" for fact in facts[:2]])
    summary = f"Levels: {moves}{f', and {len(facts) - 2} more' if len(facts) > 2 else ''}."
    return Content(
        Sentence(summary, False, ACTIVITIES),
        "Your levels changed.",
        seen=tuple(facts),
        steps=(f"Went through {len(history)} sessions, breaks and new thresholds, in order",),
        reasoning=tuple(Sentence(f"{told(each)}.", False, ACTIVITIES) for each in history[:-4:-1]),
        outcome={"levels": after},
        receipt={
            "levels_version": LEVELS_VERSION,
            "history": HISTORY.dump_python([*history], mode="json"),
        },
    )


def reasons_for_threshold(results: Sequence[Result]) -> list[Sentence]:
    conclusion = (
        "With the right threshold, you would have finished these."
        if results[-1].went == "failed"
        else "With the right threshold, these would have felt hard."
    )
    texts = (*(f"{told(each)}." for each in results), conclusion)
    return [Sentence(text, False, ACTIVITIES) for text in texts]


def days_behind(content: Content) -> set[dt.date]:
    history = HISTORY.validate_python(content.receipt.get("history", ()))
    return {each.date for each in history if isinstance(each, Result)}


def told(event: Event) -> str:
    if isinstance(event, Result):
        name = event.name or f"{KINDS[event.kind].label} training"
        unfair = ", on a day that was no fair test" * event.is_excused
        return f"{name} on {day_name(event.date)} {WENT[event.went]}{unfair}"
    if event.cause == "threshold":
        return f"Your new threshold from {day_name(event.date)} changes what each workout asks"
    return f"Levels fade after weeks without {get_sport(event.sport).label.lower()}"


def replay(content: Content) -> Literal["same", "differs", "older_rules"]:
    stored: dict[str, Any] = content.receipt
    if stored["levels_version"] != LEVELS_VERSION:
        return "older_rules"
    again = levels_after(HISTORY.validate_python(stored["history"]))
    return "same" if again == content.outcome["levels"] else "differs"


def _name(sport: str, kind: str) -> str:
    return f"{KINDS[kind].label} ({get_sport(sport).label.lower()})"
