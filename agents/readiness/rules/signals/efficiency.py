"""Power for each heartbeat, falling within long steady rides."""

from dataclasses import replace
from statistics import median

from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals.base import Level, Observation, Range, Signal
from agents.readiness.rules.signals.workload import SOURCE
from agents.readiness.rules.snapshot import Snapshot


class Efficiency(Signal):
    key = "efficiency"
    label = "Aerobic efficiency"
    template = "{:.1f}%"
    evidence = "convention"
    range = Range(-10, 30, "%", digits=1)
    is_told_in_full = True

    def observe(self, snapshot: Snapshot, policy: Policy) -> Observation:
        decoupling = snapshot.decoupling
        if not decoupling:
            return Observation(
                self.key, note="Needs a long, steady ride with power and heart rate."
            )
        usual = median(decoupling[:-1]) if len(decoupling) > 1 else None
        note = "How far it fell during your last steady ride (decoupling)."
        level = self.level(snapshot, policy)
        return Observation(self.key, decoupling[-1], usual, SOURCE, level, note)

    def level(self, snapshot: Snapshot, policy: Policy) -> Level:
        latest = snapshot.decoupling[-policy.decoupling_rides :]
        if len(latest) < policy.decoupling_rides or min(latest) <= policy.decoupling_limit:
            return Level.NONE
        is_recent = (snapshot.days_since_steady_ride or 0) <= policy.decoupling_lapses_days
        return Level.MILD if is_recent and latest[-1] > latest[0] else Level.SUPPORTING

    def with_number(self, snapshot: Snapshot, seen: Observation, value: float) -> Snapshot:
        return replace(snapshot, decoupling=(*snapshot.decoupling[:-1], value))

    def reason(self, seen: Observation, value: str, snapshot: Snapshot, policy: Policy) -> str:
        return f"Aerobic efficiency has faded on each recent steady ride, last time by {value}."
