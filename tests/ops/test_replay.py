from agents.readiness.rules import receipts
from agents.readiness.rules.signals import health
from agents.readiness.rules.signals.base import Level


def test_it_names_each_call_that_newer_rules_would_make_otherwise(rider, command, monkeypatch):
    rider.check_in(pain="niggle")
    rider.run()
    rider.run("audit")
    monkeypatch.setitem(health.PAIN, "niggle", ("A niggle", Level.NONE))
    monkeypatch.setattr(receipts, "RULES_VERSION", receipts.RULES_VERSION + 1)
    result = command("replay", "ada")
    [line] = result.err.splitlines()
    assert result.code == 0
    assert line.startswith(f"Entry {rider.log('readiness')[0].seq} was MODIFY by rules version")
    assert line.endswith("would now be GO.")
