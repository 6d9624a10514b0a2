"""The days after a race, or after training that the plan had not allowed for."""

from dataclasses import replace

from agents.phrases import day_name, hours_or_days
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals.base import Level, Observation, Signal, State
from agents.readiness.rules.snapshot import Recovery, Snapshot
from training.dates import DAY


class TimeToRecover(Signal):
    key = "recovery"
    label = "Time to recover"
    evidence = "convention"
    biometric = False
    states = {"over": State("Over", "had you had time to recover")}
    is_told_in_full = True

    def observe(self, snapshot: Snapshot, policy: Policy) -> Observation | None:
        if (recovery := snapshot.recovery) is None:
            return None
        value = f"{hours_or_days(recovery.hours)} from {day_name(recovery.after)}"
        note = f"Nothing hard or long before {day_name(recovery.last_day + DAY)}."
        return Observation(self.key, value, None, "activities", Level.LOW, note)

    def with_state(self, snapshot: Snapshot, state: str) -> Snapshot:
        return replace(snapshot, recovery=None)

    def reason(self, seen: Observation, value: str, snapshot: Snapshot, policy: Policy) -> str:
        assert snapshot.recovery
        return explained(snapshot.recovery)


def explained(recovery: Recovery) -> str:
    day, planned = day_name(recovery.after), recovery.planned_load
    what = f"On {day} you did a load of {recovery.load:.0f}"
    if recovery.cause == "race":
        what = f"You raced on {day}"
    elif recovery.cause == "harder":
        what = f"You trained hard on {day}"
    elif planned:
        what += f" for a planned {planned:.0f}"
    return f"{what}, which takes about {hours_or_days(recovery.hours)} to recover from."
