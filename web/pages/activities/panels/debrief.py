"""An activity's debrief, in the model's words where they passed the check."""

from typing import Any

from agentlog.reading import OWNER, Reading, read
from agents.llm import rewording
from agents.models import Debrief
from agents.phrases import hours_or_days
from training.metrics.workouts import KINDS


def panel(debrief: Debrief | None) -> dict[str, Any] | None:
    if debrief is None:
        return None
    return panel_of(read(debrief.entry, OWNER), rewording.of(debrief.athlete, debrief.entry.seq))


def panel_of(entry: Reading | None, wording: Reading | None) -> dict[str, Any] | None:
    if entry is None or not entry.content.reasoning:
        return None
    worded = wording.content.reasoning if wording else ()
    stimulus, hours = KINDS.get(entry.outcome["stimulus"]), entry.outcome["recovery_hours"]
    return {
        "entry": entry,
        "note": " ".join(sentence.text for sentence in worded or entry.content.reasoning),
        "recovery": hours and hours_or_days(hours),
        "by_model": bool(worded),
        "stimulus": stimulus and stimulus.label,
    }
