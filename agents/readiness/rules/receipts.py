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


INPUTS = TypeAdapter(Inputs)
RECEIPT = TypeAdapter(Receipt)


def issue(inputs: Inputs) -> Receipt:
    decision = decide(inputs.snapshot, inputs.policy)
    return Receipt(RULES_VERSION, inputs.snapshot, inputs.policy, decision)


def to_json(receipt: Receipt) -> dict[str, Any]:
    stored: dict[str, Any] = RECEIPT.dump_python(receipt, mode="json")
    return stored


def from_json(stored: dict[str, Any]) -> Receipt:
    return RECEIPT.validate_python(stored)


def replay(stored: dict[str, Any]) -> Literal["same", "differs", "older_rules"]:
    if stored["rules_version"] != RULES_VERSION:
        return "older_rules"
    receipt = from_json(stored)
    return "same" if issue(receipt.inputs).decision.agrees_with(receipt.decision) else "differs"
