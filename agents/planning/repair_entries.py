"""What the log says about a change to several days."""

from typing import Any

from agentlog.content import Content, Fact, Sentence, statement
from agents.changes.changes import Edits
from agents.phrases import day_name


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
                {
                    "workout": w.pk,
                    "date": w.date.isoformat(),
                    "before": w.current.as_json(),
                    "after": after.as_json(),
                }
                for w, after in edits
            ],
        },
    )
