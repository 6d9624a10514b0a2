"""Hours of sleep."""

from dataclasses import replace

from agents.readiness.rules.baselines import Scale
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals.base import Level, Observation, Range, grade
from agents.readiness.rules.signals.wellness import WellnessSignal
from agents.readiness.rules.snapshot import Snapshot


class Sleep(WellnessSignal):
    key = "sleep_hours"
    label = "Sleep"
    template = "{:.1f} h"
    worse = "lower"
    evidence = "modest"
    measures = (key,)
    is_overnight = True
    scale = Scale(-1, 0.75, can_step=False)
    range = Range(0, 14, "h", digits=1)

    def observe(self, snapshot: Snapshot, policy: Policy) -> Observation:
        seen, compared = self.read(snapshot, policy)
        if not isinstance(seen.value, float) or seen.value >= policy.enough_sleep_hours:
            return seen
        if compared.distance is None:
            short = seen.value <= policy.sleep_floor_hours
            return replace(seen, level=Level.MILD, note="Short for anyone.") if short else seen
        return seen.at(grade(compared.distance, policy.sleep_watch, policy.sleep_mild))

    def beside_a_calm_heart(
        self, seen: Observation, snapshot: Snapshot, policy: Policy
    ) -> Observation:
        if not seen.level:
            return seen
        hours = [each for each in snapshot.wellness[self.key].values[-3:] if each is not None]
        is_third = len(hours) == 3 and max(hours) <= policy.sleep_floor_hours
        is_too_little = is_third or hours[-1] <= policy.hardly_any_sleep_hours
        return seen if is_too_little else self.set_aside(seen)
