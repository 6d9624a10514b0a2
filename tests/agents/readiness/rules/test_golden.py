from typing import get_args

import pytest

from agents.readiness.rules import health, receipts
from agents.readiness.rules.caps import CapKind
from agents.readiness.rules.signals import SIGNALS, Level
from tests.agents.readiness.rules import golden


def test_the_rules_answer_as_they_did_when_their_version_was_set():
    results = {name: receipts.replay(stored) for name, stored in golden.load().items()}
    assert "older_rules" not in results.values(), (
        "Run python -m tests.agents.readiness.rules.golden"
    )
    changed = [name for name, result in results.items() if result != "same"]
    assert not changed, "The rules' answers have changed: raise RULES_VERSION"


def test_every_signal_tips_a_golden_call_and_every_cap_is_in_one():
    decisions = [receipts.from_json(stored).decision for stored in golden.load().values()]
    assert {seen.key for each in decisions for seen in each.tipped} == set(SIGNALS)
    assert {cap.kind for each in decisions for cap in each.caps} == set(get_args(CapKind))
    assert {each.confidence.level for each in decisions} == {"high", "medium", "low"}


def test_a_changed_answer_can_be_renewed_only_under_a_new_version(tmp_path, monkeypatch):
    path = tmp_path / "golden.jsonl"
    golden.renew(path)
    monkeypatch.setitem(health.PAIN, "niggle", ("A niggle", Level.NONE))
    with pytest.raises(SystemExit, match=r"Raise RULES_VERSION first.*a niggle"):
        golden.renew(path)
    monkeypatch.setattr(receipts, "RULES_VERSION", receipts.RULES_VERSION + 1)
    golden.renew(path)
    assert golden.load(path)["a niggle"]["decision"]["verdict"] == "GO"
