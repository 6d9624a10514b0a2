"""All that a decision read and concluded, so that it can be made again without the database."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import TypeAdapter

from agents.readiness.rules.decide import RULES_VERSION, Decision, decide
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.snapshot import Snapshot


@dataclass(frozen=True)
class Inputs:
    snapshot: Snapshot
    policy: Policy


@dataclass(frozen=True)
class Receipt:
    rules_version: int
    snapshot: Snapshot
    policy: Policy
    decision: Decision

    @property
    def inputs(self) -> Inputs:
        return Inputs(self.snapshot, self.policy)


def _to_format_2(stored: dict[str, Any]) -> dict[str, Any]:
    snapshot = dict(stored["snapshot"])
    snapshot["fitness_state"] = snapshot.pop("standing", None)
    return {**stored, "snapshot": snapshot}


# Add one whenever a field is renamed, removed or changes its meaning. A new field needs a default.
UPGRADES = (_to_format_2,)
INPUTS = TypeAdapter(Inputs)
RECEIPT = TypeAdapter(Receipt)


def issue(inputs: Inputs) -> Receipt:
    decision = decide(inputs.snapshot, inputs.policy)
    return Receipt(RULES_VERSION, inputs.snapshot, inputs.policy, decision)


def to_json(receipt: Receipt) -> dict[str, Any]:
    stored: dict[str, Any] = RECEIPT.dump_python(receipt, mode="json")
    return {"format": len(UPGRADES) + 1, **stored}


def from_json(stored: dict[str, Any]) -> Receipt:
    return RECEIPT.validate_python(upgraded(stored))


def upgraded(stored: dict[str, Any]) -> dict[str, Any]:
    """The log never changes, so a receipt is brought to today's format each time it is read."""
    for upgrade in UPGRADES[stored.get("format", 1) - 1 :]:
        stored = upgrade(stored)
    return {**stored, "format": len(UPGRADES) + 1}


def replay(stored: dict[str, Any]) -> Literal["same", "differs", "older_rules"]:
    if stored["rules_version"] != RULES_VERSION:
        return "older_rules"
    receipt = from_json(stored)
    return "same" if issue(receipt.inputs).decision.agrees_with(receipt.decision) else "differs"
