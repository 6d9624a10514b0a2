from typing import get_args

import pytest

from agents.readiness.rules import receipts
from agents.readiness.rules.caps import CapKind
from agents.readiness.rules.signals import SIGNALS, health
from agents.readiness.rules.signals.base import Level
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


def unread(stored, today, path=""):
    """The fields of a stored receipt that today's code would pass over."""
    if isinstance(stored, list):
        for each, beside in zip(stored, today, strict=True):
            yield from unread(each, beside, path)
    elif isinstance(stored, dict):
        for key, value in stored.items():
            yield from unread(value, today[key], f"{path}.{key}") if key in today else [path + key]


def test_no_field_of_a_stored_receipt_is_renamed_without_an_upgrade():
    for stored in golden.load().values():
        today = receipts.to_json(receipts.from_json(stored))
        assert list(unread(receipts.upgraded(stored), today)) == []


def test_the_first_format_is_upgraded_and_left_as_it_is_stored():
    stored = receipts.to_json(receipts.from_json(golden.load()["deep fatigue"]))
    state = stored["snapshot"]["standing"] = stored["snapshot"].pop("fitness_state")
    del stored["format"]
    assert receipts.from_json(stored).snapshot.fitness_state.fatigue == state["fatigue"]
    assert receipts.replay(stored) == "same" and "standing" in stored["snapshot"]
