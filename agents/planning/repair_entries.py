"""What the log says about a change to several days."""

from typing import Any

from agentlog.content import Content, Fact, Sentence, statement
from agents.changes.changes import Edits
from agents.changes.wording import item_outcome
from agents.phrases import day_name
from agents.planning.rules.checks import Finding


def sentence_of(finding: Finding) -> Sentence:
    """Not every coach may see activities, nor every model what is worked out from them."""
    is_private = finding.kind == "long_run" or finding.is_as_recorded
    sources = ("activities",) if is_private or finding.kind == "form" else ()
    return Sentence(finding.text, biometric=is_private, sources=sources)


def content_of(
    edits: Edits, *why: str | Sentence, outcome: dict[str, Any], summary: str = ""
) -> Content:
    return statement(
        summary or "; ".join(f"{w.current} → {after} on {w.date:%a}" for w, after in edits),
        *why,
        seen=tuple(
            Fact(day_name(w.date), f"{w.current} → {after}", biometric=False) for w, after in edits
        ),
        outcome={
            **outcome,
            "changes": [
                {**item_outcome(w, after), "date": w.date.isoformat()} for w, after in edits
            ],
        },
    )
