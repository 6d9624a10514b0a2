"""An activity's debrief, in the model's words where they passed the check."""

from typing import Any

from agentlog.reading import OWNER, read
from agents.llm import rewording
from agents.models import Debrief
from agents.phrases import hours_or_days
from training.metrics.workouts import KINDS


def panel(debrief: Debrief | None) -> dict[str, Any] | None:
    if debrief is None or not (entry := read(debrief.entry, OWNER)).content.reasoning:
        return None
    wording = rewording.of(debrief.athlete, entry.seq)
    worded = wording.content.reasoning if wording else ()
    stimulus, hours = KINDS.get(entry.outcome["stimulus"]), entry.outcome["recovery_hours"]
    return {
        "entry": entry,
        "note": " ".join(sentence.text for sentence in worded or entry.content.reasoning),
        "recovery": hours and hours_or_days(hours),
        "by_model": bool(worded),
        "stimulus": stimulus and stimulus.label,
    }
