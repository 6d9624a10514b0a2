"""The check of a plan, as the API and `show` give it."""

from agents.planning.plan_check import PlanCheck, Repair
from training.documents import Row


def document_of(check: PlanCheck) -> Row:
    findings = [
        {
            "date": finding.date.isoformat(),
            "kind": finding.kind,
            "text": finding.text,
            "repair": _of_repair(each),
        }
        for each in check.each
        for finding in each.findings
    ]
    return {"findings": findings, "repair": _of_repair(check.whole), "assumed": [*check.assumed]}


def _of_repair(repair: Repair) -> Row | None:
    changes = [
        {
            "workout_id": each.workout_id,
            "date": each.date.isoformat(),
            "kind": each.after.kind,
            "minutes": each.after.minutes,
        }
        for each in repair.edits
    ]
    return {"key": repair.key, "changes": changes} if changes else None
